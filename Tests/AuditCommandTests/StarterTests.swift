import Audit
import Basics
import Foundation
import OSSupport
import ScenarioFile
import Starter
import Testing

private let app: [String: String] = [
  "App.xcodeproj/project.pbxproj": """
    PRODUCT_BUNDLE_IDENTIFIER = "$(PREFIX).notes.widget";
    PRODUCT_BUNDLE_IDENTIFIER = "$(PREFIX).notes";
    PRODUCT_BUNDLE_IDENTIFIER = org.a.Tests;
    DEVELOPMENT_TEAM = ABCDE12345;
  """,
  "Base.xcconfig": "PREFIX = org.example // ours",
  "Widget/W.entitlements": "<plist><dict/></plist>",
  "App/Notes App.entitlements": "<plist><dict/></plist>",
  "App/A \"B\" #1.swift": """
  struct Store {
    let query = [kSecAttrService as String: "org.example.auth"]
    static func migrate() async throws { UserDefaults(suiteName: "group.a")?.string(forKey: "auth: token") }
  }
  """,
  "App/View.swift": "struct Page: View { @AppStorage(\"theme\") var theme = 1 }",
  "App/Launch.swift": "func upgrade() { Store.migrate() }",
  "App/Model.swift": "// UserDefaults",
  "AppTests/T.swift": "SecItemAdd()",
]

private func starter(for project: Workspace) -> String {
  let found = ProjectFiles(at: [project.path("")])
  let auditor = Auditor(found)
  let survey = ProjectSurvey(
    found, sources: auditor.sources, keys: auditor.audit().keys, folder: project.path(""),
    environment: ProcessInfo.processInfo.environment)
  return StarterScenario(survey: survey, keys: survey.keys, folder: project.path("scenarios")).text
}

@Test func aStarterNeedsOnlyItsBlanksFilled() throws {
  let project = try Workspace(app)
  let identity = [
    "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false",
  ]
  for command in [
    "init -q", "commit --allow-empty -m a", "tag v1.4", "commit --allow-empty -m b",
    "tag v2.0-beta1",
  ] {
    let git = try Subprocess.run(
      "git", identity + command.components(separatedBy: " "), directory: project.path(""),
      timeout: 30)
    try #require(git.status == 0)
  }
  let text = starter(for: project)
  #expect(text.contains("#   git: \"v1.4\"") && text.contains("# try await Store.migrate()"))
  #expect(
    text.contains("\n    entitlements: \"../App/Notes App.entitlements\"")
      && text.contains("app: \"org.example.notes\""))
  #expect(
    text.contains(#"from: { defaults: "auth: token", suite: "group.a" }"#)
      && text.contains(#"service: "org.example.auth""#))
  try project.write(text, to: "scenarios/a.yaml")
  #expect(project.run("validate", project.path("scenarios")).code == .badInput)

  try project.write(
    text.replacingOccurrences(of: "<#[^#]*#>", with: "filled", options: .regularExpression),
    to: "scenarios/a.yaml")
  let loaded = try ScenarioFile.load(project.path("scenarios/a.yaml"))
  #expect(loaded.scenario.builds.map(\.id) == ["v1.4", "next"])
  guard case .swift(let spec) = loaded.pending.first?.body else {
    throw InputError("no swift build")
  }
  #expect(spec.sources.map(\.value) == ["../App/A \"B\" #1.swift", "../App/Launch.swift"])
}

@Test func anEmptyProjectGetsBlanks() throws {
  let text = starter(for: try Workspace([:]))
  #expect(
    text.contains("<#UserDefaults key#>") && text.contains("<#Swift files of the migration#>"))
}

@Test func noFileIsOverwritten() throws {
  let project = try Workspace(["a.yaml": "mine"])
  #expect(throws: InputError.self) { try NewFile.write("new", to: project.path("a.yaml")) }
  #expect(try project.text("a.yaml") == "mine")
}
