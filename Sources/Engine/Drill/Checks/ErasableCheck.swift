import DeviceModel
import Results

extension Check {
  package static let erasable: Check = Check(rawValue: "erasable")
}

/// Looks at each sign-out, and at the launches, extensions and reinstall that follow one.
struct ErasableCheck: Checker {
  static let check: Check = .erasable
  static let wording: CheckWording = CheckWording(
    harm: .exposure, outcome: { "still has \($0) after signing out" },
    summary: "A secret that the user has erased stays erased",
    meaning: """
      After `erase` succeeds, a copy of the secret remains, or a later launch, an extension or a \
      reinstall offers it again. Or `erase` fails with no fault. It is a warning if it takes a fault.
      """,
    remedy: "on sign-out remove every copy, the old ones first, and throw if a removal fails")

  let evidence: Evidence
  private var plan: Plan { evidence.plan }

  var applies: Bool { plan.programsUnderTest.contains { !$0.erases.isEmpty } }

  func looks(at run: Run) -> Bool {
    if case .signsInAgain = run.origin.premise { return false }
    return !run.isSignedIn && !run.hung && isPromised(in: run)
  }

  func violations(in run: Run) throws -> [Violation] {
    guard let action = run.job.action ?? run.origin.deed?.action,
      let problem = try problem(with: plan[action.secret], after: run)
    else { return [] }
    let end = State(after: run)
    let culprit =
      end.lastCall { $0.isAfterActionBegan && $0.call.effect == .writes }
      ?? end.lastCall(where: \.isAfterActionBegan)
    var diagnosis = Diagnosis(.signOutLeavesCopy, Blame(culprit, or: run.program))
    let refused = end.lastCall {
      $0.isAfterActionBegan && $0.call.effect == .writes && $0.refusal != nil
    }
    if run.job.faultCount == 0, let refused, let defect = refused.refusal {
      diagnosis = Diagnosis(defect, Blame(refused))
    }
    let violation = Violation(
      problem, about: action.secret.old, after: end, diagnosis,
      severity: run.job.faultCount == 0 ? .error : .warning)
    return [violation]
  }

  /// An extension's own failure to sign out before the app has migrated is nobody's fault.
  private func isPromised(in run: Run) -> Bool {
    run.job.action == nil || run.acknowledgesAction
      || (run.job.faultCount == 0 && run.program.isApp)
  }

  private func problem(with secret: TrackedSecret, after run: Run) throws -> String? {
    guard run.job.action != nil else {
      guard try evidence.isOffered(secret.id.old, after: run) else { return nil }
      let who = run.program.isApp ? "the next launch" : run.program.title
      return "\(secret.quoted) has been erased, but \(who) offers it again"
    }
    let copies = try evidence.reachableCopies(of: secret.id.old, in: run.store)
    guard !copies.isEmpty else { return nil }
    let places = plan.list(copies, in: run.store)
    guard run.acknowledgesAction else {
      return "`erase` fails, and leaves \(secret.quoted) at \(places)"
    }
    return "after `erase`, a copy of \(secret.quoted) remains at \(places)"
  }
}
