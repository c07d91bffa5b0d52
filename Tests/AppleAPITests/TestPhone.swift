import Basics
import DeviceModel
import DropIn
import Foundation
import Wire

/// A modelled device that the drop-in talks to in this process.
final class TestPhone: RunnerConnection {
  var device = Device(store: Store())
  private(set) var logged: [String] = []
  private var random: SeededRandom

  private init(seed: UInt64) { random = SeededRandom(seed: seed) }

  /// The drop-in has one connection, so tests take turns on the main actor and never suspend.
  @MainActor static func run<Value>(
    seed: UInt64 = 1, _ body: (TestPhone) throws -> Value
  ) rethrows -> Value {
    let phone = TestPhone(seed: seed)
    let previous = Runner.connection
    Runner.connection = phone
    defer { Runner.connection = previous }
    return try body(phone)
  }

  func send(_ call: StorageCall) -> StorageReply {
    let client = Client(app: "com.example.app", team: "TEAMID0000", declaredGroups: [])
    return (try? device.perform(call, as: client).reply) ?? StorageReply(.unimplemented)
  }

  func log(_ text: String) { logged.append(text) }
  func containerURL(group: String) -> URL? { nil }

  func fillRandom(_ buffer: UnsafeMutableRawBufferPointer) {
    for index in buffer.indices { buffer[index] = UInt8(truncatingIfNeeded: random.next()) }
  }
}

func hex(_ digits: String) -> Data {
  let digits = Array(digits.filter(\.isHexDigit))
  return Data(
    stride(from: 0, to: digits.count, by: 2).compactMap {
      UInt8(String(digits[$0...$0 + 1]), radix: 16)
    })
}

extension ContiguousBytes {
  var data: Data { withUnsafeBytes { Data($0) } }
}
