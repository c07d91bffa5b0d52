import DeviceModel
import Results

extension Check {
  package static let writable: Check = Check(rawValue: "writable")
}

/// Looks at each launch that saves a new value, and at the launches after a save that succeeded.
/// That includes a sign-in on a fresh install and after a sign-out.
struct WritableCheck: Checker {
  static let check: Check = .writable
  static let wording: CheckWording = CheckWording(
    harm: .loss, outcome: { "is left without the latest value of \($0)" },
    summary: "A new value can be saved after the update, and stays saved",
    meaning: """
      After the update `write` does not take effect, or a fault leaves neither the old nor the new \
      value, or a later launch puts the old value back over a saved new one. Or a user who signs \
      out and in again does not keep the new value, or an extension cannot read it.
      """,
    remedy: "update by primary key, add when nothing matches, and never migrate over a newer value")

  let evidence: Evidence
  private var plan: Plan { evidence.plan }
  private var custody: Custody { evidence.custody }

  var applies: Bool { plan.programsUnderTest.contains { !$0.writes.isEmpty } }

  func looks(at run: Run) -> Bool {
    if signedInSecret(in: run) != nil { return true }
    guard run.isUnderTest, run.isSignedIn else { return false }
    return run.job.action != nil || run.origin.deed?.isAcknowledged == true
  }

  func violations(in run: Run) throws -> [Violation] {
    if let secret = signedInSecret(in: run) {
      return try SignInJudge(evidence: evidence, secret: secret, run: run).violations()
    }
    if let saved = run.origin.deed?.action.secret {
      return try [undoing(ofSaving: plan[saved], in: run)].compactMap(\.self)
    }
    guard let secret = run.job.action.map({ plan[$0.secret] }) else { return [] }
    let outcome = try overwriting(of: secret, in: run) ?? failure(toSave: secret, in: run)
    return try losses(saving: secret, in: run) + [outcome].compactMap(\.self)
  }

  func remarks(on run: Run) -> [Remark] {
    guard run.origin.premise == .freshInstall, let secret = run.job.action?.secret else {
      return []
    }
    return [evidence.protectionChange(of: secret.new, in: run)?.remark].compactMap(\.self)
  }

  /// The secret with which the user signs in, in a story that is about that.
  private func signedInSecret(in run: Run) -> TrackedSecret? {
    if case .signsInAgain(let secret) = run.origin.premise { return plan[secret] }
    guard run.origin.premise == .freshInstall else { return nil }
    return (run.job.action ?? run.origin.deed?.action).map { plan[$0.secret] }
  }

  func looks(at state: State) -> Bool {
    state.deed?.action.isSave == true && state.lastCalls.last?.isAfterActionBegan == true
  }

  func violations(in state: State) throws -> [Violation] {
    guard let powerLoss = PowerLoss(state), let saved = state.deed?.action.secret else { return [] }
    return try custody.secrets(endangeredBy: powerLoss.changes).compactMap { id in
      guard plan[id].mustSurvive,
        try evidence.loses(evidence.values(of: id, in: state), in: powerLoss)
      else { return nil }
      var violation = Violation(
        message(saving: saved, losing: id), about: id.old, after: state,
        evidence.diagnose(powerLoss))
      violation.callNote = "the only durable copy"
      return violation
    }
  }

  /// The moments of the save at which a secret has no value at all.
  private func losses(saving secret: TrackedSecret, in run: Run) throws -> [Violation] {
    var violations: [Violation] = []
    for index in evidence.callsThatMayLose(in: run) where run.calls[index].isAfterActionBegan {
      for id in custody.secrets(endangeredBy: run.calls[index].changes) where plan[id].mustSurvive {
        let values = id == secret.id ? [id.new, id.old] : [id.old]
        guard let loss = try evidence.loss(of: values, at: index, of: run) else { continue }
        let diagnosis = evidence.diagnoseRemoval(of: id, at: index, of: run)
        var violation = Violation(
          message(saving: secret.id, losing: id), about: id.old, after: loss.state, diagnosis)
        violation.callNote = "the only copy"
        violation.isPassing = loss.isPassing
        violations.append(violation)
      }
    }
    return violations
  }

  private func message(saving saved: SecretID, losing lost: SecretID) -> String {
    guard saved == lost else { return "saving \(plan[saved].quoted) loses \(plan[lost].quoted)" }
    return "saving \(plan[saved].quoted) can leave neither the old value nor the new"
  }

