import Drill
import Results
import SampleResults
import Testing

@testable import Archive

struct RunComparisonTests {
  private let failing: ScenarioResult = Samples.scenario([Samples.loss()])

  private func compare(_ old: [ScenarioResult], _ new: [ScenarioResult]) -> RunComparison {
    func run(_ scenarios: [ScenarioResult]) -> ArchivedRun {
      let summary = RunSummary(
        id: 1, date: "", version: "", verdict: .fail, options: RunOptions(), scenarios: 1, errors: 0
      )
      return ArchivedRun(summary: summary, scenarios: scenarios.map { ($0.file.text, $0) })
    }
    return RunComparison(from: run(old), to: run(new))
  }

  @Test func oneFindingCanBeFixedAsAnotherAppears() {
    let other = Samples.scenario([Samples.loss(case: "00000002", check: .order)])
    let comparison = compare([failing], [other])
    #expect(
      comparison.fixed.map(\.case) == ["9f2c41d7"] && comparison.new.map(\.case) == ["00000002"])
  }

  @Test(arguments: [
    "absent", "elsewhere", "error", "incomplete", "skipped", "renamed", "narrowed", "shallow",
  ])
  func whatWasNotLookedForIsNotFixed(reason: String) {
    var later = Samples.scenario()
    switch reason {
    case "absent": later.file = "other.yaml"
    case "elsewhere": later.environment = .simulator
    case "error": later.verdict = .error
    case "incomplete": later.verdict = .incomplete
    case "skipped": later.checks[.preserved] = .skipped
    case "renamed": later.secrets = ["other"]
    case "narrowed": later.faultKinds = []
    default: later.explored.depth = 0
    }
    let comparison = compare([failing], [later])
    #expect(comparison.fixed.isEmpty && comparison.unjudged.map(\.case) == ["9f2c41d7"])
  }

  @Test func aFailureThatIsAllowedOrHasAnotherIDRemains() {
    var allowed = Samples.loss()
    allowed.allowed = "for now"
    for (finding, remark) in [
      (allowed, "allowed"), (Samples.loss(case: "00000002"), "was 9f2c41d7"),
    ] {
      let comparison = compare([failing], [Samples.scenario([finding])])
      #expect(comparison.fixed.isEmpty && comparison.new.isEmpty)
      #expect(comparison.remaining.map(\.remark) == [remark])
    }
  }
}
