import DeviceModel
import Results
import Scenarios
import Wire

@testable import Drill

/// Every check as the manual words it, for builds that store a value only as its bare bytes.
struct NaiveChecks {
  typealias Moment = NaiveExplorer.Moment

  struct Found: Hashable {
    var check: Check
    var secret: String?
    var isError = true
    /// Only for `preserved`, the one check on earlier builds.
    var stage: Int?
    /// Only where the check points at the very call that it looks at.
    var line: Int?
  }

  private struct Stranding: Hashable {
    let secret: String
    let situation: NaiveExplorer.Situation
  }

  static let checksWithLines: Set<Check> = [.bystanders, .secrecy, .synced]

  let plan: Plan
  private var noted: [Found: Int] = [:]
  private var strandings: [Stranding: Int] = [:]
  private var unreadable: [[Int]: Set<String>] = [:]
  private var undeclared: Set<SecretBytes> = []
  private var storeOfPreviousBuild: Store?
  private let bystanders: Bystanders

  init(plan: Plan) {
    self.plan = plan
    bystanders = Bystanders(for: plan)
  }

  /// Each finding, with the fewest faults that it takes. A launch that leaves a secret unreadable
  /// fails `readable` if it can come about with no fault, and `recovers` otherwise.
  var found: [Found: Int] {
    let unreadable = strandings.map { stranding, faults in
      (Found(check: faults == 0 ? .readable : .recovers, secret: stranding.secret), faults)
    }
    return noted.merging(unreadable, uniquingKeysWith: min)
  }

  // MARK: What holds a value

  private func holders(_ value: SecretBytes, _ store: Store) -> [Slot] {
    var slots: [Slot] = []
    for item in store.items where item.data == value { slots.append(.keychain(item.key)) }
    for (slot, stored) in store.values where stored.bytes == value { slots.append(slot) }
    return slots
  }

  private func holds(_ values: [SecretBytes], _ store: Store) -> Bool {
    values.contains { !holders($0, store).isEmpty }
  }

  private func isAtDestination(_ value: SecretBytes, of secret: TrackedSecret, _ store: Store)
    -> Bool
  {
    holders(value, store).contains { secret.to.names($0, store[$0]) }
  }

  private func isReadable(_ value: SecretBytes, of secret: TrackedSecret, _ launch: NaiveLaunch)
    -> Bool
  {
    let store = launch.store
    let isPlaced = holders(value, store).contains { slot in
      secret.to.names(slot, store[slot])
        && store[slot]?.item.flatMap { secret.to.item?.difference(from: $0) } == nil
    }
    let isRead = launch.program.reads.contains(secret.name)
    return isPlaced && (!isRead || launch.end?.reads[secret.name] == .value(value))
  }

  private func values(of secret: TrackedSecret, saving action: UserAction?) -> [SecretBytes] {
    action?.secret == secret.id ? [secret.value, secret.newPattern.secret] : [secret.value]
  }

  private func recovers(_ secret: TrackedSecret, from store: Store) throws -> Bool {
    isReadable(secret.value, of: secret, try NaiveLaunch(plan.app, on: store, plan: plan))
  }

  private func readable(at moment: Moment) -> [TrackedSecret] {
    plan.secrets.filter { unreadable[moment.path]?.contains($0.name) != true }
  }

  private mutating func note(_ finding: Found, faults: Int) {
    noted[finding] = min(noted[finding] ?? faults, faults)
  }

  // MARK: The first launch, and what is tried beside the search

  mutating func learn(baseline launch: NaiveLaunch, from start: Moment, earlier: Store) throws {
    let second = try NaiveLaunch(plan.app, on: launch.store, plan: plan)
    for secret in plan.secrets
    where ![launch, second].allSatisfy({ isReadable(secret.value, of: secret, $0) }) {
      unreadable[start.path, default: []].insert(secret.name)
      note(Found(check: .readable, secret: secret.name), faults: 0)
    }
    if start.path.dropLast().last == plan.lastStage - 1 {
      storeOfPreviousBuild = storeOfPreviousBuild ?? earlier
    }
    let other = SecretBytes(utf8: "undeclared-1")
    if holds([other], start.store) { undeclared.insert(other) }
    guard !readable(at: start).isEmpty else { return }
    try judgeMarker(after: launch, from: start)
    for event in DeviceEvent.allCases { try judge(event, after: launch, from: start) }
  }