  /// A save that worked, and that other work of the same launch then undid.
  private func overwriting(of secret: TrackedSecret, in run: Run) throws -> Violation? {
    guard run.acknowledgesAction, let undoing = evidence.removal(of: secret.id.new, in: run),
      try !custody.isHeld(secret.id.new, in: run.store),
      try custody.isHeld(secret.id.old, in: run.store)
    else { return nil }
    return overwritten(secret, by: undoing, in: run, "the same launch")
  }

  private func failure(toSave secret: TrackedSecret, in run: Run) throws -> Violation? {
    let (old, new) = (secret.id.old, secret.id.new)
    // A save may refuse to race with the launch, but then it must say so.
    let onlyRaced = run.acknowledgesAction && run.job.faults.allSatisfy { $0.kind == .preempt }
    // What an extension can save before the app has migrated is not promised.
    guard run.isUnharmed || onlyRaced, !run.hung, run.program.isApp || run.origin.phase == .running,
      let obstacle = try evidence.obstacle(toReading: new, after: run),
      try run.origin.faultCount == 0 || evidence.recovers([secret.id], from: run.origin)
    else { return nil }
    let failed = run.calls.last {
      $0.isAfterActionBegan && $0.status != .success && $0.call.effect != .reads
    }
    var reason = obstacle.text
    if try evidence.isAtDestination(old, in: run.store), try !custody.isHeld(new, in: run.store) {
      reason = "\(Label.of(secret.to, client: plan.app.client)) still holds the old one"
      if let failed { reason += "; the \(failed.call.operation) gave \(failed.status.code)" }
      if let miss = evidence.nearMiss(of: old, in: run) { reason += "; \(miss.reason)" }
    }
    return Violation(
      "a new value of \(secret.quoted) does not take effect: \(reason)", about: new,
      after: State(after: run), diagnose(obstacle, saving: secret, failed: failed, in: run))
  }

  /// The line is one of the save, even when only the `read` after it shows the failure.
  private func diagnose(
    _ obstacle: Obstacle, saving secret: TrackedSecret, failed: TracedCall?, in run: Run
  ) -> Diagnosis {
    if let failure = run.end.failure {
      return Diagnosis(failure.kind.defect, Blame(run.program, site: failure.site))
    }
    let stored = run.calls.last { call in
      call.isAfterActionBegan && call.changes.contains { secret.to.names($0.slot, $0.new) }
    }
    guard let stored, obstacle.defect.isUnusableValue else {
      let culprit = failed ?? stored ?? evidence.likeliestCall(for: secret.id.new, in: run)
      return Diagnosis(failed?.refusal ?? .saveHasNoEffect, Blame(culprit, or: run.program))
    }
    var diagnosis = Diagnosis(obstacle.defect, Blame(stored))
    diagnosis.thrown = obstacle.thrown
    return diagnosis
  }

  /// What a later launch does to a value that was saved.
  private func undoing(ofSaving secret: TrackedSecret, in run: Run) throws -> Violation? {
    let (old, new) = (secret.id.old, secret.id.new)
    guard !run.hung, try evidence.isAtDestination(new, in: run.origin.store) else { return nil }
    let readsOld = run.program.isApp && run.end.reads[secret.name] == .value(secret.value)
    // A faulted launch may leave the value anywhere, since `recovers` judges the launch after it.
    let isUndone =
      run.isUnharmed
      ? try readsOld || !evidence.isAtDestination(new, in: run.store)
      : try !custody.isHeld(new, in: run.store)
    guard isUndone else { return nil }
    let culprit = evidence.removal(of: new, in: run) ?? evidence.likeliestCall(for: new, in: run)
    if try readsOld || evidence.isAtDestination(old, in: run.store) {
      return overwritten(secret, by: culprit, in: run, "the next launch")
    }
    return Violation(
      "the next launch discards a saved new value of \(secret.quoted)", about: new,
      after: State(after: run), Diagnosis(.overwritesNewer, Blame(culprit, or: run.program)))
  }

  private func overwritten(
    _ secret: TrackedSecret, by call: TracedCall?, in run: Run, _ launch: String
  ) -> Violation {
    var violation = Violation(
      "\(launch) puts the old value of \(secret.quoted) back over a saved new one",
      about: secret.id.new, after: State(after: run),
      Diagnosis(.overwritesNewer, Blame(call, or: run.program)))
    violation.callNote = "overwrites the save"
    return violation
  }
}
