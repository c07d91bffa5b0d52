import Masking
import Results

extension Plan {
  /// Whether a check can fail in this scenario at all. One that cannot is `skipped`, never `pass`.
  func applies(_ check: Check, injectsFaults: Bool) -> Bool {
    let survivors = secrets.filter(\.mustSurvive)
    switch check {
    case .readable, .secrecy: return !secrets.isEmpty
    case .order, .preserved, .cleanup: return !survivors.isEmpty
    case .recovers: return !survivors.isEmpty && injectsFaults
    case .idempotent, .bystanders, .completes: return true
    case .marker: return scenario.marker != nil
    case .absence: return injectsFaults && survivors.contains { app.reads.contains($0.name) }
    case .writable: return programs[lastStage].contains { !$0.writes.isEmpty }
    case .synced: return secrets.contains(where: \.hasSynchronizableSource)
    case .rollback: return scenario.rollsBack && !survivors.isEmpty
    }
  }
}

extension ScenarioResult {
  /// Sets `checks` from the findings, before `allow` and `reproduces`.
  mutating func tally(applying applies: (Check) -> Bool) {
    let isUnreadable = findings.contains { $0.check == .readable }
    for check in Check.allCases {
      let severities = findings.filter { $0.check == check }.map(\.severity)
      let isSkipped =
        !applies(check) || (isUnreadable && Check.skippedWhenUnreadable.contains(check))
      checks[check] =
        severities.contains(.error)
        ? .fail : !severities.isEmpty ? .warn : isSkipped ? .skipped : .pass
    }
  }

  /// Sets `verdict`. A search that was cut short can fail, but never pass.
  mutating func decide(strict: Bool, isComplete: Bool, at location: Location, mask: Mask) {
    guard reproduces.isEmpty else {
      let missing = reproduces.filter { checks[$0] != .fail && checks[$0] != .warn }
      verdict = !isComplete ? .incomplete : missing.isEmpty ? .pass : .fail
      guard verdict == .fail else { return }
      let names = missing.map(\.rawValue).joined(separator: ", ")
      let message = "the scenario no longer reproduces its bug: \(names) did not fail"
      return problems.append(Problem(mask.hide(message), at: location))
    }
    let fails = findings.contains { $0.allowed == nil && (strict || $0.severity == .error) }
    verdict = fails ? .fail : isComplete ? .pass : .incomplete
  }
}
