import DeviceModel
import Results

extension Judge {
  /// `writable`, for a launch that ends by saving a new value.
  func checkWritable(_ run: Run) throws {
    guard let (old, new) = values(writtenBy: run) else { return }
    try checkOneValueRemains(old: old, new: new, in: run)
    let origin = run.job.origin
    if run.job.faultCount == 0 { noteClearCopies(of: new, savedBy: run) }
    // What an extension can save before the app has migrated is not promised.
    let isPromised = run.job.program === plan.app || origin.streak > 0
    if run.isUnharmed, isPromised,
      try origin.faultCount == 0
        || (!stranded.contains(origin.store) && custody.isHeld(old, in: origin.store)),
      let obstacle = try obstacle(toReading: new, after: run)
    {
      let failed = run.calls.last {
        $0.isAfterWriteBegan && $0.status != .success && $0.call.operation != "read"
      }
      var reason = obstacle
      if try isAtDestination(old, in: run.store), try !custody.isHeld(new, in: run.store) {
        reason =
          "\(Label.of(plan.secrets[old].to, client: plan.app.client)) still holds the old one"
        if let failed { reason += "; the \(failed.call.operation) gave \(failed.status.code)" }
        if let miss = nearMiss(of: old, in: run) { reason += "; \(miss.reason)" }
      }
      return report(
        .writable, new, "a new value of \(name(old)) does not take effect: \(reason)",
        after: State(after: run), blame: failed.map(Blame.init) ?? blame(for: new, in: run))
    }
    try checkSavedValueStays(old: old, new: new, in: State(after: run), after: run)
  }

  func checkWritable(_ state: State, afterPowerLossAt point: Int, of run: Run) throws {
    guard let (old, new) = values(writtenBy: run), run.calls[point - 1].isAfterWriteBegan else {
      return
    }
    if plan.secrets[old].mustSurvive, try !holdsEither(old, new, in: state.store),
      try holdsEither(old, new, in: run.store(before: point))
    {
      reportPowerLoss(.writable, old, leavesNeither(old), state, at: point, of: run)
    }
    guard point == run.calls.count else { return }
    try checkSavedValueStays(old: old, new: new, in: state, after: run)
  }

  /// The indices under which the replaced value and the saved one are tracked.
  private func values(writtenBy run: Run) -> (old: Int, new: Int)? {
    plan.secrets.firstIndex { $0.name == run.job.write?.secret }
      .map { ($0, plan.secrets.count + $0) }
  }

  private func checkSavedValueStays(old: Int, new: Int, in state: State, after run: Run) throws {
    guard !run.end.writeFailed, run.end.failure == nil, try isAtDestination(new, in: state.store),
      relaunchedAfterWrite.insert(state.store).inserted
    else { return }
    for next in try plan.programs[plan.lastStage].flatMap({ try launch($0, from: state) }) {
      // A saved value can send the migration down a path that no other launch takes.
      try checkPreserved(next, of: survivors.filter { $0 != old })
      for index in next.calls.indices { checkSideEffects(at: index, of: next) }
      checkEnds(of: next)
      let read = next.job.program === plan.app ? next.end.reads[plan.secrets[old].name] : nil
      let isOldBack =
        try read == .value(plan.secrets[old].value)
        || (!isAtDestination(new, in: next.store) && isAtDestination(old, in: next.store))
      guard try isOldBack || !isAtDestination(new, in: next.store) else { continue }
      let message =
        isOldBack
        ? "the next launch puts the old value of \(name(old)) back over a saved new one"
        : "the next launch discards a saved new value of \(name(old))"
      report(.writable, new, message, after: State(after: next), blame: blame(for: new, in: next)) {
        $0.help = "when the new place already has a value, keep it: it may be newer than the old"
      }
    }
  }

  private func checkOneValueRemains(old: Int, new: Int, in run: Run) throws {
    for index in callsThatMayLose(in: run) {
      let call = run.calls[index]
      guard call.isAfterWriteBegan, !call.outcome.changes.isEmpty else { continue }
      let (before, after) = (call.before.device.store, call.after.device.store)
      for other in try custody.lost(survivors.filter { $0 != old }, from: before, to: after)
      where try !custody.isHeld(other, in: run.store) {
        let message = "saving \(name(old)) loses \(name(other))"
        report(.writable, other, message, after: State(after: run), blame: Blame(call))
      }
      guard plan.secrets[old].mustSurvive, try !holdsEither(old, new, in: after),
        try holdsEither(old, new, in: before)
      else { continue }
      let isBack = try holdsEither(old, new, in: run.store)
      guard countsMoments || !isBack else { continue }
      report(
        .writable, old, leavesNeither(old),
        after: isBack ? interrupt(run, after: index) : State(after: run), blame: Blame(call)
      ) {
        $0.note = "the only copy"
        $0.isPassing = isBack && interruption == nil
      }
    }
  }

  private func leavesNeither(_ secret: Int) -> String {
    "saving \(name(secret)) can leave neither the old value nor the new"
  }

  private func holdsEither(_ old: Int, _ new: Int, in store: Store) throws -> Bool {
    try custody.isHeld(old, in: store) || custody.isHeld(new, in: store)
  }

  private func isAtDestination(_ secret: Int, in store: Store) throws -> Bool {
    try custody.holders(of: secret, in: store).contains {
      custody.secrets[secret].to.names($0, store[$0])
    }
  }
}
