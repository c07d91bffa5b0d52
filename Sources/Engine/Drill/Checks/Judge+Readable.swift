import DeviceModel
import Results
import Scenarios
import Wire

extension Judge {
  /// Why a secret is not readable after `run`, or nil if it is.
  func obstacle(toReading secret: Int, after run: Run) throws -> String? {
    try symptom(of: secret, after: run).map { symptom in
      nearMiss(of: secret, in: run).map { "\(symptom); \($0.reason)" } ?? symptom
    }
  }

  private func symptom(of secret: Int, after run: Run) throws -> String? {
    let tracked = custody.secrets[secret]
    let store = run.store
    let holders = try custody.holders(of: secret, in: store)
    let isRead = run.job.program.reads.contains(tracked.name)
    guard let slot = holders.first(where: { tracked.to.names($0, store[$0]) }) else {
      let place = Label.of(tracked.to, client: plan.app.client)
      if holders.isEmpty, !tracked.to.slots(in: store).isEmpty {
        let hint = run.job.program.isCode ? "; if it is encrypted, give the build a `read`" : ""
        let read = isRead ? wrongRead(of: secret, in: run.end).map { ", and \($0)" } : nil
        return "the value at \(place) is something else" + (read ?? hint)
      }
      let destination = "it is not at \(place)"
      guard !holders.isEmpty else { return "\(destination) or anywhere else" }
      let cause = holders.compactMap { reasonHidden($0, in: store) }.min()
      return "\(destination) but at \(list(holders, in: store))" + (cause.map { "; \($0)" } ?? "")
    }
    if let reason = reasonHidden(slot, in: store) { return reason }
    if let item = store[slot]?.item, let address = tracked.to.item {
      // An enclave key's row is always stored unprotected; its protection is inside the blob.
      let isEnclaveRow = item.attributes[.tokenID] != nil
      if !isEnclaveRow, let difference = address.difference(from: item) { return difference }
      if !isEnclaveRow, address.place.accessible == nil,
        let old = tracked.from.item?.place.accessible, item.accessibility.isWeaker(than: old)
      {
        return "it is \(item.accessibility.name), which is weaker than \(old.name)"
      }
      if !isRead, tracked.declaration.to != nil,
        !custody.secrets(in: item.data.map(StoredValue.data)).contains(secret)
      {
        return "it is in the item's generic attribute, not its value"
      }
    }
    return isRead ? wrongRead(of: secret, in: run.end) : nil
  }

  /// What is wrong with the result of `read`, if anything.
  func wrongRead(of secret: Int, in end: LaunchEnd) -> String? {
    let tracked = custody.secrets[secret]
    switch end.reads[tracked.name] {
    case .value(let value):
      // A key cannot be exported, so any answer shows that it was used.
      return value == tracked.value || tracked.declaration.isEnclaveKey
        ? nil : "`read` returns a different value"
    case .nothing: return "`read` returns nothing"
    case .threw: return "`read` fails"
    case nil: return "the launch ends before `read`"
    }
  }

  /// Why the build under test cannot reach a slot, or nil if it can.
  func reasonHidden(_ slot: Slot, in store: Store) -> String? {
    let client = plan.app.client
    let earlier = plan.programs.dropLast().map { $0[0] }
    func lack(of group: String) -> String {
      earlier.last { $0.client.groups.contains(group) }
        .map { "\(plan.app.title) has lost the access group \(group), which \($0.title) had" }
        ?? "\(plan.app.title) is not entitled to the access group \(group)"
    }
    switch slot {
    case .keychain:
      guard let group = store[slot]?.item?.group, !client.groups.contains(group) else { return nil }
      return lack(of: group)
    case .defaults(let owner, _), .file(let owner, _):
      if client.lostAppGroups.contains(owner) { return lack(of: owner) }
      guard owner != client.app, earlier.contains(where: { $0.client.app == owner }) else {
        return nil
      }
      return "\(plan.app.title) has another bundle id and cannot open the container of \(owner)"
    }
  }

  /// `readable`, after a launch of the app with no fault anywhere before it.
  func checkReadable(_ run: Run) throws {
    for secret in plan.secrets.indices {
      if plan.secrets[secret].mustSurvive {
        guard let obstacle = try obstacle(toReading: secret, after: run) else { continue }
        let message = "\(name(secret)) is not readable: \(obstacle)"
        let blame = blame(for: secret, in: run)
        report(.readable, secret, message, after: State(after: run), blame: blame) {
          $0.help = help(with: obstacle, toReading: secret, after: run, at: blame.call)
        }
      } else if try isOffered(secret, after: run) {
        let message = "\(name(secret)) should be gone, but the app still offers it"
        report(
          .readable, secret, message, after: State(after: run), blame: blame(for: secret, in: run)
        ) {
          $0.help = "remove what an earlier install left, once it is certain that this is a new one"
        }
      }
    }
  }

  private func help(
    with obstacle: String, toReading secret: Int, after run: Run, at call: TracedCall?
  ) -> String? {
    if obstacle.contains("has lost the access group") {
      return "keep the old group, or first ship a build that has both groups and moves the item"
    }
    if wasReadAsSeeded(secret, in: run) {
      return "it was read and left; if the old build stored Data or an envelope and not this bare "
        + "text, give that build a body that stores it so"
    }
    return call.flatMap { helpIfTooBroad($0, for: secret) }
  }

  /// Whether code read the text that a first build with no body put in defaults, and wrote nothing.
  private func wasReadAsSeeded(_ secret: Int, in run: Run) -> Bool {
    guard case .none = plan.scenario.builds[0].app.body, plan.app.isCode,
      case .value(let slot) = plan.secrets[secret].from, case .string = run.store[slot]?.value
    else { return false }
    return run.calls.contains { $0.outcome.returned.contains(slot) }
      && !run.calls.contains(where: \.call.writesKeychainValue)
  }

  func isOffered(_ secret: Int, after run: Run) throws -> Bool {
    if plan.app.reads.contains(plan.secrets[secret].name) {
      return wrongRead(of: secret, in: run.end) == nil
    }
    return try custody.holders(of: secret, in: run.store).contains {
      plan.secrets[secret].to.names($0, run.store[$0]) && reasonHidden($0, in: run.store) == nil
    }
  }

  /// `absence`: a faulted launch must not mistake a failure for an empty store.
  func checkAbsence(_ run: Run) throws {
    guard !run.job.faults.contains(where: { $0.kind == .garble }) else { return }
    // An extension that runs ahead of the migration may find nothing without any fault.
    for (program, end) in run.ends where program === plan.app && !end.reads.isEmpty {
      for secret in survivors where end.reads[plan.secrets[secret].name] == .nothing {
        guard !log.has(.readable, for: plan.secrets[secret].name),
          try custody.isHeld(secret, in: run.store)
        else { continue }
        let message = "`read` says that \(name(secret)) is not stored, although it is"
        let failed = run.calls.last { $0.status != .success && $0.program === program }
        let blame = failed.map(Blame.init) ?? Blame(program)
        report(.absence, secret, message, after: State(after: run), blame: blame) {
          $0.severity = .warning
        }
      }
    }
  }
}
