import Basics
import DeviceModel
import Foundation
import OSSupport
import Scenarios
import SwiftHost
import Wire

/// A user's project in a temporary folder, and the `swift` body that describes it.
final class Project: @unchecked Sendable {
  static let checkout = Paths.join(Paths.resolved(#filePath) ?? #filePath, "../../..")

  let folder: TemporaryFolder
  var spec: SwiftSpec
  var options = HostOptions(timeout: 20)

  init(_ files: [String: String], sources: [String] = ["App"], launch: String) throws {
    folder = try TemporaryFolder()
    spec = SwiftSpec(position: SourcePosition(file: "drill.yaml", line: 3), folder: folder.path)
    spec.sources = sources.map(Self.located)
    spec.launch = Self.snippet(launch, line: 10)
    try write(files)
  }

  static func located(_ value: String) -> Located<String> {
    Located(value, at: SourcePosition(file: "drill.yaml", line: 4))
  }

  static func snippet(_ code: String, line: Int) -> Snippet {
    Snippet(code: code, position: SourcePosition(file: "drill.yaml", line: line, column: 7))
  }

  func write(_ files: [String: String]) throws {
    for (path, text) in files {
      try AtomicFile.write(Data(text.utf8), to: folder.path + "/" + path)
    }
  }

  func build() throws -> SwiftBuild { try SwiftBuild.prepare(spec, options: options) }
}

/// One launch against an empty modelled device.
struct Trial {
  var exchanges: [Exchange] = []
  var contexts: [CallContext] = []
  var end = LaunchEnd()
  /// How many calls came before the write began.
  var writeBegan: Int?

  /// `answer` may replace the device's reply to a call.
  init(
    _ build: SwiftBuild, _ request: LaunchRequest = LaunchRequest(),
    answer: (StorageCall, inout Device) -> StorageReply? = { _, _ in nil }
  ) throws {
    var device = Device(store: Store())
    let client = Client(app: "com.example.app", groups: ["TEAMID0000.com.example.app"])
    for (file, contents) in request.files.files {
      _ = try device.perform(.writeFile(file, contents: contents), as: client)
    }
    if !request.isProtectedDataAvailable { device.lock() }
    var launch = try build.start(request)
    var reply: StorageReply?
    while true {
      switch try launch.resume(with: reply) {
      case .call(let call, let site):
        let given = try answer(call, &device) ?? device.perform(call, as: client).reply
        exchanges.append(Exchange(call: call, site: site, reply: given))
        contexts.append(launch.context)
        reply = given
      case .beganWrite:
        writeBegan = exchanges.count
        reply = nil
      case .ended(let end):
        self.end = end
        // The chance to lock that a settled launch gives its observers is no call of the app's.
        if exchanges.last?.call == .checkProtectedData {
          exchanges.removeLast()
          contexts.removeLast()
        }
        return
      }
    }
  }

  var calls: [StorageCall] { exchanges.map(\.call) }
  var output: String { String(decoding: end.output.flatMap(\.bytes.exposed), as: UTF8.self) }

  /// The keys written to UserDefaults, in order.
  var marks: [String] {
    calls.compactMap { if case .writeDefault(_, let key, _) = $0 { key } else { nil } }
  }
}