  private mutating func judgeMarker(after launch: NaiveLaunch, from start: Moment) throws {
    guard let marker = plan.scenario.marker else { return }
    let slot = marker.slot(for: plan.app.client)
    if launch.store[slot] == nil { note(Found(check: .marker), faults: 0) }
    var marked = start.store
    marked[slot] = .value(marker.value)
    for secret in readable(at: start) where try !recovers(secret, from: marked) {
      note(Found(check: .marker, secret: secret.name), faults: 0)
    }
  }

  private mutating func judge(
    _ event: DeviceEvent, after migration: NaiveLaunch, from start: Moment
  )
    throws
  {
    var (now, before) = (migration.store, start.store)
    now.apply(event)
    before.apply(event)
    let launch = try NaiveLaunch(plan.app, on: now, plan: plan)
    let hasFile = readable(at: start).contains { $0.to.isFile && holds([$0.value], now) }
    for secret in readable(at: start) {
      let isGone = !holds([secret.value], now)
      let isNewLoss = holds([secret.value], before) && isGone && event != .restoreWithoutKeychain
      let traps = launch.end?.failure != nil && migration.end?.failure == nil
      let isUseless =
        secret.to.slots(in: now).isEmpty
        ? isNewLoss && hasFile || isGone && traps
        : isNewLoss || traps || launch.end?.reads[secret.name] == .threw
      if event == .purge, !holds([secret.value], launch.store) {
        note(Found(check: .durable, secret: secret.name), faults: 0)
      } else if isUseless {
        note(Found(check: .durable, secret: secret.name, isError: false), faults: 0)
      }
    }
  }

  mutating func judge(installing stage: Int, from moment: Moment, giving store: Store) {
    for secret in plan.secrets
    where holds([secret.value], moment.store) && !holds([secret.value], store) {
      note(Found(check: .preserved, secret: secret.name, stage: stage), faults: moment.faults)
    }
  }

  /// A reinstall after a sign-out, and a rollback from any other state.
  mutating func judge(_ moment: Moment) throws {
    if moment.deed?.action.isErase == true {
      var store = moment.store
      store.apply(.reinstall)
      judgeSignedOut(try NaiveLaunch(plan.app, on: store, plan: plan), from: moment)
    }
    guard plan.scenario.rollsBack, moment.deed == nil, let reference = storeOfPreviousBuild else {
      return
    }
    let previous = plan.programs[plan.lastStage - 1][0]
    let back = try NaiveLaunch(previous, on: moment.store, plan: plan, runsBody: previous.stage > 0)
    for secret in plan.secrets where holds([secret.value], moment.store) {
      let isFound = holders(secret.value, reference).contains(
        where: holders(secret.value, back.store).contains)
      if try !isFound || recovers(secret, from: moment.store) && !recovers(secret, from: back.store)
      {
        note(Found(check: .rollback, secret: secret.name), faults: moment.faults)
      }
    }
  }

  // MARK: Any launch

  mutating func judge(_ launch: NaiveLaunch, from origin: Moment) throws {
    let faults = origin.faults + launch.harms.count
    let action = launch.action ?? origin.deed?.action
    if launch.program.isUnderTest {
      for call in launch.calls { judgeSecrecy(of: call, faults: faults) }
      if launch.ends.contains(where: { $0.end.failure != nil }) {
        note(Found(check: .completes), faults: faults)
      }
    }
    guard action?.isErase != true else { return judgeSignedOut(launch, from: origin) }
    judgeLosses(in: launch, from: origin, faults: faults)
    guard launch.program.isUnderTest else { return }
    for index in launch.calls.indices { judgeCall(index, of: launch, from: origin, faults: faults) }
    guard !launch.isInterrupted else { return }
    if let action {
      try judgeSave(of: plan[action.secret], in: launch, from: origin, faults: faults)
    } else {
      judgeAbsenceAndUndeclared(in: launch, from: origin, faults: faults)
    }
    if launch.harms.isEmpty, launch.action == nil { judgeUnharmed(launch, from: origin) }
  }

