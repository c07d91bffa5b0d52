import Basics
import Drill
import Foundation
import OSSupport
import Results
import ScenarioFile
import Scenarios
import SwiftHost
import Wire

/// Every example in one compiled app. A launch is told which of them to run.
final class ExampleApp: Sendable {
  static let scenarioFile = "example.yaml"
  static let shared = Result {
    try ExampleApp(
      Defect.allCases.flatMap { [$0.before, $0.after] } + Example.temporaryFiles + Example.lines)
  }

  private let build: SwiftBuild

  init(_ examples: [Example]) throws {
    let folder = try TemporaryFolder()
    var files = ["Keychain.swift": DefectPage.helper, "Support.swift": Setting.sharedSupport]
    files["LegacyKeychain.swift"] = Example.legacyWrapper
    for example in examples {
      files[example.file] = example.source
      files["Support.swift"]? += "\nextension \(example.name) {\n\(example.setting.support)\n}"
    }
    for (name, text) in files {
      try AtomicFile.write(Data(text.utf8), to: "\(folder.path)/App/\(name)")
    }
    let position = SourcePosition(file: Self.scenarioFile, line: 1, column: 1)
    /// Calls `function` of the example that the launch names under `key`.
    func dispatch(_ function: String, on key: String = "example", as call: String) -> String {
      let cases = examples.filter { $0.declares(function) }.map {
        "case \"\($0.name)\": " + call.replacing("$", with: "try \($0.name)().\(function)")
      }
      let lines = ["switch secret(\"\(key)\") {"] + cases + ["default: break", "}"]
      return lines.joined(separator: "\n")
    }
    func snippet(_ parts: String...) -> Snippet {
      Snippet(code: parts.joined(separator: "\n"), position: position)
    }
    var spec = SwiftSpec(position: position, folder: folder.path)
    spec.sources = [Located("App", at: position)]
    spec.module = "Notes"
    spec.appGroups = [Setting.appGroup]
    spec.mayUseSecrets = true
    spec.launch = snippet(
      dispatch("oldBuild", on: "old", as: "$(Data(secret(\"token\").utf8))"),
      dispatch("migrate", as: "$()"), dispatch("launch", as: "$()"))
    spec.reads["token"] = snippet(
      dispatch("loadToken", on: "reader", as: "return $()"), "return nil as Data?")
    spec.writes["token"] = snippet(dispatch("save", as: "$(Data(new.utf8))"))
    spec.erases["token"] = snippet(dispatch("signOut", as: "$()"))
    build = try SwiftBuild.prepare(spec, options: HostOptions(timeout: 60))
  }

  deinit { build.shutDown() }

  /// `mended` is an example whose `loadToken` can vouch for what the old build has stored.
  func judge(_ example: Example, mended: Example) throws -> ScenarioResult {
    let setting = example.setting
    let yaml = setting.yaml(groups: example.groups)
    var scenario = try ScenarioFile.load(text: yaml, file: Self.scenarioFile).scenario
    func token(if function: String) -> [String] { example.declares(function) ? ["token"] : [] }
    if example.declares("oldBuild") {
      let old = Entry(app: build, names: ["old": example.name, "reader": mended.name])
      scenario.builds[0].app.body = .code(old, .init(reads: token(if: "loadToken")))
    }
    let body = Program.Body.code(
      Entry(app: build, names: ["example": example.name, "reader": example.name]),
      .init(reads: token(if: "loadToken"), writes: token(if: "save"), erases: token(if: "signOut")))
    scenario.builds[1].app.body = body
    for index in scenario.builds[1].extensions.indices {
      scenario.builds[1].extensions[index].body = body
    }
    var options = RunOptions()
    options.depth = 1
    return try Drill(options: options).judge(scenario)
  }
}

/// The app, with each launch told by name what to run.
private struct Entry: Build {
  let app: SwiftBuild
  let names: [String: String]

  var observesLock: Bool { app.observesLock }

  func start(_ request: LaunchRequest) throws -> any Launch {
    var request = request
    for key in ["old", "example", "reader"] {
      request.secrets[key] = SecretBytes(utf8: names[key] ?? "none")
    }
    return try app.start(request)
  }

  func frames(at site: CallSite) -> [SourceFrame] { app.frames(at: site) }
}
