import Drill
import Results

/// One thing to fix: the worst of the findings that share a cause, and the rest by name.
struct CauseEntry {
  let finding: Finding
  let standing: Standing
  let others: [Finding]

  /// Such as "fails order; affects 'refresh'; shows at Store.swift:40". Nil for a lone finding.
  var also: String? {
    func distinct(_ names: [String], besides own: String?) -> [String] {
      var seen: Set<String?> = [own]
      return names.filter { seen.insert($0).inserted }
    }
    let checks = distinct(others.map(\.check.rawValue), besides: finding.check.rawValue)
    let secrets = distinct(others.compactMap(\.secret?.harmless), besides: finding.secret?.harmless)
    let lines = distinct(others.map(\.location.label), besides: finding.location.label)
    let parts = [("fails", checks), ("affects", secrets.map { "'\($0)'" }), ("shows at", lines)]
      .filter { !$1.isEmpty }.map { "\($0) \($1.joined(separator: ", "))" }
    return parts.isEmpty ? nil : parts.joined(separator: "; ")
  }
}

extension RunReport {
  /// One entry for each cause that a scenario is the first to show: first those that fail the gate,
  /// and among them the worst.
  func entries(of scenario: ScenarioResult) -> [CauseEntry] {
    let repeats = scenario.repeats
    let ranked = scenario.findings.enumerated().filter { !repeats.contains($1) }
      .map { position, finding in
        (
          finding: finding, standing: scenario.standing(of: finding, strict: strict),
          rank: finding.rank ?? position
        )
      }.sorted { ($0.standing, $0.rank) < ($1.standing, $1.rank) }
    guard !ranked.isEmpty else { return [] }
    let later = scenarios.flatMap(\.repeats)
    // A finding from the simulator or from an older archive has no cause but itself.
    let byCause = Dictionary(grouping: ranked.indices) { ranked[$0].finding.cause ?? "\($0)" }
    return byCause.values.sorted { $0[0] < $1[0] }.map { members in
      let worst = ranked[members[0]]
      return CauseEntry(
        finding: worst.finding, standing: worst.standing,
        others: members.dropFirst().map { ranked[$0].finding }
          + later.filter { $0.cause == worst.finding.cause })
    }
  }
}

extension ScenarioResult {
  /// The findings whose cause is that of a finding in another scenario.
  var repeats: [Finding] {
    let own = Set(findings.map(\.case))
    return findings.filter { $0.cause.map(own.contains) == false }
  }

  /// What stands in the place of their entries.
  var repeatsSummary: String? {
    let lines = Set(repeats.map(\.location.label)).sorted().joined(separator: ", ")
    return lines.isEmpty ? nil : "as reported above, at " + lines
  }
}