  private mutating func judgeLosses(in launch: NaiveLaunch, from origin: Moment, faults: Int) {
    var steps = launch.calls.filter { !$0.outcome.changes.isEmpty }.map {
      (before: $0.before, after: $0.after, isInAction: $0.isInAction)
    }
    if launch.isInterrupted, let last = launch.calls.last {
      steps.append((last.after, launch.store, last.isInAction))
    }
    for step in steps {
      for secret in plan.secrets {
        let values = values(of: secret, saving: launch.action ?? origin.deed?.action)
        guard holds(values, step.before), !holds(values, step.after) else { continue }
        let stage = step.isInAction ? nil : launch.program.stage
        let check: Check = step.isInAction ? .writable : .preserved
        note(Found(check: check, secret: secret.name, stage: stage), faults: faults)
      }
    }
  }

  private mutating func judgeSecrecy(of call: NaiveLaunch.Call, faults: Int) {
    for change in call.outcome.changes where change.new?.item == nil && change.old != change.new {
      for secret in plan.secrets {
        let bytes = change.new?.value?.bytes
        let isAtSource = secret.from.names(change.slot, change.new) && !secret.keepsSource
        let isDeclared = plan.declares(change.slot, change.new)
        let isOldExposed = bytes == secret.value && !isDeclared
        let isNewExposed = bytes == secret.newPattern.secret && (isAtSource || !isDeclared)
        guard isOldExposed || isNewExposed else { continue }
        note(Found(check: .secrecy, secret: secret.name, line: call.line), faults: faults)
      }
    }
  }

  private mutating func judgeCall(
    _ index: Int, of launch: NaiveLaunch, from origin: Moment, faults: Int
  ) {
    let call = launch.calls[index]
    let changes = call.outcome.changes
    if changes.contains(where: { bystanders.contains($0.slot) && $0.old != $0.new }) {
      note(Found(check: .bystanders, line: call.line), faults: faults)
    }
    guard launch.action == nil else { return }
    for secret in plan.secrets {
      for change in changes where secret.from.names(change.slot, change.old) {
        let isFirstLaunch = faults == 0 && origin.isFresh && launch.program.isApp
        if change.old?.item?.isSynchronizable == true,
          change.new == nil || isFirstLaunch && change.new?.value != change.old?.value
        {
          let finding = Found(
            check: .synced, secret: secret.name, isError: change.new == nil, line: call.line)
          note(finding, faults: faults)
        }
        guard change.old?.value?.bytes == secret.value, origin.deed?.action.secret != secret.id
        else { continue }
        let isSafe = holders(secret.value, call.after).contains { slot in
          changes.contains { $0.slot == slot }
            || launch.calls[..<index].contains { read in
              read.program === call.program && read.outcome.returned == [slot]
                && read.outcome.reply.value?.bytes == secret.value
            }
        }
        if !isSafe {
          note(Found(check: .order, secret: secret.name), faults: faults)
        }
      }
    }
  }

  private mutating func judgeAbsenceAndUndeclared(
    in launch: NaiveLaunch, from origin: Moment, faults: Int
  ) {
    guard !launch.harms.contains(where: { $0.harm == .garble }) else { return }
    for value in undeclared where holds([value], origin.store) && !holds([value], launch.store) {
      note(Found(check: .undeclared, isError: false), faults: faults)
    }
    let reads = launch.ends.first { $0.program === plan.app }?.end.reads ?? [:]
    for secret in readable(at: origin)
    where !launch.harms.isEmpty && reads[secret.name] == .nothing
      && holds([secret.value], launch.store)
    {
      note(Found(check: .absence, secret: secret.name, isError: false), faults: faults)
    }
  }

