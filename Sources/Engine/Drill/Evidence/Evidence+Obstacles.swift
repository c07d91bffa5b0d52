import DeviceModel
import Scenarios
import Wire

/// What keeps a secret from being readable.
struct Obstacle {
  var defect: Defect
  /// A clause of a message, such as "it is not at new/token but at old/token".
  var text: String
  /// The call at fault, where the obstacle itself shows it.
  var call: TracedCall?
  /// What `read` threw, in the words of the app.
  var thrown: String?
  /// Whether it is where the app looks, and nothing is amiss but its protection class.
  var isOnlyClass: Bool = false

  init(_ defect: Defect, _ text: String) {
    self.defect = defect
    self.text = text
  }
}

extension Evidence {
  /// Why a value is not readable after `run`, or nil if it is.
  func obstacle(toReading value: ValueID, after run: Run) throws -> Obstacle? {
    guard var obstacle = try symptom(of: value, after: run) else { return nil }
    if let miss = nearMiss(of: value, in: run) {
      obstacle.defect = .queryMisses
      obstacle.text += "; \(miss.reason)"
      obstacle.call = miss.call
      obstacle.isOnlyClass = false
    }
    return obstacle
  }

  /// Nil if one of the values is readable. Otherwise what keeps the best of them from being so.
  func obstacle(toReadingAnyOf values: [ValueID], after run: Run) throws -> (ValueID, Obstacle)? {
    var obstacles: [(ValueID, Obstacle)] = []
    for value in values {
      guard let obstacle = try obstacle(toReading: value, after: run) else { return nil }
      obstacles.append((value, obstacle))
    }
    return try obstacles.first { try custody.isHeld($0.0, in: run.origin.store) } ?? obstacles.last
  }

  func nearMiss(of value: ValueID, in run: Run) -> NearMiss? {
    custody.plainHolders(of: value, in: run.store).lazy
      .compactMap { run.store[$0]?.item.flatMap { NearMiss($0, in: run) } }.first
  }

  /// What is wrong with the result of `read`, if anything.
  func misreading(of value: ValueID, in run: Run) -> Obstacle? {
    let secret = plan[value.secret]
    var obstacle: Obstacle
    let onlyAccepts = run.program.onlyAccepts(secret)
    switch run.end.reads[secret.name] {
    case .value(let read):
      // A key cannot be exported, so any answer shows that it was used.
      if read == custody.bytes(of: value) || secret.isEnclaveKey { return nil }
      let text = onlyAccepts ? "`accepts` takes another value" : "`read` returns a different value"
      let isFetched = run.calls.contains { !$0.outcome.returned.isEmpty && concerns($0, secret.id) }
      obstacle = Obstacle(isFetched ? .cannotDecode : .notMoved, text)
    case .nothing:
      obstacle = Obstacle(
        .notMoved, onlyAccepts ? "`accepts` refuses it" : "`read` returns nothing")
    case .threw:
      obstacle = Obstacle(.notMoved, onlyAccepts ? "`accepts` fails" : "`read` fails")
      obstacle.thrown = run.end.readErrors[secret.name]
    case nil: return Obstacle(.traps, "the launch ends before `read`")
    }
    // A reader that was given nothing looks in the wrong place. Any other cannot use what it finds.
    for call in run.calls.reversed() {
      guard
        let slot = call.outcome.returned.first(where: { secret.to.names($0, call.storeBefore[$0]) })
      else { continue }
      obstacle.defect = defect(opening: call.storeBefore[slot], for: secret, in: run)
      break
    }
    return obstacle
  }

  /// Why the app can make nothing of an entry, told from what the entry holds.
  private func defect(opening entry: Entry?, for secret: TrackedSecret, in run: Run) -> Defect {
    let hasDeadKey = run.calls.contains { call in
      guard case .useEnclaveKey = call.call else { return false }
      return call.status != .success
    }
    if hasDeadKey { return .keyLeftBehind }
    let texts = entry?.value?.texts ?? []
    guard custody.values(in: entry).contains(where: { $0.secret == secret.id }) else {
      return texts.isEmpty ? .cannotDecode : .cannotDecrypt
    }
    return texts.contains(where: \.isKeyedArchive) ? .cannotUnarchive : .cannotDecode
  }

  /// Why the build under test cannot reach a slot, or nil if it can.
  func barrier(before slot: Slot, in store: Store) -> Obstacle? {
    let client = plan.app.client
    let title = plan.app.title
    let earlier = plan.programs.dropLast().map { $0[0] }
    func lack(of group: String) -> Obstacle {
      guard let owner = earlier.last(where: { $0.client.groups.contains(group) }) else {
        return Obstacle(.missingGroup, "\(title) is not entitled to the access group \(group)")
      }
      let text = "\(title) has lost the access group \(group), which \(owner.title) had"
      return Obstacle(.lostAccess, text)
    }
    switch slot {
    case .keychain:
      guard let group = store[slot]?.item?.group, !client.groups.contains(group) else { return nil }
      return lack(of: group)
    case .defaults(let owner, _), .file(let owner, _):
      if client.lostAppGroups.contains(owner) { return lack(of: owner) }
      if let group = client.appGroups.first(where: { client.privateDomain(ofSuite: $0) == owner }) {
        return Obstacle(
          .notMoved, "\(title) has gained the app group \(group), whose suite starts empty")
      }
      guard owner != client.app, earlier.contains(where: { $0.client.app == owner }) else {
        return nil
      }
      return Obstacle(
        .lostAccess, "\(title) has another bundle id and cannot open the container of \(owner)")
    }
  }

