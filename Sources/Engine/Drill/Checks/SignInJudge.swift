import DeviceModel
import Scenarios

/// The part of `writable` that judges a sign-in from nothing, and the launches that follow it.
struct SignInJudge {
  let evidence: Evidence
  let secret: TrackedSecret
  let run: Run

  func violations() throws -> [Violation] {
    guard run.program.isApp else { return try [failureOfExtension()].compactMap(\.self) }
    if let obstacle = try evidence.obstacle(toReading: secret.id.new, after: run) {
      return [run.job.action == nil ? loss(obstacle) : failureToSave(obstacle)]
    }
    return [evidence.protectionChange(of: secret.id.new, in: run)?.lockout].compactMap(\.self)
  }

  private func failureToSave(_ obstacle: Obstacle) -> Violation {
    let failed = run.calls.last {
      $0.isAfterActionBegan && $0.storesSomething && $0.status != .success
    }
    let culprit = failed ?? evidence.likeliestCall(for: secret.id.new, in: run)
    return Violation(
      "after a sign-out, a new value of \(secret.quoted) does not take effect: \(obstacle.text)",
      about: secret.id.new, after: State(after: run),
      Diagnosis(failed?.refusal ?? .saveHasNoEffect, Blame(culprit, or: run.program)))
  }

  private func loss(_ obstacle: Obstacle) -> Violation {
    let value = secret.id.new
    let removal = evidence.removal(of: value, in: run)
    var message = "a later launch cannot read a new sign-in's \(secret.quoted): \(obstacle.text)"
    if removal != nil { message = "a later launch discards a new sign-in's \(secret.quoted)" }
    var blame = Blame(removal ?? evidence.likeliestCall(for: value, in: run), or: run.program)
    var defect = removal == nil ? obstacle.defect : .overwritesNewer
    if let failure = run.end.failure, removal == nil {
      blame = Blame(run.program, site: failure.site)
    }
    if let record = erasedRecord(before: removal) {
      let place = Label.of(record.slot, record.old, client: run.program.client)
      message += "; the sign-out removed \(place), so the launch does its work again"
      defect = .signOutErasesMarker
    }
    var violation = Violation(
      message, about: value, after: State(after: run), Diagnosis(defect, blame))
    violation.callNote = removal == nil ? nil : "the only copy"
    return violation
  }

  /// What the sign-out removed besides the secret, if this launch then looked for it in vain.
  private func erasedRecord(before removal: TracedCall?) -> Change? {
    let misses = run.calls.prefix { $0 !== removal }.filter { $0.status == .itemNotFound }
    let calls = run.origin.history.flatMap(\.lastCalls).filter(\.isAfterActionBegan)
    return calls.flatMap(\.changes).first { change in
      guard change.new == nil, change.old != nil, !evidence.plan.declares(change.slot, change.old)
      else { return false }
      var store = Store()
      store[change.slot] = change.old
      let address = Address(observed: change.slot, in: store)
      return misses.contains { address.isNamed(by: $0.call, of: $0.program.client) }
    }
  }

  /// An extension that cannot read the old value either has failed `readable`.
  private func failureOfExtension() throws -> Violation? {
    guard run.program.reads.contains(secret.name),
      let obstacle = evidence.misreading(of: secret.id.new, in: run),
      try evidence.readsAfterUpdate(secret, in: run.program)
    else { return nil }
    return Violation(
      "once the app has saved \(secret.quoted) anew, \(run.program.title) cannot read it: "
        + obstacle.text, about: secret.id.new, after: State(after: run),
      evidence.diagnose(obstacle, toReading: secret.id.new, after: run))
  }
}
