import DeviceModel
import Scenarios
import Wire

/// Why a launch left something undone: a secret unmoved, or an old copy in place.
extension Evidence {
  /// Explains a value that is not readable after `run`.
  func diagnose(_ obstacle: Obstacle, toReading value: ValueID, after run: Run) -> Diagnosis {
    var diagnosis = cause(of: obstacle, toReading: value, after: run)
    diagnosis.thrown = obstacle.thrown
    if diagnosis.defect == .cannotDecode, diagnosis.blame.call?.call.effect == .reads,
      var site = run.decodingFailure?.site
    {
      site.focus = .decoding
      diagnosis.blame.site = site
    }
    return diagnosis
  }

  private func cause(of obstacle: Obstacle, toReading value: ValueID, after run: Run) -> Diagnosis {
    let secret = plan[value.secret]
    if custody.plainHolders(of: value, in: run.store).isEmpty,
      let removal = removal(of: value, before: State(after: run))
    {
      guard let index = run.calls.firstIndex(where: { $0 === removal }) else {
        return Diagnosis(obstacle.defect, Blame(removal))
      }
      var diagnosis = diagnoseRemoval(of: secret.id, at: index, of: run)
      if obstacle.defect.isUnusableValue { diagnosis.defect = obstacle.defect }
      return diagnosis
    }
    if obstacle.defect == .removedWithoutCopy, let loss = diagnoseEvent(losing: value, before: run)
    {
      return loss
    }
    // An unarchiver raises an exception for a class that it cannot find.
    if run.end.failure?.kind == .trapped, let last = run.calls.last, concerns(last, secret.id),
      last.outcome.reply.value?.texts.contains(where: \.isKeyedArchive) == true
    {
      return Diagnosis(.cannotUnarchive, Blame(run.program, site: run.end.failure?.site))
    }
    if let failure = run.end.failure, [.traps, .notMoved].contains(obstacle.defect) {
      return Diagnosis(failure.kind.defect, Blame(run.program, site: failure.site))
    }
    let placed = run.calls.last { call in
      call.changes.contains { secret.to.names($0.slot, $0.old) && $0.old != $0.new }
    }
    if placed == nil, obstacle.call == nil,
      let skipped = diagnoseSkip(in: run, of: { arrives(secret, by: $0) })
    {
      return skipped
    }
    if obstacle.defect.isUnusableValue, run.isUnharmed, run.decodingFailure == nil,
      let last = run.calls.last(where: { $0.refusal != nil || concerns($0, secret.id) }),
      let refusal = last.refusal
    {
      return Diagnosis(refusal, Blame(last))
    }
    if obstacle.defect == .notMoved, let refused = diagnoseRefusal(for: secret.id, in: run) {
      return refused
    }
    if obstacle.defect == .notMoved, let stale = diagnoseContainerPath(of: value, in: run) {
      return stale
    }
    if obstacle.defect == .notMoved, !run.calls.contains(where: { concerns($0, secret.id) }),
      !run.calls.contains(where: \.call.isKeychainCall), secret.from.item != nil,
      let flag = unsetFlag(before: run.calls.count, in: run)
    {
      var diagnosis = Diagnosis(.flagNeverSet, Blame(flag))
      diagnosis.unsetFlag = flag
      return diagnosis
    }
    let misplaced = run.calls.last { call in
      call.changes.contains { custody.values(in: $0.new).contains(value) }
    }
    let culprit = placed ?? obstacle.call ?? misplaced ?? likeliestCall(for: value, in: run)
    return Diagnosis(obstacle.defect, culprit.map(Blame.init) ?? Blame(run.program))
  }

  /// Explains why `run` did not remove `copies` of a secret.
  func diagnoseLeftover(_ copies: [Slot], of secret: TrackedSecret, after run: Run) -> Diagnosis {
    func removes(_ call: TracedCall) -> Bool {
      call.changes.contains { copies.contains($0.slot) && $0.new == nil }
    }
    if let skipped = diagnoseSkip(in: run, of: removes) { return skipped }
    if let refused = diagnoseRefusal(for: secret.id, in: run) { return refused }
    if let miss = nearMiss(of: secret.id.old, in: run), case .delete = miss.call.call {
      return Diagnosis(.queryMisses, Blame(miss.call))
    }
    // From the whole story, so that a later launch, which has nothing to move, names the same line.
    let end = State(after: run)
    let copied = end.lastCall { $0.program.isUnderTest && copies.contains(where: $0.changed) }
    let moved = end.lastCall { $0.program.isUnderTest && arrives(secret, by: $0) }
    let culprit = copied ?? moved ?? likeliestCall(for: secret.id.old, in: run)
    return Diagnosis(.sourceLeft, Blame(culprit, or: run.program))
  }

