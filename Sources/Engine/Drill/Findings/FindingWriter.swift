import Basics
import DeviceModel
import Masking
import Results
import Scenarios
import Wire

/// Turns a violation into a finding: its story as calls and faults, with all text masked.
struct FindingWriter {
  let plan: Plan
  let mask: Mask
  private var usedIDs: Set<String> = []

  init(plan: Plan, mask: Mask) {
    self.plan = plan
    self.mask = mask
  }

  mutating func finding(for witness: Witness) -> Finding {
    let violation = witness.violation
    let locations = witness.frames.map { Location($0.position, function: $0.function, mask: mask) }
    var finding = Finding(
      check: witness.check, severity: violation.weight == .error ? .error : .warning,
      secret: witness.key.secret.map { mask.hide(plan[$0].name) }, case: "",
      message: message(of: witness), location: locations[0])
    finding.frames = Array(locations.dropFirst())
    finding.help = mask.hide(advice(for: witness))
    finding.defect = violation.diagnosis.defect.rawValue
    finding.impact = mask.hide(Impact(witness: witness, plan: plan).sentence)
    finding.sourceLine = witness.frames[0].text.map(mask.hide)
    finding.path = violation.state.path.map { mask.hide(plan.scenario.builds[$0].id) }
    if let mismatch = PlaceMismatch(witness) {
      finding.saved = mask.hide(mismatch.saved)
      finding.asked = mismatch.asked.map(mask.hide)
    }
    if let system = witness.evidence.plan.scenario.systems.phrase {
      finding.message = mask.hide("\(system), \(finding.message.text)")
      finding.setup.append(mask.hide("the update runs \(system)"))
    }
    let history = violation.state.history
    var launch = 0
    for state in history {
      switch state.arrival {
      case .start: break
      case .installed:
        let release = plan.scenario.builds[state.stage]
        finding.setup += release.events.map {
          mask.hide("\($0.rawValue) before build \(release.id)")
        }
      case .prepared(_, let what): finding.setup.append(mask.hide(what))
      case .launch(let run, let interruption):
        launch += 1
        if launch == 1 {
          finding.itemsBefore = items(in: run.job.origin.store)
          finding.heldBefore = holders(for: witness, in: run.job.origin.store)
        }
        add(run, interruptedBy: interruption, as: launch, of: witness, to: &finding)
      }
    }
    if violation.state.circumstances.isInDoubt {
      finding.assumes.append(mask.hide("the app can run this code before the first unlock"))
    }
    if launch == 0 { finding.itemsBefore = items(in: history[0].store) }
    finding.itemsAfter = items(in: violation.state.store)
    finding.case = identifier(for: finding)
    return finding
  }

  /// That for its defect, unless that would not end this finding.
  private func advice(for witness: Witness) -> String {
    let defect = witness.violation.diagnosis.defect
    let isDigest = witness.key.secret.map { plan.app.onlyAccepts(plan[$0]) } == true
    if defect == .cannotDecrypt, isDigest {
      return "the stored digest was made another way: keep the old salt, key and algorithm, "
        + "or accept a value that matches by either way"
    }
    if defect == .traps, witness.violation.failure?.detail.contains("raises an exception") == true {
      return "neither `try?` nor `catch` stops this exception: give the call only values of the "
        + "types that it takes"
    }
    return defect.advice
  }

  private func message(of witness: Witness) -> MaskedText {
    let violation = witness.violation
    var message = violation.message
    if let complaint = witness.refusedCall?.complaint { message += "; \(complaint)" }
    if let flag = violation.diagnosis.unsetFlag {
      let place = Label.of(flag.call, client: flag.program.client)
      message += "; the code goes by \(place), which no earlier build set"
    }
    if let problem = witness.decodingProblem {
      message += "; in decoding, \(mask.hideStrictly(problem).text)"
    }
    if let failure = violation.failure { message += ": " + failure.detail(hiddenBy: mask).text }
    if let thrown = violation.diagnosis.thrown, witness.decodingProblem == nil {
      message += " (it threw \(mask.hideStrictly(thrown.withDevicePaths).text))"
    }
    return mask.hide(message)
  }

  private func add(
    _ run: Run, interruptedBy interruption: Fault?, as launch: Int, of witness: Witness,
    to finding: inout Finding
  ) {
    let violation = witness.violation
    let end = interruption?.call ?? run.calls.count
    let faults = run.faults(upTo: interruption)
    for fault in faults {
      finding.faults.append(
        FaultRecord(
          launch: launch, call: fault.call + 1, kind: fault.kind, status: fault.status?.code,
          op: run.operation(struckBy: fault), summary: mask.hide(fault.summary)))
    }
    // A looping build makes thousands of calls, and the first of them tell the story.
    let shown = run.calls.prefix(run.hung ? min(end, 100) : end)
    let hasThreads = Set(shown.map(\.context.thread)).count > 1
    var held: [MaskedText] = []
    var related: [TracedCall] = []
    for (index, traced) in shown.enumerated() {
      let place = mask.hide(Label.of(traced.call, client: traced.program.client))
      var record = CallRecord(
        launch: launch, op: traced.call.operation, place: place, status: traced.status.code)
      if traced.status != .success, traced.call.touchesStorage,
        traced.call.isKeychainCall || traced.status != .itemNotFound
      {
        record.statusName = traced.status.name
      }
      record.build = mask.hide(traced.program.releaseID)
      record.process = traced.program.name.map(mask.hide)
      record.thread = hasThreads ? traced.context.thread : nil
      record.secondsLate = traced.context.secondsLate
      if index == 0 || !traced.outcome.changes.isEmpty {
        held = holders(for: witness, in: traced.after.device.store)
      }
      record.held = held
      if traced === violation.blame.call { record.note = violation.callNote.map(mask.hide) }
      if witness.check != .bystanders, Bystanders.isNamed(in: place.text) { record.planted = true }
      if record.planted == nil,
        witness.bears(traced)
          || faults.contains(where: { $0.call == index && $0.kind.belongsToOneCall })
      {
        related.append(traced)
      } else {
        record.unrelated = true
      }
      finding.calls.append(record)
    }
    for assumption in assumptions(of: faults, and: related, in: violation).map(mask.hide)
    where !finding.assumes.contains(assumption) {
      finding.assumes.append(assumption)
    }
  }

