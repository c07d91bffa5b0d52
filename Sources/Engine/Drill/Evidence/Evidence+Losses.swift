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

  init(_ defect: Defect, _ blame: Blame, flag: Slot? = nil) {
    self.defect = defect
    self.blame = blame
    self.flag = flag
  }
}

/// Why a call took a secret away, told from what came before it and after it in its launch.
extension Evidence {
  func diagnoseRemoval(of secret: SecretID, at index: Int, of run: Run) -> Diagnosis {
    Diagnosis(defect(removing: secret, at: index, of: run), Blame(run.calls[index]))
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

  private func removes(_ value: ValueID, _ call: TracedCall) -> Bool {
    call.changes.contains {
      custody.values(in: $0.old).contains(value) && !custody.values(in: $0.new).contains(value)
    }
  }

  private func defect(removing secret: SecretID, at index: Int, of run: Run) -> Defect {
    let call = run.calls[index]
    let earlier = run.calls[..<index]
    let faults = run.job.faults.filter { $0.call <= index }
    func isCarried(by stored: StoredValue?) -> Bool {
      custody.values(in: stored).contains { $0.secret == secret }
    }
    if case .damagedValue = run.origin.premise { return .discardsDamagedValue }
    if run.origin.premise == .awkwardValues { return .mangledValue }
    if faults.contains(where: \.kind.interleaves) { return .race }
    let copies = call.changes.count { isCarried(by: $0.old?.value) }
    let hitsBystander = call.changes.contains { bystanders.contains($0.slot) }
    if call.call.isKeychainCall, copies > 1 { return .broadQuery }
    if faults.contains(where: { $0.kind == .garble }) { return .unverifiedCopy }

    let writes = earlier.filter { $0.call.payload != nil && !$0.call.writesDefaults }
    let lastWrite = writes.last { concerns($0, secret) } ?? writes.last { $0.status != .success }
    if let lastWrite, lastWrite.status != .success { return .ignoredWriteStatus }
    if earlier.contains(where: \.readsSealedDefault) { return .lockedLooksFresh }
    if earlier.contains(where: \.isFailedRead) { return .failedReadAsMissing }
    if run.calls[(index + 1)...].contains(where: { isCarried(by: $0.call.payload) }) {
      return .deleteBeforeAdd
    }
    if let lastWrite, isCarried(by: lastWrite.call.payload) { return .unverifiedCopy }
    let isEmptied = call.changes.contains { $0.new?.value?.bytes?.exposed.isEmpty == true }
    if isEmptied { return .deleteBeforeAdd }
    if lastWrite != nil || call.changes.contains(where: { $0.new != nil }) { return .mangledValue }
    return hitsBystander ? .broadQuery : .removedWithoutCopy
  }
}

extension TracedCall {
  /// Whether it found no default where there is one, as happens before the first unlock.
  var readsSealedDefault: Bool {
    guard case .readDefault(let suite, let key) = call, status == .itemNotFound else {
      return false
    }
    return storeBefore[.defaults(domain: program.client.domain(ofSuite: suite), key: key)] != nil
  }

  /// Whether it is a read that gave nothing for some other reason than that nothing is there.
  var isFailedRead: Bool {
    guard call.effect == .reads, status != .success else { return false }
    return status != .itemNotFound || outcome.assumption == Assumption.lockedReadsAsMissing
  }
}
