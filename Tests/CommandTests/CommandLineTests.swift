import Drill
import Foundation
import OSSupport
import Results
import Testing

@Suite struct CommandLineTests {
  private let workspace: Workspace

  init() throws {
    workspace = try Workspace()
    try workspace.write(safeScenario + "tags: [quick]", to: "scenarios/safe.yaml")
    try workspace.write(lossyScenario, to: "scenarios/deep/lossy.yml")
  }

  @Test func exitCodes() throws {
    #expect(try workspace.keydrill("run", "scenarios/safe.yaml").status == 0)
    #expect(try workspace.keydrill("run").status == 1)
    #expect(try workspace.keydrill("run", "nowhere").status == 2)
    #expect(try workspace.keydrill("run", "scenarios/safe.yaml", "--max-launches", "5").status == 3)
    #expect(
      try workspace.keydrill("run", "scenarios/safe.yaml", "--require", "simulator").status == 3)
    #expect(try workspace.keydrill("run", "scenarios/safe.yaml", "--require", "model").status == 0)
  }

  @Test(arguments: [
    ("--depth", "deep", "--depth takes"), ("--jobs", "0", "--jobs takes"),
    ("--dpeth", "1", "'--depth'"),
    ("--shard", "3/2", "--shard takes"), ("--format", "xml", "one of"),
    ("--timeout", "nan", "--timeout takes"),
    ("--tag", "none", "no scenario is left"),
  ])
  func badUsageIsExplainedOnStandardError(option: String, value: String, message: String) throws {
    let result = try workspace.keydrill("run", option, value)
    #expect(result.status == 2)
    #expect(result.output.isEmpty)
    #expect(result.errorText.contains(message))
  }

  @Test func aFolderWithNoScenarioIsNoPass() throws {
    try workspace.write("", to: "empty/notes.txt")
    #expect(try workspace.keydrill("run", "empty").status == 2)
  }

  @Test func oneBadScenarioDoesNotHideTheOthers() throws {
    try workspace.write("secerts: {}", to: "scenarios/bad.yaml")
    #expect(try workspace.report().scenarios.map(\.verdict) == [.error, .fail, .pass])
    for command in ["run", "validate"] {
      let result = try workspace.keydrill(command)
      #expect(result.status == 2)
      #expect(result.errorText.contains("scenarios/bad.yaml:1:1"))
    }
  }

  @Test func aMissingPathDoesNotHideTheOthers() throws {
    let report = try workspace.report("scenarios/safe.yaml", "nowhere.yaml")
    #expect(report.scenarios.map(\.verdict) == [.pass, .error])
    #expect(try workspace.keydrill("run", "scenarios/safe.yaml", "nowhere.yaml").status == 2)
  }

  @Test func aFolderIncludesScenariosInJSONButNoOtherJSON() throws {
    try workspace.write(
      #"{"builds": [{"id": "1", "steps": ["stop"]}]}"#, to: "scenarios/fresh.json")
    try workspace.write(#"{"app": {"builds": []}}"#, to: "scenarios/settings.json")
    #expect(
      try workspace.report().scenarios.map(\.file)
        == ["scenarios/deep/lossy.yml", "scenarios/fresh.json", "scenarios/safe.yaml"])
    for broken in [#"{"secrets": {}, "build": []}"#, #"{"builds": ["#] {
      try workspace.write(broken, to: "scenarios/fresh.json")
      #expect(try workspace.keydrill("run").status == 2)
    }
  }

  @Test func tagsAndShardsSelectScenarios() throws {
    #expect(try workspace.report("--tag", "quick").scenarios.map(\.verdict) == [.pass])
    #expect(try workspace.report("--skip-tag", "quick").scenarios.map(\.verdict) == [.fail])
    let shards = try (1...3).map {
      try workspace.report("--shard", "\($0)/3").scenarios.map(\.verdict)
    }
    #expect(shards == [[.fail], [.pass], []])
  }

  @Test(.enabled(if: Paths.exists("/dev/full"))) func aReportThatCannotBeWrittenIsNoPass() throws {
    let child = try ChildProcess(
      Workspace.binary, ["run", "scenarios/safe.yaml"], directory: workspace.path, environment: [:],
      descriptors: [1: Descriptor(opening: "/dev/full", flags: O_WRONLY)])
    while !child.hasEnded { usleep(10_000) }
    #expect(child.stop() >> 8 == 3)
  }

  @Test func aPipeGetsNoColourOrProgress() throws {
    let result = try workspace.keydrill("run")
    #expect(!result.output.contains(0x1B))
    #expect(result.errors.isEmpty)
  }

  @Test func aReplayThatCannotJudgeIsNotFixed() throws {
    let id = try #require(workspace.report().scenarios[0].findings.last).case
    try workspace.write(lossyScenario + "faults: []", to: "scenarios/deep/lossy.yml")
    #expect(try workspace.keydrill("replay", id).status == 1)
    try workspace.write(
      lossyScenario.replacing("token", with: "key"), to: "scenarios/deep/lossy.yml")
    #expect(try workspace.keydrill("replay", id).status == 3)
    try workspace.write("secerts: {}", to: "scenarios/deep/lossy.yml")
    #expect(try workspace.keydrill("replay", id).status == 2)
    #expect(try workspace.keydrill("replay", "00000000").status == 2)
  }

  @Test func saveSnapshotDoesNotReplaceAScenario() throws {
    let result = try workspace.keydrill(
      "run", "scenarios/safe.yaml", "--save-snapshot", "scenarios/deep/lossy.yml")
    #expect(result.status == 2)
    #expect(try workspace.read("scenarios/deep/lossy.yml") == lossyScenario)
  }

  @Test func conformCountsItsCases() throws {
    func cases(status: Int) -> String {
      #"[{"id": "c", "groups": ["g"], "steps": [{"op": "copy", "query": {"class": "genp"}, "status": \#(status)}]}]"#
    }
    try workspace.write(cases(status: -25_300), to: "right.json")
    try workspace.write(cases(status: 0), to: "wrong.json")
    let results = try ["right.json", "wrong.json"].map { try workspace.keydrill("conform", $0) }
    #expect(results.map(\.status) == [0, 1])
    #expect(results[0].outputText.hasSuffix("1 passed, 0 failed\n"))
    #expect(results[1].outputText.hasSuffix("0 passed, 1 failed\n"))
  }

  @Test func helpVersionAndExplain() throws {
    #expect(
      try workspace.keydrill("--version").outputText.wholeMatch(of: /keydrill \d+\.\d+\.\d+\n/)
        != nil)
    #expect(try workspace.keydrill("run", "--help").outputText.contains("Examples:"))
    #expect(try workspace.keydrill("rnu").errorText.contains("did you mean 'run'"))
    for check in Check.allCases {
      #expect(try workspace.keydrill("explain", check.rawValue).outputText.contains("To fix it"))
    }
    for fault in FaultKind.allCases {
      #expect(
        try workspace.keydrill("explain", fault.rawValue).outputText.contains("To survive it"))
    }
  }

  @Test func explainListsEachTopicOnceAndShowsCodeAsItIs() throws {
    let workspace = try Workspace()
    let ids = try workspace.keydrill("explain").outputText.matches(of: /(?m)^  (\S+)/).map(\.1)
    #expect(Set(ids).count == ids.count)
    #expect(Defect.allCases.allSatisfy { ids.contains($0.rawValue[...]) })
    let page = try workspace.keydrill("explain", "race").outputText.replacing("\n    ", with: "\n")
    #expect(page.contains(Defect.race.page.before) && page.contains(Defect.race.page.after))
    #expect(try workspace.keydrill("explain", "keychain-item").outputText.contains("func verify"))
  }

  @Test(arguments: ["bash", "zsh", "fish"]) func completionsAreCurrent(shell: String) throws {
    let committed = try String(
      contentsOfFile: "\(checkout)/completions/keydrill.\(shell)", encoding: .utf8)
    #expect(
      try workspace.keydrill("completions", shell).outputText == committed,
      "run: keydrill completions \(shell) > completions/keydrill.\(shell)")
  }
}