  /// What one launch of the story rests on. A fault that no call noticed assumes nothing.
  private func assumptions(of faults: [Fault], and calls: [TracedCall], in violation: Violation)
    -> [String]
  {
    let readsSealedDefault = calls.contains(where: \.readsSealedDefault)
    var assumptions = faults.filter { $0.call != Fault.atLaunch || readsSealedDefault }
      .flatMap(\.assumptions).filter { $0 != Assumption.lockedReadsAsMissing }
    assumptions += calls.compactMap(\.outcome.assumption)
    if !violation.usesGarbleAsProbe, faults.contains(where: { $0.kind == .garble }) {
      assumptions.append("the keychain can give back a value other than the one just written")
    }
    // A read that gives only a status reads the same in either order, as long as it succeeds.
    let restsOnOrder = calls.contains {
      $0.outcome.dependedOnOrder && ($0.outcome.reply.value != nil || $0.status != .success)
    }
    if restsOnOrder {
      assumptions.append("several items match one query, and their order is unspecified")
    }
    return assumptions
  }

  private func holders(for witness: Witness, in store: Store) -> [MaskedText] {
    guard let value = witness.violation.value else { return [] }
    let custody = witness.evidence.custody
    let slots =
      (try? custody.holders(of: value, in: store)) ?? custody.plainHolders(of: value, in: store)
    return labels(of: slots, in: store)
  }

  private func items(in store: Store) -> [MaskedText] {
    // One bystander in each group stands for those of every other class.
    let shown = store.entries.filter { !Bystanders.isSpare($0.entry) }
    return labels(of: shown.map(\.slot), in: store)
  }

  private func labels(of slots: [Slot], in store: Store) -> [MaskedText] {
    slots.map { mask.hide(plan.label($0, in: store)) }.sorted { $0.text < $1.text }
  }

  /// Made from masked text and not from line numbers, so that it outlives a new seed and an edit.
  private mutating func identifier(for finding: Finding) -> String {
    let file = plan.scenario.position.file.split(separator: "/").last ?? ""
    let subject = [String(file), mask.hide(plan.scenario.name).text, finding.check.rawValue]
    let story: [MaskedText] = [finding.secret ?? ""] + finding.path + finding.setup
    let faults = finding.faults.map {
      "\($0.launch) \($0.call) \($0.kind.rawValue) \($0.status ?? 0)"
    }
    let parts = subject + story.map(\.text) + faults
    var hash = StableHash()
    for part in parts { hash.add(part.utf8) }
    while true {
      let id = hash.shortHex
      if usedIDs.insert(id).inserted { return id }
      hash.add(1)
    }
  }
}

extension Witness {
  /// The call for the secret that the keychain refuses on every device.
  fileprivate var refusedCall: TracedCall? {
    let launches = violation.state.history.filter { $0.faultCount == 0 }
    let refused = launches.flatMap(\.lastCalls).filter { $0.refusal != nil }
    if let blamed = refused.first(where: { $0 === violation.blame.call }) { return blamed }
    guard let secret = key.secret else { return nil }
    return refused.last { $0.program.isUnderTest && evidence.concerns($0, secret) }
  }

  /// What a decoder said in a launch that fetched the secret and then could not use it.
  fileprivate var decodingProblem: String? {
    let defect = violation.diagnosis.defect
    guard defect.isUnusableValue || [.removedWithoutCopy, .notMoved].contains(defect),
      case .launch(let run, _) = violation.state.arrival, let secret = key.secret,
      run.calls.contains(where: { !$0.outcome.returned.isEmpty && evidence.concerns($0, secret) })
    else { return nil }
    return run.decodingFailure?.problem
  }

  /// Whether a call has any bearing on what was found.
  fileprivate func bears(_ call: TracedCall) -> Bool {
    guard let secret = key.secret, call !== violation.blame.call else { return true }
    if evidence.concerns(call, secret) || call.call.asksForLockState { return true }
    // What made the launch go wrong, though it was asked about something else.
    if call.isFailedRead || call === violation.diagnosis.unsetFlag { return true }
    if call.readsSealedDefault, violation.diagnosis.defect == .lockedLooksFresh { return true }
    guard let flag = violation.diagnosis.flag else { return false }
    return Address.value(flag).isNamed(by: call.call, of: call.program.client)
  }
}

extension Location {
  package init(_ position: SourcePosition, function: String? = nil, mask: Mask) {
    self.init(
      file: mask.hide(position.file), line: position.line ?? 1, function: function.map(mask.hide))
  }
}
