import Masking
import Results

/// Has each thing said once: where scenarios share their code, as when one loop moves many secrets,
/// and where a function makes the same mistake for each of its secrets in turn.
package struct Repetitions {
  private struct Mistake: Hashable {
    private let file: MaskedText
    private let function: MaskedText?
    /// Only for code that is in no function.
    private let line: Int?
    private let defect: String?
    private let severity: Finding.Severity

    init(_ finding: Finding) {
      file = finding.location.file
      function = finding.location.function
      line = function == nil ? finding.location.line : nil
      defect = finding.defect
      severity = finding.severity
    }
  }

  private var causes: [Mistake: String] = [:]
  private var notes: Set<Problem> = []
  private var skipped: Set<SkippedCall> = []

  package init() {}

  /// Drops the remarks that an earlier result had, and gives each cause the id that it had first.
  package mutating func fold(in result: inout ScenarioResult) {
    result.notes.removeAll { !notes.insert($0).inserted }
    result.skipped?.removeAll { !skipped.insert($0).inserted }
    let leaders = result.findings.filter { $0.cause == $0.case }
    var firstCauses: [String?: String] = [:]
    for leader in leaders.sorted(by: { $0.rank ?? 0 < $1.rank ?? 0 }) {
      let cause = causes[Mistake(leader)] ?? leader.case
      causes[Mistake(leader)] = cause
      firstCauses[leader.cause] = cause
    }
    for (index, finding) in result.findings.enumerated() {
      result.findings[index].cause = firstCauses[finding.cause] ?? finding.cause
    }
  }
}
