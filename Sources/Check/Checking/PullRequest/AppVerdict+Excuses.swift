import Masking
import Results

// What waivers and `--since` have in common: a finding stays in the report, and fails no gate.
extension AppVerdict {
  var findings: [Finding] { results.flatMap(\.findings) + ledger.findings }

  var hasAnythingToExcuse: Bool {
    findings.contains { !$0.isExcused }
      || ledger.entries.contains { $0.record.status == .notJudged }
  }

  /// `excuse` marks the findings that are not to fail. What they stood in front of then shows.
  mutating func excuseFindings(isStrict: Bool, _ excuse: (inout Finding) -> Void) {
    amendFindings(isStrict: isStrict, excuse)
    separateCauses(isStrict: isStrict)
    reopenUnfinished()
  }

  /// A report shows a cause by its first finding, so one that is excused must lead none that is not.
  private mutating func separateCauses(isStrict: Bool) {
    let all = findings
    let leading = Set(all.filter { $0.cause == $0.case && !$0.isExcused }.map(\.case))
    let orphans = all.filter { !$0.isExcused && $0.cause.map(leading.contains) == false }
    let worstFirst = orphans.filter { $0.severity == .error } + orphans
    let heirs = Dictionary(worstFirst.map { ($0.cause, $0.case) }) { first, _ in first }
    amendFindings(isStrict: isStrict) { finding in
      if !finding.isExcused { finding.cause = heirs[finding.cause] ?? finding.cause }
    }
  }

  /// A failure settles its secret even where a story was not followed to its end. An excused one does not.
  private mutating func reopenUnfinished() {
    let all = drilled.map(\.judgement.result)
    let failing = Set(all.filter { $0.verdict == .fail }.flatMap { $0.secrets ?? [] })
    for story in drilled {
      guard let problem = story.judgement.result.unfinished else { continue }
      let secrets = story.story.secrets.map { Mask(secrets: []).hide($0.name) }
      for secret in secrets where !failing.contains(secret) { ledger.reopen(secret, for: problem) }
    }
  }
}

extension Finding {
  var isExcused: Bool { allowed != nil || knownIn != nil }
}

extension ScenarioResult {
  /// Why its search did not come to an end, if it did not.
  fileprivate var unfinished: Problem? {
    let hasVerdict = verdict == .pass || verdict == .fail
    return problems.first ?? (hasVerdict ? nil : Problem("its search was cut short"))
  }
}
