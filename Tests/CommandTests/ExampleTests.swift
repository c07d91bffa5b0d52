import Drill
import Foundation
import Results
import Testing

@Suite struct ExampleTests {
  @Test func everyExampleFailsExactlyItsExpectedChecks() throws {
    let workspace = try Workspace(copying: "examples")
    let expected = try JSONDecoder().decode(
      [String: Set<Check>].self, from: Data(workspace.read("expected.json").utf8))
    let report = try workspace.report(".")
    #expect(report.scenarios.count == expected.count)
    for scenario in report.scenarios {
      let checks = try #require(
        expected[URL(fileURLWithPath: scenario.file.text).lastPathComponent])
      #expect(Set(scenario.checks.filter { $0.value == .fail }.keys) == checks, "\(scenario.name)")
      #expect(scenario.verdict == (checks.isEmpty ? .pass : .fail), "\(scenario.name)")
    }
  }

  @Test(.needsLinux) func eachFlawedExamplePrintsOneErrorAndNamesItsDefect() throws {
    let workspace = try Workspace(copying: "examples")
    let defects: [String: Defect] = [
      "accessibility-in-query": .queryMisses, "add-status-ignored": .ignoredWriteStatus,
      "delete-then-add": .deleteBeforeAdd, "duplicate-stops-cleanup": .stopsAtDuplicate,
      "failed-read-as-missing": .failedReadAsMissing, "groupless-delete": .broadQuery,
      "marker-first": .doneTooEarly, "no-read-back": .unverifiedCopy,
      "second-fault-loses-it": .ignoredWriteStatus, "swift-delete-then-add": .reprotectsByDeleting,
    ]
    for (name, defect) in defects {
      let output = try workspace.keydrill("run", name + ".yaml").outputText
      #expect(output.ranges(of: ": error: ").count == 1, "\(output)")
      #expect(output.contains("help: \(defect.advice)"), "\(output)")
    }
  }

  @Test func outputDoesNotDependOnJobs() throws {
    let workspace = try Workspace(copying: "example-app")
    let outputs = try ["1", "3"].map {
      try workspace.keydrill("run", "flawed.yaml", "--format", "json", "--jobs", $0).outputText
    }
    #expect(outputs[0] == outputs[1])
    #expect(outputs[0].contains("preserved"))
  }

  @Test(.needsLinux) func aFindingIsReplayedFixedAndLeavesNoSecretBehind() throws {
    let workspace = try Workspace(copying: "example-app")
    let secret = "the-example-apps-own-t0ken"
    let scenario = try workspace.read("flawed.yaml").replacing(
      "  token:\n", with: "  token:\n    value: \(secret)\n")
    try workspace.write(scenario, to: "flawed.yaml")

    let gate = try workspace.keydrill("run", "flawed.yaml")
    #expect(gate.status == 1)
    let report = try JSONDecoder().decode(
      RunReport.self, from: Data(workspace.read("artifacts/report.json").utf8))
    let finding = try #require(report.scenarios[0].findings.first { $0.check == .preserved })
    #expect(finding.location.file.text.hasSuffix("Flawed/SessionStore.swift"))
    #expect(finding.location.line == 12)
    #expect(finding.frames.last?.file.text.hasSuffix("Keychain.swift") == true)

    let failing = try workspace.keydrill("replay", finding.case)
    #expect(failing.status == 1)
    #expect(failing.outputText.contains("the only copy"))
    #expect(!failing.outputText.contains("changed"))

    try workspace.write(workspace.read("Fixed/SessionStore.swift"), to: "Flawed/SessionStore.swift")
    let fixed = try workspace.keydrill("replay", finding.case)
    #expect(fixed.status == 0)
    #expect(fixed.outputText.contains("the sources of build 2.0 have changed"))

    let second = try workspace.keydrill("run", "flawed.yaml")
    #expect(second.status == 0)
    let history = try workspace.keydrill("history", "1", "2")
    #expect(history.outputText.lowercased().contains("fixed"))
    #expect(history.outputText.contains(finding.case))

    let printed = [gate, failing, fixed, second, history].flatMap { [$0.output, $0.errors] }
    expectNoTrace(of: secret, in: printed + (try workspace.files(under: "artifacts")))
  }

  @Test func aSavedSnapshotStandsInForTheOldBuild() throws {
    let workspace = try Workspace(copying: "example-app")
    #expect(try workspace.keydrill("run", "flawed.yaml", "--save-snapshot", "old.yaml").status == 1)
    let scenario = try workspace.read("flawed.yaml").replacing(
      /(?s)swift:\n      sources: \[Old\].*?\n  - id/, with: "snapshot: old.yaml\n  - id")
    try workspace.write(scenario, to: "flawed.yaml")
    try FileManager.default.removeItem(atPath: workspace.path + "/Old")
    let report = try workspace.report("flawed.yaml", "--seed", "5")
    #expect(report.scenarios[0].findings.map(\.check) == [.order, .preserved])
  }
}
