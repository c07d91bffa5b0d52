import Masking
import Results
import Scenarios

/// The one way from findings to a verdict, for the model and the simulator alike.
package struct Ruling {
  private let scenario: Scenario
  private let isStrict: Bool
  private let mask: Mask

  package init(scenario: Scenario, isStrict: Bool, mask: Mask) {
    self.scenario = scenario
    self.isStrict = isStrict
    self.mask = mask
  }

  /// Whether a finding fails the gate, once `allow`, `warn` and `reproduces` are applied.
  package func failsGate(_ check: Check, severity: Finding.Severity, isAllowed: Bool) -> Bool {
    let isError = severity == .error && !scenario.warnings.contains(check)
    return scenario.reproduces.isEmpty && !isAllowed && (isError || isStrict)
  }

  /// Sets the severities, `checks` and `verdict` of a result whose findings are in.
  ///
  /// - Parameters:
  ///   - judged: The checks that looked at anything. The others are `skipped`, never `pass`.
  ///   - unfinished: The verdict for a run that ended early, unless it has failed by then.
  package func conclude(_ result: inout ScenarioResult, judged: Set<Check>, unfinished: Verdict?) {
    for index in result.findings.indices
    where scenario.warnings.contains(result.findings[index].check) {
      result.findings[index].severity = .warning
    }
    for check in Check.allCases {
      result.checks[check] = status(of: check, given: result.findings, judged: judged)
    }
    result.reproduces = scenario.reproduces
    let fails = result.findings.contains {
      failsGate($0.check, severity: $0.severity, isAllowed: $0.allowed != nil)
    }
    result.verdict = fails ? .fail : unfinished ?? .pass

    let missing = scenario.reproduces.filter { check in
      !result.findings.contains { $0.check == check }
    }
    guard result.verdict == .pass, !missing.isEmpty else { return }
    result.verdict = .fail
    let names = missing.map(\.rawValue).joined(separator: ", ")
    let message = "the scenario no longer reproduces its bug: \(names) did not fail"
    result.problems.append(Problem(mask.hide(message), at: Location(scenario.position, mask: mask)))
  }

  private func status(of check: Check, given findings: [Finding], judged: Set<Check>) -> CheckStatus
  {
    let severities = findings.filter { $0.check == check }.map(\.severity)
    if severities.contains(.error) { return .fail }
    if !severities.isEmpty { return .warn }
    return judged.contains(check) ? .pass : .skipped
  }
}
