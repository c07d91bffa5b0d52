import Basics
import DeviceModel
import Drill
import Foundation
import Masking
import OSSupport
import Results
import Scenarios
import Simulator
import Testing
import Wire

/// A scenario, its two apps and a stand-in `xcrun`, in a folder of their own.
struct Bench {
  static let secret: String = "correct-horse-battery-staple"
  static let checkout: String = URL(filePath: #filePath).resolvingSymlinksInPath()
    .deletingLastPathComponent().deletingLastPathComponent().deletingLastPathComponent().path
  static let fixtures: String = checkout + "/fixtures/simulator"

  /// The test app's Security is a stand-in, which on a Mac would clash with the real one.
  static var canRunApp: Bool {
    #if canImport(Security)
      false
    #else
      true
    #endif
  }

  /// The app is compiled with the real probe, once for each state of its sources.
  private static let appCode: Result<String, any Error> = Result {
    let sources = ["main.swift", "Security.swift"].map { fixtures + "/" + $0 }
    let text = try sources.reduce(Data(ProbeSource.text.utf8)) {
      try $0 + Data(contentsOf: URL(filePath: $1))
    }
    let folder = checkout + "/.build/probe-app/" + SHA256Digest.hex(text).prefix(16)
    guard !Paths.exists(folder + "/app") else { return folder + "/app" }
    try AtomicFile.write(Data(ProbeSource.text.utf8), to: folder + "/Probe.swift")
    let arguments = ["-DDEBUG", "-wmo", "-o", folder + "/app", folder + "/Probe.swift"] + sources
    let compiler = try Subprocess.run("swiftc", arguments, timeout: 500)
    guard compiler.status == 0 else { throw NoVerdict(compiler.errorText) }
    return folder + "/app"
  }

  let folder: TemporaryFolder
  var scenario: Scenario
  var specs: [SimulatorSpec?] = []
  var environment: [String: String]
  var deadlines: SimulatorDeadlines = SimulatorDeadlines()

  init(old: String = "seed", new: String = "safe", trouble: String = "") throws {
    folder = try TemporaryFolder()
    environment = [
      "PATH": Self.fixtures + ":/usr/bin:/bin", "PHONE": folder.path, "TROUBLE": trouble,
    ]
    if Self.canRunApp { environment["APP_CODE"] = try Self.appCode.get() }
    // The stand-in returns from a launch only when the app has ended.
    deadlines.status = 0.01
    let position = SourcePosition(file: folder.path + "/update.yaml", line: 7)
    scenario = Scenario(name: "update", position: position)
    let item = KeychainPlace(
      attributes: [
        .service: .text("auth"), .account: .text("token"), .accessGroup: .text("TEAM.app"),
      ],
      accessible: .afterFirstUnlockThisDeviceOnly)
    var token = Secret(
      name: "token", position: position, from: .defaults(key: "authToken", suite: nil),
      to: .keychain(item))
    token.value = SecretBytes(utf8: Self.secret)
    scenario.secrets = [token]
    scenario.marker = Marker(key: "schema", suite: nil, value: .integer(2), position: position)
    for (id, behaviour) in [("1.4", old), ("2.0", new)] {
      let client = Client(app: "com.example.app", groups: [])
      scenario.builds.append(
        Release(id: id, app: Program(position: position, client: client, body: .none)))
      specs.append(
        SimulatorSpec(position: position, app: "\(folder.path)/\(id).app", arguments: [behaviour]))
      try writeApp(id, identifier: "com.example.app")
    }
  }

  func writeApp(_ id: String, identifier: String) throws {
    let info = ["CFBundleIdentifier": identifier, "CFBundleExecutable": "App"]
    let data = try PropertyListSerialization.data(
      fromPropertyList: info, format: .binary, options: 0)
    try AtomicFile.write(data, to: "\(folder.path)/\(id).app/Info.plist")
    try AtomicFile.write(Data(id.utf8), to: "\(folder.path)/\(id).app/App")
  }

  /// Every run is also checked for a secret in what it returns or puts on a command line.
  func run(device: String? = nil) throws -> (result: ScenarioResult, files: [String: Data]) {
    let outcome = SimulatorRun.run(
      scenario, specs: specs, mask: Mask(secrets: []), device: device, environment: environment,
      deadlines: deadlines)
    let pattern = SecretPattern(SecretBytes(utf8: Self.secret))
    let written = [try JSONEncoder().encode(outcome.result), Data(text(of: "commands").utf8)]
    for data in written + outcome.files.values {
      #expect(!pattern.isFound(in: Haystack(SecretBytes(data))))
    }
    return outcome
  }

  func text(of name: String) -> String {
    String(
      decoding: FileManager.default.contents(atPath: folder.path + "/" + name) ?? Data(),
      as: UTF8.self)
  }

  /// The simctl verbs that were run, in order.
  var verbs: [String] {
    let lines: [String] = text(of: "commands").components(separatedBy: "\n")
    return lines.filter { $0.hasPrefix("simctl ") }.map { $0.components(separatedBy: " ")[1] }
  }
}

extension ScenarioResult {
  var failed: Set<Check> { Set(checks.filter { $0.value == .fail }.keys) }
  var complaint: String { problems.map(\.message.text).joined(separator: "\n") }
}