  private mutating func judgeUnharmed(_ launch: NaiveLaunch, from origin: Moment) {
    let faults = origin.faults
    for secret in readable(at: origin) {
      let values = values(of: secret, saving: origin.deed?.action)
      guard launch.program.isApp else {
        let isRead = values.contains { launch.end?.reads[secret.name] == .value($0) }
        if faults == 0, origin.hasAppRun, launch.program.reads.contains(secret.name), !isRead {
          note(Found(check: .readable, secret: secret.name), faults: 0)
        }
        continue
      }
      if !values.contains(where: { isReadable($0, of: secret, launch) }) {
        guard faults == 0 || holds(values, origin.store) else { continue }
        let key = Stranding(secret: secret.name, situation: NaiveExplorer.Situation(origin))
        strandings[key] = min(strandings[key] ?? faults, faults)
      } else if origin.deed == nil {
        let store = launch.store
        let copies = holders(secret.value, store).filter {
          !secret.to.names($0, store[$0])
            && !(secret.keepsSource && secret.from.names($0, store[$0]))
        }
        guard !copies.isEmpty else { continue }
        let isError = faults == 0 || copies.contains { store[$0]?.item == nil }
        note(Found(check: .cleanup, secret: secret.name, isError: isError), faults: faults)
      }
    }
    guard launch.program.isApp, faults == 0, origin.hasAppRun, origin.deed == nil else { return }
    for slot in launch.calls.flatMap(\.outcome.changes).map(\.slot)
    where origin.store[slot] != launch.store[slot] {
      let entry = origin.store[slot] ?? launch.store[slot]
      let secret = plan.secrets.first { $0.isPlaced(at: slot, entry) }
      if secret != nil || entry?.item != nil {
        note(Found(check: .idempotent, secret: secret?.name), faults: 0)
      }
    }
  }

  private mutating func judgeSave(
    of secret: TrackedSecret, in launch: NaiveLaunch, from origin: Moment, faults: Int
  ) throws {
    let new = secret.newPattern.secret
    var fails = false
    if launch.action != nil {
      let succeeded = launch.end?.writeFailed == false && launch.end?.failure == nil
      let onlyRaced = succeeded && launch.harms.allSatisfy { $0.harm.kind == .preempt }
      let isPromised =
        (launch.harms.isEmpty || onlyRaced) && (launch.program.isApp || origin.hasAppRun)
      fails =
        try isPromised && !isReadable(new, of: secret, launch)
        && (faults == 0 || recovers(secret, from: origin.store))
    } else if origin.deed?.isAcknowledged == true, isAtDestination(new, of: secret, origin.store) {
      let readsOld = launch.program.isApp && launch.end?.reads[secret.name] == .value(secret.value)
      fails =
        launch.harms.isEmpty
        ? readsOld || !isAtDestination(new, of: secret, launch.store) : !holds([new], launch.store)
    }
    if fails { note(Found(check: .writable, secret: secret.name), faults: faults) }
  }

  private mutating func judgeSignedOut(_ launch: NaiveLaunch, from origin: Moment) {
    guard let action = launch.action ?? origin.deed?.action, !launch.isInterrupted else { return }
    let secret = plan[action.secret]
    let faults = origin.faults + launch.harms.count
    var fails = isAtDestination(secret.value, of: secret, launch.store)
    if launch.action != nil {
      let succeeded = launch.end?.writeFailed == false && launch.end?.failure == nil
      fails = (succeeded || faults == 0) && holds([secret.value], launch.store)
    } else if launch.program.reads.contains(secret.name) {
      fails = launch.end?.reads[secret.name] == .value(secret.value)
    }
    guard fails else { return }
    note(Found(check: .erasable, secret: secret.name, isError: faults == 0), faults: faults)
  }
}
