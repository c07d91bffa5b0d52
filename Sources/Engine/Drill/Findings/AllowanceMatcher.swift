import Results
import Scenarios

/// Matches findings to a scenario's `allow` entries.
struct AllowanceMatcher {
  /// Why a search of its own ended early, if one did.
  private(set) var cutShort: (any Error)?

  private let entries: [Allowance]
  private let searchWithout: (Set<FaultKind>) throws -> Examination
  private var foundWithout: [Set<FaultKind>: [GroupedViolation]] = [:]
  private var used: Set<Int> = []

  init(_ entries: [Allowance], searchWithout: @escaping (Set<FaultKind>) throws -> Examination) {
    self.entries = entries
    self.searchWithout = searchWithout
  }

  var unused: [Allowance] { entries.indices.filter { !used.contains($0) }.map { entries[$0] } }

  /// A finding is allowed for a kind of fault only if it cannot happen without that kind.
  /// If it can, that other run is the one to show.
  mutating func match(_ group: GroupedViolation) throws -> (GroupedViolation, Allowance?) {
    let matching = entries.indices.filter { entries[$0].concerns(group.violation) }
    guard let first = matching.first else { return (group, nil) }
    let kinds = matching.compactMap { entries[$0].fault }
    if kinds.count == matching.count,
      let other = try groups(without: Set(kinds)).first(where: { $0.key == group.key })
    {
      return (other, nil)
    }
    used.formUnion(matching)
    return (group, entries[first])
  }

  private mutating func groups(without kinds: Set<FaultKind>) throws -> [GroupedViolation] {
    if let known = foundWithout[kinds] { return known }
    let examination = try searchWithout(kinds)
    cutShort = cutShort ?? examination.cutShort
    let groups = GroupedViolation.groups(in: examination.log)
    foundWithout[kinds] = groups
    return groups
  }
}

extension Allowance {
  /// Whether it matches apart from `fault`, which takes a search of its own to settle.
  fileprivate func concerns(_ violation: Violation) -> Bool {
    check == violation.check && (secret == nil || secret == violation.secretName)
      && (build == nil || build == violation.blame.program.releaseID)
  }
}
