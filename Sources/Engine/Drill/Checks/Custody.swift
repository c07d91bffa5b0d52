import DeviceModel
import Masking
import Scenarios
import Wire

/// Answers which places hold which secret. A secret is known by its index in `secrets`.
final class Custody {
  let secrets: [TrackedSecret]
  private let plan: Plan
  /// Runs the app's `read` to recognise an encrypted value. Nil to go by the bytes alone.
  private let launcher: Launcher?
  private let canBeSealed: [Bool]
  private var foundInBytes: [SecretBytes: [Int]] = [:]
  private var censuses: [Store: [[Slot]]] = [:]
  private var probes: [Store: [String: ReadResult]] = [:]

  init(plan: Plan, tracking secrets: [TrackedSecret], launcher: Launcher?) {
    self.plan = plan
    self.secrets = secrets
    self.launcher = launcher
    canBeSealed = secrets.map {
      launcher != nil && plan.app.isCode && plan.app.reads.contains($0.name)
        && !$0.declaration.isEnclaveKey
    }
  }

  /// The secrets that are spelled out in `bytes`.
  func secrets(in bytes: SecretBytes) -> [Int] {
    if let known = foundInBytes[bytes] { return known }
    let haystack = Haystack(bytes)
    let found = secrets.indices.filter { secrets[$0].pattern.isFound(in: haystack) }
    if bytes.exposed.count <= 65_536 { foundInBytes[bytes] = found }
    return found
  }

  func secrets(in value: StoredValue?) -> [Int] {
    switch value {
    case .string(let bytes), .data(let bytes): secrets(in: bytes)
    case .array(let elements): elements.flatMap(secrets(in:))
    case .dictionary(let entries):
      entries.flatMap { secrets(in: $0.value) + secrets(in: SecretBytes(utf8: $0.key)) }.sorted()
    default: []
    }
  }

  /// Old wrappers kept the value in the generic attribute, so that counts too.
  func secrets(in entry: Entry?) -> [Int] {
    secrets(in: entry?.value) + secrets(in: entry?.item?.attributes[.generic])
  }

  /// For each secret, the slots in which it is spelled out.
  func plainHolders(in store: Store) -> [[Slot]] {
    if let known = censuses[store] { return known }
    var census = [[Slot]](repeating: [], count: secrets.count)
    for (slot, entry) in store.entries {
      for index in secrets(in: entry) where census[index].last != slot {
        let secret = secrets[index]
        if !secret.declaration.isEnclaveKey || store.canUseEnclaveKey(secret.value) {
          census[index].append(slot)
        }
      }
    }
    // A bound on memory in a large search; a census is cheap to take again.
    if censuses.count > 20_000 { censuses.removeAll(keepingCapacity: true) }
    censuses[store] = census
    return census
  }

  func plainHolders(of index: Int, in store: Store) -> [Slot] { plainHolders(in: store)[index] }

  /// The plain holders, and the declared places whose encrypted value the app can still read.
  func holders(of index: Int, in store: Store) throws -> [Slot] {
    let secret = secrets[index]
    var holders = plainHolders(of: index, in: store)
    guard canBeSealed[index] else { return holders }
    let destinations = secret.to.slots(in: store).filter { !holders.contains($0) }
    if secret.isHeldByAnyValueAtDestination { return holders + destinations }
    let sources = secret.from.slots(in: store).filter {
      secret.sealedSource != nil && store[$0]?.value == secret.sealedSource
        && !destinations.contains($0)
    }
    // Each is tried without the other copies, which `read` might fall back on.
    let plain = holders
    if !destinations.isEmpty, try appReads(index, from: store, without: plain + sources) {
      holders += destinations
    }
    if !sources.isEmpty, try appReads(index, from: store, without: plain + destinations) {
      holders += sources
    }
    return holders
  }

  func isHeld(_ index: Int, in store: Store) throws -> Bool {
    guard plainHolders(of: index, in: store).isEmpty else { return true }
    guard canBeSealed[index] else { return false }
    return try !holders(of: index, in: store).isEmpty || appReads(index, from: store, without: [])
  }

  /// The secrets, out of `candidates`, that `before` holds and `after` does not.
  func lost(_ candidates: [Int], from before: Store, to after: Store) throws -> [Int] {
    let census = plainHolders(in: after)
    return try candidates.filter {
      try census[$0].isEmpty && !isHeld($0, in: after) && isHeld($0, in: before)
    }
  }

  /// The build under test is never told a secret, so if it can read one, the store holds it.
  private func appReads(_ index: Int, from store: Store, without slots: [Slot]) throws -> Bool {
    var store = store
    for slot in slots { store[slot] = nil }
    if probes[store] == nil, let launcher {
      let state = State(stage: plan.lastStage, store: store, cause: .start)
      probes[store] = try launcher.run(Job(plan.app, from: state)).end.reads
    }
    return probes[store]?[secrets[index].name] == .value(secrets[index].value)
  }
}
