import Apps
import Basics
import FormatSupport
import Foundation
import OSSupport
import ScenarioFile
import Testing

struct EarlierVersionTests {
  @Test func theAppIsFoundByItsBundleID() throws {
    let box = try Sandbox(Sandbox.project("Old", in: "a"))
    try box.write(Sandbox.project("Shop", in: "b", id: "com.example.other"))
    try box.commit(tag: "1.0")
    try box.git("rm", "-r", "a", "b")
    try box.write(Sandbox.project(in: "ios", settings: "GROUP = two"))
    try box.commit()
    let old = try box.oldApp()
    #expect(old.name == "Old" && old.spec.git?.value == "1.0")
    #expect(old.client.groups.first == "TEAMID0000.one")
  }

  @Test func theOnlyAppIsTakenThoughItsIDAndNameChanged() throws {
    let box = try Sandbox(Sandbox.project("Old", id: "com.example.old"))
    try box.commit(tag: "1.0")
    try box.git("rm", "-r", ".")
    try box.write(Sandbox.project())
    try box.commit()
    #expect(try box.oldApp().client.app == "com.example.old")
  }

  @Test(arguments: [true, false])
  func aTeamThatOneSideStatesIsTheSameOnBoth(isStatedFirst: Bool) throws {
    let stated = Sandbox.project(settings: "GROUP = one\nDEVELOPMENT_TEAM = ABCDE12345")
    let box = try Sandbox(isStatedFirst ? stated : Sandbox.project())
    try box.commit(tag: "1.0")
    try box.write(isStatedFirst ? Sandbox.project() : stated)
    #expect(try box.oldApp().client == box.app().client)
  }

  @Test(arguments: [
    ("$(PREFIX).shop", "$(OTHER).shop", true), ("com.example.shop", "$(PREFIX).shop", true),
    ("$(PREFIX).shop", "$(PREFIX).store", false), ("com.example.shop", "$(PREFIX).store", false),
  ])
  func anIDThatIsPartlyUnknownCanStillChange(old: String, new: String, isSame: Bool) throws {
    let settings = "GROUP = one\n#include \"Signing.xcconfig\""
    let box = try Sandbox(Sandbox.project(id: old, settings: settings))
    try box.commit(tag: "1.0")
    try box.write(Sandbox.project(id: new, settings: settings))
    #expect(try (box.oldApp().client.app == box.app().client.app) == isSame)
  }

  @Test func onlyUntrackedFilesComeFromTheWorkTree() throws {
    let includes = "GROUP = one\n#include? \"Local.xcconfig\"\n#include? \"Later.xcconfig\""
    let box = try Sandbox(Sandbox.project(settings: includes))
    try box.write([".gitignore": "Local.xcconfig\nKeys.swift"])
    try box.commit(tag: "1.0")
    try box.write(["Config/Later.xcconfig": "GROUP = later", "Code/Keys.swift": ""])
    try box.write(["Config/Local.xcconfig": "GROUP = local"])
    try box.commit()
    let old = try box.oldApp()
    #expect(old.client.groups.first == "TEAMID0000.local")
    #expect(Paths.exists(old.tree.location(of: box.files["Code"]) + "/Keys.swift"))
    let names = old.settingsFiles.map { Paths.components(of: $0).last }
    #expect(names == ["App.entitlements", "App.xcconfig", "Local.xcconfig", "project.pbxproj"])
    #expect(try old.tree.location(of: old.path) == box.oldApp().tree.location(of: old.path))
  }

  @Test func aSubmoduleIsReadAtItsRecordedCommit() throws {
    let box = try Sandbox(Sandbox.project(in: "app"))
    try FileManager.default.moveItem(atPath: box.files["app/Config"], toPath: box.files["shared"])
    try box.commit(in: "shared")
    try box.git("init", in: "app")
    try box.git("submodule", "add", box.files["shared"], "Config", in: "app")
    try box.commit(tag: "1.0", in: "app")
    try box.git("rm", "Config", in: "app")
    try box.write(Sandbox.project(in: "app", settings: "GROUP = two"))
    try box.commit(in: "app")
    #expect(try box.oldApp("app").client.groups.first == "TEAMID0000.one")
  }

  @Test(arguments: [("Code/Vault.swift", true), ("Config/App.xcconfig", false)])
  func aBlobThatGitLacksMattersOnlyWhenRead(path: String, isReadable: Bool) throws {
    let box = try Sandbox(Sandbox.project())
    try box.commit(tag: "1.0")
    let blob = try box.git("rev-parse", "1.0:" + path)
    try box.write(Sandbox.project(settings: "GROUP = two").merging(["Code/Vault.swift": ""]) { $1 })
    try box.commit()
    try FileManager.default.removeItem(
      atPath: box.files[".git/objects/\(blob.prefix(2))/\(blob.dropFirst(2))"])
    let problem =
      try isReadable
      ? failure { try box.oldApp().tree.text(of: box.files[path]) } : box.whyUnreadable()
    #expect(problem.contains("git does not have this file"))
    #expect(failure { try box.oldApp() }.isEmpty == isReadable)
  }

  @Test func aFolderCanBeTheBaseline() throws {
    let box = try Sandbox(Sandbox.project(in: "new", settings: "GROUP = two"))
    try box.write(Sandbox.project("Old", in: "old"))
    let old = try box.oldApp("new", named: [box.files["old"]])
    #expect(old.spec.git == nil && old.client.groups.first == "TEAMID0000.one")
  }

  @Test func aPackagesRenamedTargetIsLeftToThePackage() throws {
    let box = try Sandbox(["Package.swift": ".target(name: \"Gym\")"])
    try box.commit(tag: "1.0")
    try box.write(["Package.swift": ".target(name: \"Fit\")"])
    var choice = box.choice()
    choice.target = "Fit"
    let app = try CheckedApp(choice, environment: box.environment)
    let old = try app.version(at: box.baselines()[0], environment: box.environment)
    #expect(app.spec.target?.value == "Fit" && old.spec.target == nil)
  }

  @Test func aScenarioCanNameTheLastRelease() throws {
    let box = try Sandbox(Sandbox.project("Old"))
    try box.commit(tag: "1.0")
    try box.git("rm", "-r", ".")
    try box.write(Sandbox.project(in: "ios", settings: "GROUP = two"))
    try box.commit()
    let text = """
      builds:
        - { id: old, swift: { project: ios/Shop.xcodeproj, git: last-release, launch: run() } }
        - { id: new, swift: { project: ios/Shop.xcodeproj, launch: run() } }
      """
    let builds = try ScenarioFile.load(text: text, file: box.files["a.yaml"]).scenario.builds
    #expect(builds.map(\.app.client.groups[0]) == ["TEAMID0000.one", "TEAMID0000.two"])
  }
}
