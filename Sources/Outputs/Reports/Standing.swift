import Results

/// What a finding means for the gate, once `allow`, `reproduces` and `--strict` are applied.
/// Reports show the cases in this order.
package enum Standing: String, OrderedByCase, Sendable {
  case error
  case warning
  case known
  case allowed
  case reproduced

  init(_ finding: Finding, strict: Bool) {
    if finding.allowed != nil {
      self = .allowed
    } else if finding.knownIn != nil {
      self = .known
    } else {
      self = finding.severity == .error || strict ? .error : .warning
    }
  }
}

extension ScenarioResult {
  package func standing(of finding: Finding, strict: Bool) -> Standing {
    // A known bug seldom fails one check alone; the others do not fail a scenario that passed.
    let isKnownBug = reproduces.contains(finding.check) || (!reproduces.isEmpty && verdict == .pass)
    return isKnownBug && finding.allowed == nil ? .reproduced : Standing(finding, strict: strict)
  }

  func findings(_ standing: Standing, strict: Bool) -> [Finding] {
    findings.filter { self.standing(of: $0, strict: strict) == standing }
  }
}
