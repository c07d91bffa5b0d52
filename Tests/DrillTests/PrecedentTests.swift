import Drill
import Results
import Scenarios
import Testing

struct PrecedentTests {
  private let lossy =
    "{ read: token.from }, { delete: token.from }, { add: token.to, value: $value }"
  /// Before the first unlock the flag reads as absent, and the launch wipes the token.
  private let wiping = """
    secrets: { token: { from: { service: s, account: token } } }
    faults: [before-first-unlock]
    start: unknown
    builds:
      - { id: "1", steps: [{ add: token.from, value: $token }, { add: { defaults: ran }, value: x }] }
      - { id: "2", steps: [{ read: { defaults: ran }, catch: { notFound: [{ delete: token.from }] } }] }
    """

  private func judge(_ yaml: String, old isOld: @escaping (Finding) -> Bool) throws
    -> ScenarioResult
  {
    var drill = Drill()
    drill.precedent = { isOld($0) ? "1.0" : nil }
    return try drill.judge(scenario(yaml))
  }

  @Test func anOldFindingIsAWarningAndRanksBelowANewOne() throws {
    let result = try judge(update(steps: lossy)) { $0.check == .preserved }
    let (old, new) = try (#require(result.finding(.preserved)), #require(result.finding(.order)))
    #expect(old.alreadyIn == "1.0" && old.severity == .warning && new.alreadyIn == nil)
    #expect(result.checks[.preserved] == .warn && result.verdict == .fail)
    #expect(new.rank == 1 && old.cause == new.case)
    #expect(try judge(update(steps: lossy)) { _ in true }.verdict == .pass)
  }

  @Test func oneThatRestsOnAnAssumptionIsOnlyALineOfANote() throws {
    #expect(try judge(wiping) { _ in false }.verdict == .incomplete)
    let result = try judge(wiping) { _ in true }
    #expect(result.verdict == .pass && result.findings.isEmpty && result.problems.isEmpty)
    #expect(result.checks[.preserved] == .pass)
    #expect(
      result.notes.count { $0.message.text.contains("'token' is lost [preserved], in 1.0") } == 1)
  }
}
