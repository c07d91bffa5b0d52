import DeviceModel
import Masking
import Scenarios
import Wire

/// Answers which places hold which value of which secret.
final class Custody {
  /// Values up to this size are searched once.
  static let largestRemembered: Int = 65_536

  private let plan: Plan
  /// The values that are looked for.
  let tracked: [ValueID]
  /// Runs the app's `read` to recognise an encrypted value. Nil to go by the bytes alone.
  private let lookahead: Lookahead?
  /// The secrets that the app's `read` can vouch for.
  private let sealable: Set<SecretID>
  private var foundInBytes: [SecretBytes: [ValueID]] = [:]
  /// Checks ask about one store many times in a row.
  private var latestCensus: (store: Store, holders: [ValueID: [Slot]])?

  init(plan: Plan, tracking values: [ValueID], lookahead: Lookahead?) {
    self.plan = plan
    tracked = values
    self.lookahead = lookahead
    let readable = plan.secrets.filter { plan.app.reads.contains($0.name) && !$0.isEnclaveKey }
    sealable = lookahead != nil && plan.app.isCode ? Set(readable.map(\.id)) : []
  }

  func bytes(of value: ValueID) -> SecretBytes { plan[value.secret].pattern(value.age).secret }

  /// The values that are spelled out in `bytes`.
  func values(in bytes: SecretBytes) -> [ValueID] {
    if let known = foundInBytes[bytes] { return known }
    let haystack = Haystack(bytes)
    let found = tracked.filter { plan[$0.secret].pattern($0.age).isFound(in: haystack) }
    if bytes.exposed.count <= Self.largestRemembered { foundInBytes[bytes] = found }
    return found
  }

  func values(in stored: StoredValue?) -> [ValueID] {
    stored?.texts.flatMap(values(in:)) ?? []
  }

  /// Old wrappers kept the value in the generic attribute, so that counts too.
  func values(in entry: Entry?) -> [ValueID] {
    values(in: entry?.value) + values(in: entry?.item?.attributes[.generic])
  }

  /// The slots in which the value is spelled out.
  func plainHolders(of value: ValueID, in store: Store) -> [Slot] {
    guard isUsable(value, in: store) else { return [] }
    if let latestCensus, latestCensus.store == store { return latestCensus.holders[value] ?? [] }
    var holders: [ValueID: [Slot]] = [:]
    for (slot, entry) in store.entries {
      for found in values(in: entry) where holders[found]?.last != slot {
        holders[found, default: []].append(slot)
      }
    }
    latestCensus = (store, holders)
    return holders[value] ?? []
  }

  /// The plain holders, and the declared places whose encrypted value the app can still read.
  func holders(of value: ValueID, in store: Store) throws -> [Slot] {
    let secret = plan[value.secret]
    let plain = plainHolders(of: value, in: store)
    guard sealable.contains(secret.id) else { return plain }
    let destinations = secret.to.slots(in: store).filter { slot in
      !values(in: store[slot]).contains { $0.secret == secret.id }
    }
    if secret.isHeldByAnyValueAtDestination { return plain + destinations }
    let sources = secret.from.slots(in: store).filter { slot in
      value.age == .old && secret.sealedSource != nil && store[slot]?.value == secret.sealedSource
        && !destinations.contains(slot)
    }
    // Each is tried without the other copies, which `read` might fall back on.
    var holders = plain
    if !destinations.isEmpty, try appReads(value, from: store, without: plain + sources) {
      holders += destinations
    }
    if !sources.isEmpty, try appReads(value, from: store, without: plain + destinations) {
      holders += sources
    }
    return holders
  }

  /// Whether the value is at `slot`. For a plain value this does not look at the rest of the store.
  func holds(_ value: ValueID, at slot: Slot, in store: Store) throws -> Bool {
    guard let entry = store[slot] else { return false }
    if values(in: entry).contains(value) { return isUsable(value, in: store) }
    guard sealable.contains(value.secret), plan[value.secret].isPlaced(at: slot, entry) else {
      return false
    }
    return try holders(of: value, in: store).contains(slot)
  }

  func isHeld(_ value: ValueID, in store: Store) throws -> Bool {
    if isPlainlyHeld(value, in: store) { return true }
    guard sealable.contains(value.secret) else { return false }
    return try !holders(of: value, in: store).isEmpty || appReads(value, from: store, without: [])
  }

  func isAnyHeld(_ values: [ValueID], in store: Store) throws -> Bool {
    try values.contains { isPlainlyHeld($0, in: store) }
      || values.contains { try isHeld($0, in: store) }
  }

  /// Whether some place holds the value encrypted.
  func isSealed(_ value: ValueID, in store: Store) throws -> Bool {
    try holders(of: value, in: store).count > plainHolders(of: value, in: store).count
  }

  /// The secrets that `changes` can have taken a copy from, in the scenario's order.
  func secrets(endangeredBy changes: [Change]) -> [SecretID] {
    guard !changes.isEmpty else { return [] }
    // An encrypted value can be lost with any key, and by any flag that makes the app overlook it.
    let endangered = sealable.union(changes.flatMap { values(in: $0.old).map(\.secret) })
    return endangered.sorted { $0.index < $1.index }
  }

  private func isPlainlyHeld(_ value: ValueID, in store: Store) -> Bool {
    guard isUsable(value, in: store) else { return false }
    let secret = plan[value.secret]
    // Nearly always it is at one of its own places, which spares a look at the whole store.
    for address in [secret.to, secret.from] {
      let slots = address.slots(in: store)
      if slots.contains(where: { values(in: store[$0]).contains(value) }) { return true }
    }
    return !plainHolders(of: value, in: store).isEmpty
  }

  private func isUsable(_ value: ValueID, in store: Store) -> Bool {
    !plan[value.secret].isEnclaveKey || store.canUseEnclaveKey(bytes(of: value))
  }

  /// The build under test is never told a secret, so if it can read one, the store holds it.
  private func appReads(_ value: ValueID, from store: Store, without slots: [Slot]) throws -> Bool {
    var store = store
    for slot in slots { store[slot] = nil }
    return try lookahead?.reads(from: store)[plan[value.secret].name] == .value(bytes(of: value))
  }
}

extension StoredValue {
  /// Every run of bytes inside the value, the keys of its dictionaries included.
  var texts: [SecretBytes] {
    switch self {
    case .string(let bytes), .data(let bytes): [bytes]
    case .array(let elements): elements.flatMap(\.texts)
    case .dictionary(let entries):
      entries.sorted { $0.key < $1.key }.flatMap { [SecretBytes(utf8: $0.key)] + $0.value.texts }
    case .bool, .integer, .real, .date, .accessControl, .authenticationContext, .null, .foreign: []
    }
  }
}
