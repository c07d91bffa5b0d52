import Basics
import FormatSupport
import OSSupport
import ScenarioFile
import Scenarios
import Testing

struct ScenarioKeysTests {
  private func load(_ files: Files, top: String = "", old: String = "", keys: String = "") throws
    -> LoadedScenario
  {
    let text = """
      \(top)
      builds:
        - { id: old, \(old) }
        - { id: new, swift: { project: All.xcworkspace, launch: run(), \(keys) } }
      """
    return try ScenarioFile.load(text: text, file: files["scenario.yaml"])
  }

  private func spec(of loaded: LoadedScenario) -> SwiftSpec? {
    if case .swift(let spec) = loaded.pending.last?.body { spec } else { nil }
  }

  @Test func everyBuildIsTheProjectsApp() throws {
    let loaded = try load(SampleProject.files())
    for build in loaded.scenario.builds {
      #expect(build.app.client.groups == ["TEAM000001.shared", "TEAM000001.com.example.my-app"])
    }
    #expect(spec(of: loaded)?.deploymentTarget == OSVersion(15, 2))
    #expect(spec(of: loaded)?.info["Group"] == .text("TEAM000001.shared"))
  }

  @Test func writtenKeysWin() throws {
    let loaded = try load(
      SampleProject.files(), top: "app: org.other\nteam: OTHERTEAM1\nvariables: { GROUP: mine }",
      old: "groups: [group.old]", keys: "deploymentTarget: 17, info: { Group: written }")
    #expect(
      loaded.scenario.builds.map(\.app.client.groups) == [
        ["OTHERTEAM1.org.other", "group.old"], ["OTHERTEAM1.mine", "OTHERTEAM1.org.other"],
      ])
    #expect(spec(of: loaded)?.deploymentTarget == OSVersion(17))
    #expect(spec(of: loaded)?.info["Group"] == .text("written"))
  }

  @Test func gitGivesTheWholeProjectAsItWas() throws {
    let files = try SampleProject.files()
    let identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for command in [["init"], ["add", "."], identity + ["commit", "-m", "1"], ["tag", "v1"]] {
      #expect(try Subprocess.run("git", command, directory: files[""], timeout: 60).status == 0)
    }
    try files.write(
      "PREFIX_Release = com.example\nGROUP = renamed".utf8Data,
      to: "App/Config/Shared/Names.xcconfig")
    let loaded = try load(files, old: "swift: { project: All.xcworkspace, git: v1, launch: run() }")
    #expect(
      loaded.scenario.builds.map(\.app.client.groups[0]) == [
        "TEAM000001.shared", "TEAM000001.renamed",
      ])
  }

  @Test(arguments: [
    ("configuration: Beta", "use one of: Debug, Release"), ("target: Tests", "holds tests"),
    ("deploymentTarget: new", "not a version of iOS"), ("module: My-App", "cannot name a module"),
  ])
  func aMistakeIsReportedAtItsLine(keys: String, cause: String) throws {
    let error = #expect(throws: InputErrors.self) { try load(SampleProject.files(), keys: keys) }
    #expect(error?.errors.map(\.position?.line) == [4])
    #expect(error?.description.contains(cause) == true)
  }
}
