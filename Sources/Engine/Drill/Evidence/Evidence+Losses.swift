import DeviceModel
import Scenarios
import Wire

/// What is wrong with the code, and the line to change.
struct Diagnosis {
  var defect: Defect
  var blame: Blame
  /// The default that says "done", when trusting it is what went wrong.
  var flag: Slot?
  /// What `read` threw. These are the words of the app, and are masked as strictly as a trap's.
  var thrown: String?
  /// The call that took the secret away, when the line to change is another.
  var removal: TracedCall?
  /// The read of a default that the launch goes by, and that no earlier build has set.
  var unsetFlag: TracedCall?

  init(_ defect: Defect, _ blame: Blame, flag: Slot? = nil) {
    self.defect = defect
    self.blame = blame
    self.flag = flag
    guard blame.call?.call.effect == .reads else { return }
    if defect.isUnusableValue { self.blame.site?.focus = .value }
    if defect == .errorAsAbsent { self.blame.site = blame.call?.siteOfHandler }
  }
}

/// Why a call took a secret away, told from what came before it and after it in its launch.
extension Evidence {
  func diagnoseRemoval(of secret: SecretID, at index: Int, of run: Run) -> Diagnosis {
    let removal = run.calls[index]
    var defect = defect(removing: secret, at: index, of: run)
    let defectsOfMoves: Set<Defect> = [
      .deleteBeforeAdd, .replacesByDeleting, .unverifiedCopy, .removedWithoutCopy,
      .ignoredWriteStatus,
    ]
    if defectsOfMoves.contains(defect), onlyReprotects(by: removal, in: run) {
      defect = .reprotectsByDeleting
    }
    if defect == .removedWithoutCopy, let flag = firstRunFlag(before: index, of: run, for: secret) {
      var diagnosis = Diagnosis(.flagNeverSet, Blame(removal))
      diagnosis.unsetFlag = flag
      return diagnosis
    }
    guard defect == .mangledValue || defect.isUnusableValue else {
      var blame = Blame(removal)
      blame.failedSite = failedSite(showing: defect, before: index, of: run, for: secret)
      return Diagnosis(defect, blame)
    }
    // The removal would be right, had the copy been sound.
    let write = lastWrite(for: secret, in: run.calls[...index])
    var diagnosis = Diagnosis(defect, Blame(write ?? removal))
    diagnosis.removal = removal
    return diagnosis
  }

  /// The latest call, in any launch, that took a copy of the value away.
  func removal(of value: ValueID, before state: State) -> TracedCall? {
    state.lastCall { removes(value, $0) }
  }

  func removal(of value: ValueID, in run: Run) -> TracedCall? {
    run.calls.last { removes(value, $0) }
  }

  /// Whether a call names one of the secret's places, or carries one of its values either way.
  func concerns(_ call: TracedCall, _ secret: SecretID) -> Bool {
    let tracked = plan[secret]
    let client = call.program.client
    let carried =
      call.changes.flatMap { custody.values(in: $0.old) + custody.values(in: $0.new) }
      + custody.values(in: call.outcome.reply.value) + custody.values(in: call.call.payload)
    return carried.contains { $0.secret == secret }
      || tracked.from.isNamed(by: call.call, of: client)
      || tracked.to.isNamed(by: call.call, of: client)
  }

  private func failedSite(
    showing defect: Defect, before index: Int, of run: Run, for secret: SecretID
  ) -> CallSite? {
    let program = run.calls[index].program
    let earlier = run.calls[..<index].lazy.filter { $0.program === program }
    return switch defect {
    case .failedReadAsMissing: earlier.last(where: \.isFailedRead)?.siteOfHandler
    case .ignoredWriteStatus:
      earlier.last { $0.isFailedWrite && concerns($0, secret) }?.exchange.site
    default: nil
    }
  }

  private func removes(_ value: ValueID, _ call: TracedCall) -> Bool {
    call.changes.contains {
      custody.values(in: $0.old).contains(value) && !custody.values(in: $0.new).contains(value)
    }
  }

