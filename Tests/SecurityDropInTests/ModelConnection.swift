import Conformance
import DropIn
import Foundation
import Testing
import Wire

typealias UserDefaults = DropIn.UserDefaults

/// Answers the drop-in from a model in this process.
struct ModelConnection: RunnerConnection {
  let bench: ModelBench

  func send(_ call: StorageCall) -> StorageReply {
    do {
      return try bench.perform(call)
    } catch {
      Issue.record("\(error.name) is not modelled")
      return StorageReply(.unimplemented)
    }
  }

  func log(_ text: String) {}
  func fillRandom(_ buffer: UnsafeMutableRawBufferPointer) {
    buffer.initializeMemory(as: UInt8.self, repeating: 7)
  }
  func containerURL(group: String) -> URL? { nil }
}

/// Gives the drop-in a fresh device. Its connection is global, so these tests all run on the main
/// actor and never suspend.
@MainActor @discardableResult
func connectFreshDevice(groups: [String] = ["T.app", "T.shared"]) -> ModelBench {
  let bench = ModelBench(groups: groups)
  Runner.connection = ModelConnection(bench: bench)
  return bench
}