  private func symptom(of value: ValueID, after run: Run) throws -> Obstacle? {
    let secret = plan[value.secret]
    let store = run.store
    let isRead = run.program.reads.contains(secret.name)
    if isRead, isDecidedByRead(secret) {
      guard let misreading = misreading(of: value, in: run) else { return nil }
      let holders = custody.plainHolders(of: value, in: store)
      let barriers = holders.compactMap { barrier(before: $0, in: store) }
      return barriers.min { $0.text < $1.text } ?? misreading
    }
    let slots = secret.to.slots(in: store)
    guard let slot = try slots.first(where: { try custody.holds(value, at: $0, in: store) }) else {
      return try absence(of: value, after: run)
    }
    if let barrier = barrier(before: slot, in: store) { return barrier }
    if let item = store[slot]?.item, var flaw = flaw(in: item, holding: value, isRead: isRead) {
      let isFound = !isRead || misreading(of: value, in: run) == nil
      flaw.isOnlyClass = isFound && secret.to.item?.differsOnlyInClass(from: item) == true
      return flaw
    }
    if isRead { return misreading(of: value, in: run) }
    guard secret.hasObservedDestination, run.origin.phase == .installed, value.age == .old,
      !run.calls.contains(where: { $0.outcome.returned.contains(slot) || $0.changed(slot) })
    else { return nil }
    return Obstacle(.notMoved, "the launch never looks at it, at \(plan.label(slot, in: store))")
  }

  /// The obstacle when the value is not at `to`.
  private func absence(of value: ValueID, after run: Run) throws -> Obstacle {
    let secret = plan[value.secret]
    let store = run.store
    let holders = try custody.holders(of: value, in: store)
    let place = Label.of(secret.to, client: plan.app.client)
    guard !holders.isEmpty else {
      guard !secret.to.slots(in: store).isEmpty else {
        return Obstacle(.removedWithoutCopy, "it is not at \(place) or anywhere else")
      }
      let text = "the value at \(place) is something else"
      if run.program.reads.contains(secret.name) {
        guard var read = misreading(of: value, in: run) else {
          let fleeting = "`read` opens the value at \(place) in this launch, and in no later one"
          return Obstacle(.cannotDecrypt, fleeting)
        }
        if !read.defect.isUnusableValue { read.defect = .cannotDecrypt }
        read.text = "\(text), and \(read.text)"
        return read
      }
      let hint = run.program.isCode ? "; if it is encrypted, give the build a `read`" : ""
      return Obstacle(.mangledValue, text + hint)
    }
    let text = "it is not at \(place) but at \(plan.list(holders, in: store))"
    let barriers = holders.compactMap { barrier(before: $0, in: store) }
    if let barrier = barriers.min(by: { $0.text < $1.text }) {
      return Obstacle(barrier.defect, "\(text); \(barrier.text)")
    }
    let moved = holders.filter { !secret.from.names($0, store[$0]) }
    if secret.to.item?.isSynchronizable == false,
      moved.contains(where: { store[$0]?.item?.isSynchronizable == true })
    {
      return Obstacle(.goesToICloud, "\(text), so it goes to iCloud and the user's other devices")
    }
    return Obstacle(moved.isEmpty ? .notMoved : .wrongDestination, text)
  }

  /// How an item at `to` departs from what the scenario declares.
  private func flaw(in item: KeychainItem, holding value: ValueID, isRead: Bool) -> Obstacle? {
    let secret = plan[value.secret]
    guard let address = secret.to.item else { return nil }
    // An enclave key's row is always stored unprotected; its protection is inside the blob.
    if item.attributes[.tokenID] == nil {
      if let difference = address.difference(from: item) {
        return Obstacle(.wrongDestination, difference)
      }
      if address.place.accessible == nil, let old = secret.from.item?.place.accessible,
        item.accessibility.isWeaker(than: old)
      {
        let text = "it is \(item.accessibility.name), which is weaker than \(old.name)"
        return Obstacle(.weakerProtection, text)
      }
    }
    guard !isRead, secret.declaration.to != nil, !secret.hasObservedDestination,
      !custody.values(in: item.data.map(StoredValue.data)).contains(value)
    else { return nil }
    return Obstacle(.wrongDestination, "it is in the item's generic attribute, not its value")
  }
}

extension Defect {
  /// Whether the app finds the value, and can make nothing of it.
  var isUnusableValue: Bool {
    [.cannotDecode, .cannotUnarchive, .cannotDecrypt, .keyLeftBehind].contains(self)
  }
}

extension SecretBytes {
  var isKeyedArchive: Bool {
    exposed.isPropertyList && exposed.contains(Array("NSKeyedArchiver".utf8))
  }
}

extension TracedCall {
  func changed(_ slot: Slot) -> Bool { changes.contains { $0.slot == slot } }
}
