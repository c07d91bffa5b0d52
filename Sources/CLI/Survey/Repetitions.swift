import Results

/// Has each thing said once where scenarios share their code, as when one loop moves many secrets.
package struct Repetitions {
  private struct Mistake: Hashable {
    let location: Location
    let defect: String?
    let severity: Finding.Severity
  }

  private var causes: [Mistake: String] = [:]
  private var notes: Set<Problem> = []
  private var skipped: Set<SkippedCall> = []

  package init() {}

  /// Drops the remarks that an earlier result had, and gives its causes the ids that they had there.
  package mutating func fold(in result: inout ScenarioResult) {
    result.notes.removeAll { !notes.insert($0).inserted }
    result.skipped?.removeAll { !skipped.insert($0).inserted }
    var earlier: [String?: String] = [:]
    let leaders = result.findings.filter { $0.cause == $0.case }
    let mistakes = leaders.map {
      Mistake(location: $0.location, defect: $0.defect, severity: $0.severity)
    }
    for (leader, mistake) in zip(leaders, mistakes) { earlier[leader.cause] = causes[mistake] }
    causes.merge(zip(mistakes, leaders.map(\.case))) { first, _ in first }
    for (index, finding) in result.findings.enumerated() {
      result.findings[index].cause = earlier[finding.cause] ?? finding.cause
    }
  }
}