  private func defect(removing secret: SecretID, at index: Int, of run: Run) -> Defect {
    let call = run.calls[index]
    let faults = run.job.faults.filter { $0.call <= index }
    if case .damagedValue = run.origin.premise { return .discardsDamagedValue }
    if run.origin.premise == .awkwardValues { return .mangledValue }
    if faults.contains(where: \.kind.interleaves) { return .race }
    let copies = call.changes.count { carries($0.old?.value, secret) }
    if call.call.isKeychainCall, copies > 1 { return .broadQuery }
    if faults.contains(where: { $0.kind == .garble }) { return .unverifiedCopy }
    let late = lateWrite(after: index, of: run, for: secret)
    let failure = overlookedFailure(before: index, of: run, for: secret)
    // To delete and add again when an update fails is no oversight: it is the replacing that is wrong.
    if failure == .ignoredWriteStatus, late == .replacesByDeleting { return .replacesByDeleting }
    // Care over a failed read would not mend a launch that deletes first even when nothing fails.
    if failure == .failedReadAsMissing,
      let usual = usualLateWrite(after: call, of: run, for: secret)
    {
      return usual
    }
    if let failure { return failure }
    if run.calls[..<index].contains(where: missesFlagOfSibling) { return .flagNotShared }
    if let late { return late }
    if clearsDestination(of: secret, call, in: run) { return .clearsDestination }
    if let write = lastWrite(for: secret, in: run.calls[...index]) {
      if write.call.payload == nil || carries(write.call.payload, secret) { return .unverifiedCopy }
      // This launch can open what it wrote, so it is encrypted with a key that the next one lacks.
      let isOpened = run.end.reads[plan[secret].name] == .value(plan[secret].value)
      return isOpened ? .cannotDecrypt : .mangledValue
    }
    let hitsBystander = call.changes.contains { bystanders.contains($0.slot) }
    return hitsBystander ? .broadQuery : .removedWithoutCopy
  }

  /// The absent default that leads a launch to wipe a secret which it has not so much as read, and
  /// that the launch then sets.
  private func firstRunFlag(before index: Int, of run: Run, for secret: SecretID) -> TracedCall? {
    guard !run.calls[..<index].contains(where: { carries($0.outcome.reply.value, secret) }),
      let flag = unsetFlag(before: index, in: run),
      case .readDefault(let suite, let key) = flag.call
    else { return nil }
    let slot = Slot.defaults(domain: flag.program.client.domain(ofSuite: suite), key: key)
    return run.store[slot] == nil ? nil : flag
  }

  /// Whether the launch adds the very item that it removes, with another protection. Advice on how
  /// to move an item would then have the user delete the only one.
  private func onlyReprotects(by removal: TracedCall, in run: Run) -> Bool {
    guard !removal.isAfterActionBegan else { return false }
    return removal.changes.compactMap(\.old?.item).contains { old in
      run.calls.contains { call in
        guard case .add = call.call else { return false }
        var device = Device(store: Store())
        let outcome = try? device.perform(call.call, as: call.program.client)
        guard let new = outcome?.changes.first?.new?.item, new.key == old.key else { return false }
        return new.accessibility != old.accessibility || new.accessControl != old.accessControl
      }
    }
  }

  /// The defect, if the launch came to a removal by way of a call that had failed.
  private func overlookedFailure(before index: Int, of run: Run, for secret: SecretID) -> Defect? {
    let earlier = run.calls[..<index]
    if let write = lastWrite(for: secret, in: earlier), write.status != .success {
      return .ignoredWriteStatus
    }
    let site = run.calls[index].exchange.site
    let isUsual = baseline(for: run.origin)?.calls.contains { $0.exchange.site == site } == true
    if !isUsual, earlier.contains(where: \.readsSealedDefault) { return .lockedLooksFresh }
    for call in earlier.reversed() {
      // A removal that every launch makes does not come of what befell another secret.
      let isOfAnother =
        !concerns(call, secret) && plan.secrets.contains { concerns(call, $0.id) }
      if isUsual, isOfAnother { continue }
      if call.readsSealedDefault { return .lockedLooksFresh }
      if call.isFailedRead { return .failedReadAsMissing }
      if call.isFailedWrite { return .ignoredWriteStatus }
    }
    return nil
  }

  /// Whether a call finds no standard default where another process of the app has one.
  private func missesFlagOfSibling(_ call: TracedCall) -> Bool {
    guard case .readDefault(nil, let key) = call.call, call.status == .itemNotFound else {
      return false
    }
    return plan.programs[call.program.stage].contains { sibling in
      call.storeBefore[.defaults(domain: sibling.client.domain(ofSuite: nil), key: key)] != nil
    }
  }

