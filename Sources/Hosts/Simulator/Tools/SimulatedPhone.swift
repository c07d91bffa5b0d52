import Basics
import Foundation
import OSSupport

/// A simulator made for one scenario. No other one is ever named in a command.
final class SimulatedPhone: Phone {
  private(set) var osVersion: String?

  private let xcrun: Xcrun
  private let name: String
  /// Empty until `simctl create` has given one.
  private var udid: String = ""
  private var container: String = ""
  private var logs: AppLogs?

  init(xcrun: Xcrun, name: String) {
    (self.xcrun, self.name) = (xcrun, name)
  }

  var output: String { logs?.text ?? "" }

  func start() throws {
    let wanted = xcrun.environment["KEYDRILL_IOS"].flatMap { $0.isEmpty ? nil : $0 }
    let (runtime, type) = try SimulatorCatalog.parse(xcrun.run("simctl list", ["-j"]))
      .choose(version: wanted)
    osVersion = "iOS " + runtime.version
    let printed = try xcrun.run("simctl create", [name, type.identifier, runtime.identifier])
    // Anything else, such as "all", could name simulators that are not keydrill's.
    guard let last = printed.split(separator: "\n").last, UUID(uuidString: String(last)) != nil
    else { throw NoVerdict("'xcrun simctl create' did not print the id of a new simulator") }
    udid = String(last)
    try boot()
  }

  func install(_ app: BuiltApp) throws { try xcrun.run("simctl install", [udid, app.path]) }

  func launch(_ app: BuiltApp, request: ProbeRequest) throws {
    // An install can move the container.
    container = try xcrun.run("simctl get_app_container", [udid, app.identifier, "data"])
    let logs = try logs ?? AppLogs(dataFolder: dataFolder)
    self.logs = logs
    let options = [
      "--terminate-running-process", "--stdout=" + logs.newPath(), "--stderr=" + logs.newPath(),
    ]
    try xcrun.run(
      "simctl launch", options + [udid, app.identifier] + app.arguments,
      adding: ["SIMCTL_CHILD_" + ProbeRequest.variable: request.json()])
  }

  /// The device's own root, below which its apps' containers lie.
  private var dataFolder: String {
    container.range(of: "/Containers/Data/", options: .backwards)
      .map { String(container[..<$0.lowerBound]) } ?? container
  }

  func statusFile() -> Data? {
    FileManager.default.contents(atPath: container + "/" + ProbeStatus.path)
  }

  func finish(keepingState: Bool) -> String? {
    guard !udid.isEmpty else { return nil }
    // One that is off already, or will not stop, can still be deleted.
    _ = try? xcrun.attempt("simctl shutdown", [udid])
    let command = "xcrun simctl delete \(udid)"
    if keepingState { return "the simulator '\(name)' is kept as it was; '\(command)' removes it" }
    guard (try? xcrun.run("simctl delete", [udid])) == nil else { return nil }
    return "the simulator '\(name)' could not be deleted; try '\(command)'"
  }

  /// `bootstatus` can succeed after a failed boot, and fail on a simulator that has booted.
  private func boot() throws {
    let (limit, booted) = (xcrun.deadlines.boot, "current state: Booted")
    try xcrun.run("simctl boot", [udid], timeout: limit, tolerating: booted)
    let progress = try xcrun.run(
      "simctl bootstatus", [udid, "-b"], timeout: limit, tolerating: booted)
    guard !progress.contains("Data Migration Failed"),
      !progress.contains("Status=3, isTerminal=YES")
    else { throw NoVerdict("the simulator did not boot: Data Migration Failed") }
    let state = try SimulatorCatalog.parse(xcrun.run("simctl list", ["-j", "devices"])).state(
      of: udid)
    guard state == "Booted" else {
      throw NoVerdict("the simulator did not boot: it is \(state ?? "not listed")")
    }
  }
}
