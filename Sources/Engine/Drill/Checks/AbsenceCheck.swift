import Results
import Scenarios

extension Check {
  package static let absence: Check = Check(rawValue: "absence")
}

/// Looks at what the app's `read` says in each faulted launch.
struct AbsenceCheck: Checker {
  static let check: Check = .absence
  static let wording: CheckWording = CheckWording(
    harm: .lockout, outcome: { "is signed out as though \($0) were gone" },
    summary: "A failed read is not reported as an empty store",
    meaning: """
      In a faulted launch `read` says that nothing is stored for a secret that is stored, so the \
      app would sign the user out. Throwing is fine. This is a warning.
      """,
    remedy:
      "report no secret only for errSecItemNotFound on an unlocked device, and otherwise throw"
  )

  let evidence: Evidence
  private var app: Runnable { evidence.plan.app }

  var applies: Bool { evidence.survivors.contains(where: canBeAbsent) }

  func looks(at run: Run) -> Bool {
    run.isUnderTest && !run.isUnharmed && !run.hung && run.job.action == nil
      && run.origin.deed == nil && !run.job.faults.contains { $0.kind == .garble }
  }

  /// An extension that runs ahead of the migration may find nothing without any fault.
  func violations(in run: Run) throws -> [Violation] {
    guard let end = run.ends.first(where: { $0.program === app })?.end else { return [] }
    return try evidence.readableSurvivors(in: run.origin).compactMap { secret in
      guard canBeAbsent(secret), end.reads[secret.name] == .nothing,
        try evidence.custody.isHeld(secret.id.old, in: run.store)
      else { return nil }
      let failed = run.calls.filter { $0.status != .success && $0.program === app }
      let own = failed.filter { evidence.concerns($0, secret.id) }
      // A later look in the new place may rightly find nothing.
      let culprit = own.last(where: \.isFailedRead) ?? own.last ?? failed.last
      return Violation(
        "`read` says that \(secret.quoted) is not stored, although it is", about: secret.id.old,
        after: State(after: run), Diagnosis(.errorAsAbsent, Blame(culprit, or: app)),
        severity: .warning)
    }
  }

  /// To refuse a value is not to say that none is stored.
  private func canBeAbsent(_ secret: TrackedSecret) -> Bool {
    app.reads.contains(secret.name) && !app.onlyAccepts(secret)
  }
}
