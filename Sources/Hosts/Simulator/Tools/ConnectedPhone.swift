import Basics
import Foundation
import OSSupport

/// A paired device, reached through devicectl, of whose output only the JSON is stable.
final class ConnectedPhone: Phone {
  private typealias Object = [String: Any]

  private(set) var osVersion: String?
  /// devicectl gives an app's output only to a caller that waits for the app to end.
  let output: String = ""

  private let xcrun: Xcrun
  /// As the user gave it.
  private let wanted: String
  /// Empty until the device has been found.
  private var id: String = ""
  private let scratch: TemporaryFolder
  private var bundle: String = ""

  init(xcrun: Xcrun, id: String) throws {
    (self.xcrun, wanted, scratch) = (xcrun, id, try TemporaryFolder())
  }

  func start() throws {
    let listed = try run("list devices", [])["devices"] as? [Object] ?? []
    let named = listed.map(ListedDevice.init).filter { $0.names.contains(wanted) }
    guard let device = named.first(where: { !$0.isSimulator }) else {
      throw NoVerdict(
        "--device names \(named.isEmpty ? "no paired device" : "a simulator, not a device")"
          + "\nhelp: 'xcrun devicectl list devices' lists them")
    }
    // A simulator can have the same name.
    id = device.names[0]
    osVersion = device.osVersion.map { "iOS " + $0 }
  }

  func install(_ app: BuiltApp) throws {
    try run("device install app", ["--device", id, app.path])
  }

  func launch(_ app: BuiltApp, request: ProbeRequest) throws {
    bundle = app.identifier
    // Without `--`, devicectl takes the app's arguments for its own options.
    try run(
      "device process launch",
      ["--device", id, "--terminate-existing", "--", bundle] + app.arguments,
      adding: ["DEVICECTL_CHILD_" + ProbeRequest.variable: request.json()])
  }

  func statusFile() throws -> Data? {
    let copy = scratch.path + "/status.json"
    try? FileManager.default.removeItem(atPath: copy)
    // This fails for as long as the app has not written the file.
    _ = try xcrun.attempt(
      "devicectl device copy from",
      [
        "--device", id, "--domain-type", "appDataContainer", "--domain-identifier", bundle,
        "--source", ProbeStatus.path, "--destination", copy, "--quiet",
      ])
    return FileManager.default.contents(atPath: copy)
  }

  func finish(keepingState: Bool) -> String? { nil }

  @discardableResult
  private func run(
    _ verb: String, _ arguments: [String], adding variables: [String: String] = [:]
  ) throws -> Object {
    let (step, file) = ("devicectl " + verb, scratch.path + "/result.json")
    // The JSON of a launch repeats its environment, secrets included.
    defer { try? FileManager.default.removeItem(atPath: file) }
    let result = try xcrun.attempt(
      step, ["--json-output", file, "--quiet"] + arguments, adding: variables)
    let json = FileManager.default.contents(atPath: file)
      .flatMap { try? JSONSerialization.jsonObject(with: $0) as? Object }
    if result.status == 0, (json?["info"] as? Object)?["outcome"] as? String == "success" {
      return json?["result"] as? Object ?? [:]
    }
    guard let error = json?["error"] as? Object else {
      if result.status != 0 { throw Xcrun.failure(step, result) }
      throw NoVerdict("'xcrun \(step)' did not report success")
    }
    throw NoVerdict((["'xcrun \(step)' failed"] + Self.causes(of: error)).joined(separator: "\n"))
  }

  private static func causes(of error: Object) -> [String] {
    let details = error["userInfo"] as? Object
    let text = (details?["NSLocalizedDescription"] as? Object)?["string"] as? String
    let code = "\(error["domain"] as? String ?? "error") \(error["code"] as? Int ?? 0)"
    let underlying = (details?["NSUnderlyingError"] as? Object)?["error"] as? Object
    return [text.map { "\($0) (\(code))" } ?? code] + (underlying.map(causes) ?? [])
  }
}
