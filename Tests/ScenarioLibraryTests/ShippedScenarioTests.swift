import Foundation
import Gate
import Results
import Testing

/// One at a time, because some compile Swift.
@Suite(.serialized)
struct ShippedScenarioTests {
  private let gate: Gate = Gate(
    options: RunOptions(), environment: ProcessInfo.processInfo.environment)

  private func expectClean(_ result: ScenarioResult) {
    #expect(result.verdict == .pass, "\(result.problems)")
    #expect(result.reproduces.isEmpty)
    // No warning, and nothing under `allow`.
    #expect(result.findings.map(\.message) == [])
  }

  @Test(arguments: Library.recipes)
  func aRecipeHasNoFinding(name: String) {
    expectClean(gate.judge(Library.path("recipes", name)))
  }

  @Test(arguments: Library.bugs)
  func aFieldBugFailsChecksThatItsFixPasses(name: String) {
    let bug = gate.judge(Library.path("field", name))
    #expect(bug.verdict == .pass, "\(bug.problems)")
    #expect(!bug.reproduces.isEmpty)
    let fix = gate.judge(Library.path("field", name + "-fixed"))
    expectClean(fix)
    // Not merely skipped.
    #expect(bug.reproduces.allSatisfy { fix.checks[$0] == .pass })
  }

  @Test func everyFieldBugHasATwinALinkAndARowInTheGuide() throws {
    #expect(Library.bugs.count >= 27 && Library.recipes.count >= 9)
    #expect(Set(Library.names(in: "field")) == Set(Library.bugs.flatMap { [$0, $0 + "-fixed"] }))
    let guide = try String(
      contentsOfFile: Library.checkout + "/docs/field-bugs.md", encoding: .utf8)
    for name in Library.bugs {
      let text = try String(contentsOfFile: Library.path("field", name), encoding: .utf8)
      let link = try #require(text.firstMatch(of: /# Report: (https:\S+)/)?.1, "\(name)")
      let row = guide.split(separator: "\n").first { $0.hasPrefix("| [\(name)]") }
      #expect(row?.contains(link) == true, "\(name)")
    }
  }
}
