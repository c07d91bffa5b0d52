import Masking
import Results

/// Has each thing said once: where scenarios share their code, as when one loop moves many secrets,
/// and where a function makes the same mistake for each of its secrets in turn.
package struct Repetitions {
  /// Findings that have one of these in common are one thing to fix.
  private enum Mistake: Hashable {
    case line(Location, Check, Finding.Severity)
    case habit(file: MaskedText, function: MaskedText, defect: String?, Finding.Severity)
    /// A line that the update has rewritten, and that does harm with no fault.
    case change(Location, Finding.Severity)

    static func all(of finding: Finding) -> [Mistake] {
      let (location, severity) = (finding.location, finding.severity)
      var mistakes = [Mistake.line(location, finding.check, severity)]
      if let function = location.function {
        mistakes.append(
          .habit(file: location.file, function: function, defect: finding.defect, severity))
      }
      if finding.previousLine != nil, finding.faults.isEmpty, finding.setup.isEmpty {
        mistakes.append(.change(location, severity))
      }
      return mistakes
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
      // An error must not end up under an entry that is only a warning.
      let alike = result.findings.filter {
        $0.cause == leader.cause && $0.severity == leader.severity
      }
      let mistakes = ([leader] + alike).flatMap(Mistake.all)
      let cause = mistakes.compactMap { causes[$0] }.first ?? leader.case
      for mistake in mistakes { causes[mistake] = cause }
      firstCauses[leader.cause] = cause
    }
    for (index, finding) in result.findings.enumerated() {
      result.findings[index].cause = firstCauses[finding.cause] ?? finding.cause
    }
  }
}
