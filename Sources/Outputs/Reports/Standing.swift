import Results

/// What a finding means for the gate, once `allow`, `reproduces` and `--strict` are applied.
package enum Standing: String, CaseIterable, Comparable, Sendable {
  case error
  case warning
  case allowed
  case reproduced

  /// In the order in which a report shows them.
  package static func < (left: Standing, right: Standing) -> Bool {
    allCases.prefix { $0 != right }.contains(left)
  }

  init(_ finding: Finding, strict: Bool) {
    let fails = finding.severity == .error || strict
    self = finding.allowed != nil ? .allowed : fails ? .error : .warning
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
