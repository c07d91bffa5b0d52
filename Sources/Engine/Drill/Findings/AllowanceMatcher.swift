import Results
import Scenarios

/// Matches what a search found to a scenario's `allow` entries.
struct AllowanceMatcher {
  /// Why a search of its own ended early, if one did.
  private(set) var cutShort: SearchCutShort?

  private let plan: Plan
  private let searchWithout: (Set<FaultKind>) throws -> Examination
  private var foundWithout: [Set<FaultKind>: [Witness]] = [:]
  private var used: Set<Int> = []
  private var entries: [Allowance] { plan.scenario.allowances }

  init(plan: Plan, searchWithout: @escaping (Set<FaultKind>) throws -> Examination) {
    self.plan = plan
    self.searchWithout = searchWithout
  }

  var unused: [Allowance] { entries.indices.filter { !used.contains($0) }.map { entries[$0] } }

  /// A finding is allowed for a kind of fault only if it cannot happen without that kind.
  /// If it can, that other run is the one to show.
  mutating func match(_ witnesses: [Witness]) throws -> [(Witness, Allowance?)] {
    var matches: [(Witness, Allowance?)] = []
    for witness in witnesses {
      let matching = indices(covering: witness)
      let kinds = matching.compactMap { entries[$0].fault }
      guard !matching.isEmpty, kinds.count == matching.count else {
        used.formUnion(matching)
        matches.append((witness, matching.first.map { entries[$0] }))
        continue
      }
      let others = try self.witnesses(without: Set(kinds))
      if let other = others.first(where: { $0.key == witness.key }) {
        matches.append((other, nil))
      } else {
        used.formUnion(matching)
        matches.append((witness, entries[matching[0]]))
      }
      // Where stories merge, the allowed one may have hidden another that blames another line.
      for other in others
      where indices(covering: other) == matching
        && !witnesses.contains(where: { $0.key == other.key })
        && !matches.contains(where: { $0.0.key == other.key })
      {
        matches.append((other, nil))
      }
    }
    return matches
  }

  private func indices(covering witness: Witness) -> [Int] {
    let secret = witness.key.secret.map { plan[$0].name }
    let build = plan.scenario.builds[witness.key.stage].id
    return entries.indices.filter {
      entries[$0].concerns(witness.check, secret: secret, build: build)
    }
  }

  private mutating func witnesses(without kinds: Set<FaultKind>) throws -> [Witness] {
    if let known = foundWithout[kinds] { return known }
    let examination = try searchWithout(kinds)
    cutShort = cutShort ?? examination.cutShort
    let witnesses = examination.log.witnesses
    foundWithout[kinds] = witnesses
    return witnesses
  }
}
