import Basics
import Masking
import Results
import ScenarioFile

extension AppVerdict {
  /// Allows what the waivers cover, and gives the position of each that covers something.
  mutating func apply(_ waivers: [Waiver], isStrict: Bool) -> Set<SourcePosition> {
    let named = waivers.flatMap { waiver in
      findings.filter(waiver.names).map { (waiver: waiver, finding: $0) }
    }
    excuseFindings(isStrict: isStrict) { finding in
      let own = waivers.first { $0.names(finding) }
      let waiver = own ?? named.first { finding.follows(from: $0.finding) }?.waiver
      finding.allowed = waiver.map { Mask(secrets: []).hide($0.reason) }
    }
    return waiveUnjudged(waivers).union(named.map(\.waiver.position))
  }

  /// Gives the position of each waiver that covers an entry of the ledger.
  mutating func waiveUnjudged(_ waivers: [Waiver]) -> Set<SourcePosition> {
    var used: Set<SourcePosition> = []
    ledger.excuse(as: .allowed) { entry in
      let naming = waivers.filter { $0.names(entry.record) }
      used.formUnion(naming.map(\.position))
      return naming.first?.reason
    }
    return used
  }

  /// Gives each finding that fails the gate the waiver that would cover it.
  mutating func adviseOnFailures(isStrict: Bool) {
    amendFindings(isStrict: isStrict) { finding in
      guard !finding.isExcused, isStrict || finding.severity == .error else { return }
      finding.waiver = Mask(secrets: []).hide(Waiver.entry(for: finding))
    }
  }
}

extension Finding {
  /// Whether to accept `other` is to accept this too.
  ///
  /// A report also folds like mistakes at several lines into one cause. To give up one secret there
  /// is not to give up the next, and to accept a warning is not to accept a loss.
  fileprivate func follows(from other: Finding) -> Bool {
    guard (cause ?? self.case) == (other.cause ?? other.case) else { return false }
    guard severity == .warning || other.severity == .error else { return false }
    return secret == nil || secret == other.secret || location == other.location
  }
}