  /// Whether a launch deletes what an earlier launch has moved.
  private func clearsDestination(of id: SecretID, _ call: TracedCall, in run: Run) -> Bool {
    let secret = plan[id]
    return !call.isAfterActionBegan
      && call.changes.contains { change in
        change.new == nil && secret.to.names(change.slot, change.old)
          && !secret.from.names(change.slot, change.old) && run.origin.store[change.slot] != nil
      }
  }

  /// `lateWrite` for the same removal in the unharmed launch, if that has no other copy by then.
  private func usualLateWrite(after removal: TracedCall, of run: Run, for secret: SecretID)
    -> Defect?
  {
    // By its line, since a `defer` has another call site on each way out of its function.
    let line = Blame(removal).frames[0].position
    guard let baseline = baseline(for: run.origin),
      let index = baseline.calls.firstIndex(where: {
        removes(secret.old, $0) && Blame($0).frames[0].position == line
      }),
      custody.plainHolders(of: secret.old, in: baseline.calls[index].storeAfter).isEmpty
    else { return nil }
    return lateWrite(after: index, of: baseline, for: secret)
  }

  /// The defect, if what should have come before a removal comes after it.
  private func lateWrite(after index: Int, of run: Run, for secret: SecretID) -> Defect? {
    let removal = run.calls[index]
    let isEmptied = removal.changes.contains { $0.new?.value?.bytes?.exposed.isEmpty == true }
    if isEmptied, removal.call.isFileCall { return .truncatesFile }
    let later = run.calls[(index + 1)...]
    guard let write = later.first(where: { $0.call.payload != nil && concerns($0, secret) }),
      carries(write.call.payload, secret) || removal.call.payload == nil
    else { return nil }
    let client = removal.program.client
    let isReplaced = [plan[secret].from, plan[secret].to].contains { place in
      removal.changes.contains { place.names($0.slot, $0.old) }
        && place.isNamed(by: write.call, of: client)
    }
    guard isReplaced else {
      return write.context.thread == removal.context.thread ? .deleteBeforeAdd : .writeStillQueued
    }
    if removal.call.isFileCall { return .truncatesFile }
    // A query that leaves out the group names the old item and the new alike.
    let isMove =
      !removal.isAfterActionBegan && plan[secret].declaration.to != nil
      && !write.changes.contains { removal.changed($0.slot) }
    return removal.call.isKeychainCall && !isMove ? .replacesByDeleting : .deleteBeforeAdd
  }

  /// The last of `calls` that tries to store something for the secret.
  private func lastWrite(for secret: SecretID, in calls: Slice<Trace>) -> TracedCall? {
    calls.last { $0.storesSomething && concerns($0, secret) }
  }

  private func carries(_ stored: StoredValue?, _ secret: SecretID) -> Bool {
    custody.values(in: stored).contains { $0.secret == secret }
  }
}

extension TracedCall {
  /// For a read that gave nothing, where the code takes that for "nothing stored".
  var siteOfHandler: CallSite {
    var site = exchange.site
    site.focus = status == .itemNotFound ? .miss : .failure
    return site
  }

  /// Whether it found no default where there is one, as happens before the first unlock.
  var readsSealedDefault: Bool {
    guard case .readDefault(let suite, let key) = call, status == .itemNotFound else {
      return false
    }
    return storeBefore[.defaults(domain: program.client.domain(ofSuite: suite), key: key)] != nil
  }

  /// Whether it asks to have a value put somewhere, by writing it or by moving it.
  var storesSomething: Bool {
    if case .update = call { return true }
    if case .moveFile = call { return true }
    return call.payload != nil
  }

  /// Whether it failed to store something, other than by learning if the item exists.
  var isFailedWrite: Bool {
    storesSomething && ![.success, .itemNotFound, .duplicateItem].contains(status)
  }

  /// Whether it is a read that gave nothing for some other reason than that nothing is there.
  var isFailedRead: Bool {
    guard call.effect == .reads, status != .success else { return false }
    return status != .itemNotFound || outcome.assumption == Assumption.lockedReadsAsMissing
  }
}