  /// The first call for the secret that the keychain refuses although no fault has struck.
  func diagnoseRefusal(for secret: SecretID, in run: Run) -> Diagnosis? {
    guard run.isUnharmed else { return nil }
    for call in run.calls where plan.secrets.count == 1 || concerns(call, secret) {
      if let defect = call.refusal { return Diagnosis(defect, Blame(call)) }
    }
    return nil
  }

  /// The last read before `index` of a default that no earlier build left, in a launch with no fault.
  func unsetFlag(before index: Int, in run: Run) -> TracedCall? {
    guard run.job.faultCount == 0, plan.scenario.builds[0].app.body.isLaunched else { return nil }
    return run.calls[..<index].last { call in
      guard case .readDefault = call.call else { return false }
      return call.status == .itemNotFound && !plan.secrets.contains { concerns(call, $0.id) }
    }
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
    if let slot = plan[value.secret].from.slots(in: run.store).first,
      let vain = vainReads(for: value.secret, storedAt: slot, in: run).first
    {
      return vain
    }
    // With one secret, every call is made on its behalf, such as a look in the wrong place.
    guard plan.secrets.count == 1 else { return nil }
    return run.calls.first { $0.status != .success && $0.call.isKeychainCall } ?? run.calls.last
  }

  /// Explains a value that was gone before any launch could remove it.
  private func diagnoseEvent(losing value: ValueID, before run: Run) -> Diagnosis? {
    let install = run.origin.history.last { state in
      guard case .installed(let previous) = state.arrival else { return false }
      return !custody.plainHolders(of: value, in: previous.store).isEmpty
        && custody.plainHolders(of: value, in: state.store).isEmpty
    }
    return install.map { Diagnosis(.lostInEvent, Blame(plan.app(of: $0))) }
  }

  /// Explains a value that is found by way of a container's path, which the update has changed.
  private func diagnoseContainerPath(of value: ValueID, in run: Run) -> Diagnosis? {
    func hasPath(_ text: String) -> Bool {
      text.contains(/\/(Application|Groups|AppGroup)\/[0-9A-F-]{36}/)
    }
    let holders = custody.plainHolders(of: value, in: run.store)
    if holders.contains(where: { hasPath(plan.label($0, in: run.store)) }) {
      return Diagnosis(
        .staleContainerPath, Blame(likeliestCall(for: value, in: run), or: run.program))
    }
    guard plan[value.secret].from.isFile else { return nil }
    let read = run.calls.last { call in
      call.outcome.returned.contains { run.origin.store[$0] == call.storeBefore[$0] }
        && call.outcome.reply.value?.texts.contains { hasPath($0.exposedText) } == true
    }
    return read.map { Diagnosis(.staleContainerPath, Blame($0)) }
  }

  private func arrives(_ secret: TrackedSecret, by call: TracedCall) -> Bool {
    call.changes.contains { secret.to.names($0.slot, $0.new) }
  }

  /// Finds where `run` turned away from a call that the unharmed first launch makes: the last call
  /// before it that both launches made, and that had another answer this time.
  private func diagnoseSkip(in run: Run, of isWanted: (TracedCall) -> Bool) -> Diagnosis? {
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
      return diagnoseTurn(at: actual, in: run)
    }
    return nil
  }

  /// Whether a lock made a secret look absent, with no error, to the launch that made `write`.
  private func wasBlind(before write: TracedCall, on state: State) -> Bool {
    let launch =
      state.history.map(\.lastCalls).last { $0.contains { $0 === write } } ?? Trace()[...]
    return launch.prefix { $0 !== write }.contains { call in
      if call.isFailedRead { return call.status == .itemNotFound }
      return call.readsSealedDefault && plan.secrets.contains { concerns(call, $0.id) }
    }
  }

  private func diagnoseTurn(at call: TracedCall, in run: Run) -> Diagnosis {
    if call.status == .duplicateItem { return Diagnosis(.stopsAtDuplicate, Blame(call)) }
    if let flag = call.outcome.returned.first, !plan.declares(flag, call.storeBefore[flag]),
      custody.values(in: call.storeBefore[flag]).isEmpty
    {
      guard let write = run.origin.lastCall(where: { $0.program.isUnderTest && $0.changed(flag) })
      else { return Diagnosis(.trustsMarker, Blame(call), flag: flag) }
      let defect: Defect =
        wasBlind(before: write, on: run.origin) ? .doneWhileLocked : .doneTooEarly
      return Diagnosis(defect, Blame(write), flag: flag)
    }
    if call.status == .success { return Diagnosis(.stopsAtDuplicate, Blame(call)) }
    return Diagnosis(.doesNotResume, Blame(call))
  }
}

extension TracedCall {
  /// Whether the two got the same status and, for a default, the same value.
  fileprivate func isAnswered(like other: TracedCall) -> Bool {
    guard status == other.status else { return false }
    return call.isKeychainCall || outcome.reply.value == other.outcome.reply.value
  }
}
