import DeviceModel
import Scenarios
import Wire

/// Why a launch left something undone: a secret unmoved, or an old copy in place.
extension Evidence {
  /// Explains a value that is not readable after `run`.
  func diagnose(_ obstacle: Obstacle, toReading value: ValueID, after run: Run) -> Diagnosis {
    var diagnosis = cause(of: obstacle, toReading: value, after: run)
    diagnosis.thrown = obstacle.thrown
    return diagnosis
  }

  private func cause(of obstacle: Obstacle, toReading value: ValueID, after run: Run) -> Diagnosis {
    let secret = plan[value.secret]
    if custody.plainHolders(of: value, in: run.store).isEmpty,
      let removal = removal(of: value, before: State(after: run))
    {
      guard obstacle.defect != .cannotDecode,
        let index = run.calls.firstIndex(where: { $0 === removal })
      else { return Diagnosis(obstacle.defect, Blame(removal)) }
      return diagnoseRemoval(of: secret.id, at: index, of: run)
    }
    let placed = run.calls.last { call in
      call.changes.contains { secret.to.names($0.slot, $0.old) && $0.old != $0.new }
    }
    if placed == nil, obstacle.call == nil,
      let skipped = diagnoseSkip(in: run, of: { arrives(secret, by: $0) }, for: secret)
    {
      return skipped
    }
    let culprit = placed ?? obstacle.call ?? likeliestCall(for: value, in: run)
    return Diagnosis(obstacle.defect, culprit.map(Blame.init) ?? Blame(run.program))
  }

  /// Explains why `run` did not remove `copies` of a secret.
  func diagnoseLeftover(_ copies: [Slot], of secret: TrackedSecret, after run: Run) -> Diagnosis {
    func removes(_ call: TracedCall) -> Bool {
      call.changes.contains { copies.contains($0.slot) && $0.new == nil }
    }
    if let skipped = diagnoseSkip(in: run, of: removes, for: secret) { return skipped }
    let copied = State(after: run).lastCall { call in
      call.program.isUnderTest && call.changes.contains { copies.contains($0.slot) }
    }
    let culprit =
      copied ?? nearMiss(of: secret.id.old, in: run)?.call
      ?? likeliestCall(for: secret.id.old, in: run)
    return Diagnosis(.sourceLeft, culprit.map(Blame.init) ?? Blame(run.program))
  }

  /// The call of `run` that most likely kept a value from its place. Never another secret's.
  func likeliestCall(for value: ValueID, in run: Run) -> TracedCall? {
    let calls = run.calls.filter { concerns($0, value.secret) }
    let failed = calls.last { $0.status != .success && $0.status != .itemNotFound }
    let stored = calls.last { call in
      call.changes.contains { custody.values(in: $0.new).contains(value) }
    }
    if let call = failed ?? stored ?? calls.first(where: { $0.status != .success }) ?? calls.last {
      return call
    }
    // With one secret, every call is made on its behalf, such as a look in the wrong place.
    guard plan.secrets.count == 1 else { return nil }
    return run.calls.first { $0.status != .success && $0.call.isKeychainCall } ?? run.calls.last
  }

  private func arrives(_ secret: TrackedSecret, by call: TracedCall) -> Bool {
    call.changes.contains { secret.to.names($0.slot, $0.new) }
  }

  /// Finds where `run` turned away from a call that the unharmed first launch makes: the last call
  /// before it that both launches made, and that had another answer this time.
  private func diagnoseSkip(
    in run: Run, of isWanted: (TracedCall) -> Bool, for secret: TrackedSecret
  ) -> Diagnosis? {
    guard let baseline = baseline(for: run.origin),
      let wanted = baseline.calls.firstIndex(where: isWanted)
    else { return nil }
    for expected in baseline.calls[...wanted].reversed() {
      let shape = expected.call.shape
      guard
        let actual = run.calls.first(where: {
          $0.exchange.site == expected.exchange.site && $0.call.shape == shape
        }), !actual.isAnswered(like: expected)
      else { continue }
      return diagnoseTurn(at: actual, in: run, for: secret)
    }
    return nil
  }

  private func diagnoseTurn(at call: TracedCall, in run: Run, for secret: TrackedSecret)
    -> Diagnosis
  {
    if call.status == .duplicateItem { return Diagnosis(.stopsAtDuplicate, Blame(call)) }
    if let flag = call.outcome.returned.first, !plan.declares(flag, call.storeBefore[flag]),
      custody.values(in: call.storeBefore[flag]).isEmpty
    {
      let write = run.origin.lastCall { $0.program.isUnderTest && $0.changed(flag) }
      let defect: Defect = write == nil ? .trustsMarker : .doneTooEarly
      return Diagnosis(defect, Blame(write ?? call), flag: flag)
    }
    if call.status == .success { return Diagnosis(.stopsAtDuplicate, Blame(call)) }
    // The source is gone, so the launch that took it away is the one that had to finish the work.
    let removal = removal(of: secret.id.old, before: run.origin)
    let culprit = removal?.program.isUnderTest == true ? removal : nil
    return Diagnosis(.doesNotResume, Blame(culprit ?? call))
  }
}

extension TracedCall {
  /// Whether the two got the same status and, for a default, the same value.
  fileprivate func isAnswered(like other: TracedCall) -> Bool {
    guard status == other.status else { return false }
    return call.isKeychainCall || outcome.reply.value == other.outcome.reply.value
  }
}
