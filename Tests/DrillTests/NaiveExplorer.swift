import DeviceModel
import Results
import Scenarios
import Wire

@testable import Drill

/// The search and its main checks as the manual words them, with nothing shared or skipped:
/// no merging of states, every launch from its start, every crash really run, a lock at every call.
struct NaiveExplorer {
  struct Found: Hashable {
    var check: Check
    var secret: String?
    var line: Int?
  }

  private enum Harm: Equatable {
    case crash
    case powerLoss(dropping: Int)
    case error(Status)
    case outage
    case lock(hides: Bool)
    case reboot(hides: Bool)
    case unlock
    case garble
  }

  private struct Launched {
    var store: Store
    /// What else could strike each call.
    var options: [[Harm]] = []
    var defaultsWrites: [Change] = []
  }

  let plan: Plan
  let depth: Int
  /// Each store and each finding, with the fewest faults that it takes.
  private(set) var stores: [Store: Int] = [:]
  private(set) var found: [Found: Int] = [:]

  init(plan: Plan, depth: Int) {
    (self.plan, self.depth) = (plan, depth)
  }

  mutating func explore(from store: Store, faults: Int = 0, streak: Int = 0) throws {
    guard streak < 3 else { return }
    stores[store] = min(stores[store] ?? faults, faults)
    try follow(store, harms: [], faults: faults, streak: streak)
  }

  private mutating func follow(_ origin: Store, harms: [(Int, Harm)], faults: Int, streak: Int)
    throws
  {
    let launched = try launch(origin, harms: harms, faults: faults)
    if harms.isEmpty { checkUnharmed(from: origin, to: launched.store, faults: faults) }
    if !harms.isEmpty || launched.store != origin {
      try explore(from: launched.store, faults: faults, streak: harms.isEmpty ? streak + 1 : 0)
    }
    guard faults < depth else { return }
    var next: [(Int, Harm)] =
      harms.isEmpty ? [(-1, .reboot(hides: false)), (-1, .reboot(hides: true))] : []
    switch harms.last?.1 {
    case .crash, .powerLoss: return
    default: break
    }
    for (index, options) in launched.options.enumerated() where index >= harms.last?.0 ?? 0 {
      next += options.map { (index, $0) }.filter { new in !harms.contains { $0 == new } }
    }
    for harm in next { try follow(origin, harms: harms + [harm], faults: faults + 1, streak: 0) }
  }

  private mutating func launch(_ origin: Store, harms: [(Int, Harm)], faults: Int) throws
    -> Launched
  {
    var device = Device(store: origin)
    if case (_, .reboot(let hides))? = harms.first {
      device = Device(store: origin, lockState: .beforeFirstUnlock)
      device.hidesLockedItems = hides
    }
    var process = try plan.app.build.start(plan.app.request(on: device))
    var result = Launched(store: origin)
    var reply: StorageReply?
    var (isOut, garbled, readBack) = (false, Set<Slot>(), [Slot: SecretBytes]())
    while true {
      let index = result.options.count
      var (injected, garbles) = (Status?.none, false)
      result.store = device.store
      for (at, harm) in harms where at == index {
        switch harm {
        case .crash: return result
        case .powerLoss(let count):
          for change in result.defaultsWrites.suffix(count).reversed() {
            result.store[change.slot] = change.old
          }
          for secret in plan.secrets
          where holders(secret, result.store).isEmpty && !holders(secret, device.store).isEmpty {
            note(.preserved, secret.name, faults: faults)
          }
          return result
        case .error(let status): injected = status
        case .outage: isOut = true
        case .lock(let hides):
          device.lock()
          device.hidesLockedItems = hides
        case .unlock: device.unlock()
        case .garble: garbles = true
        case .reboot: break
        }
      }
      result.options.append(
        [.crash] + result.defaultsWrites.indices.map { .powerLoss(dropping: $0 + 1) })
      guard case .call(let call, let site) = try process.resume(with: reply) else { return result }
      if call.isKeychainCall {
        result.options[index] += Fault.injectedErrors.map(Harm.error) + [.outage]
        result.options[index] +=
          device.lockState == .unlocked ? [.lock(hides: false), .lock(hides: true)] : [.unlock]
        if let status = injected ?? (isOut ? .notAvailable : nil) {
          reply = StorageReply(status)
          continue
        }
      }
      let before = device.store
      var outcome = try device.perform(call, as: plan.app.client)
      if call.writesDefaults { result.defaultsWrites += outcome.changes }
      for change in outcome.changes where change.new == nil || call.writesKeychainValue {
        garbled.remove(change.slot)
        let bytes = change.new?.value?.bytes
        guard
          plan.secrets.contains(where: { $0.value == bytes || $0.to.names(change.slot, change.new) }
          )
        else { continue }
        result.options[index].append(.garble)
        if garbles { garbled.insert(change.slot) }
      }
      if let slot = outcome.returned.first, let bytes = outcome.reply.value?.bytes {
        if garbled.contains(slot) {
          let altered = plan.secrets.compactMap { $0.pattern.altered(in: bytes) }.first
          outcome.reply.value = .data(
            altered
              ?? SecretBytes(bytes.exposed.dropLast() + bytes.exposed.suffix(1).map { $0 ^ 1 }))
        } else if plan.secrets.contains(where: { $0.value == bytes }) {
          readBack[slot] = bytes
        }
      }
      let line = plan.app.build.frames(at: site)[0].position.line
      check(outcome, from: before, to: device.store, readBack: readBack, line: line, faults: faults)
      reply = outcome.reply
    }
  }

  private mutating func check(
    _ outcome: CallOutcome, from before: Store, to after: Store, readBack: [Slot: SecretBytes],
    line: Int?,
    faults: Int
  ) {
    guard !outcome.changes.isEmpty else { return }
    for secret in plan.secrets {
      let (had, has) = (holders(secret, before), holders(secret, after))
      if !had.isEmpty, has.isEmpty { note(.preserved, secret.name, faults: faults) }
      let leftSource = had.contains { secret.from.names($0, before[$0]) && !has.contains($0) }
      let isSafe = has.contains { slot in
        readBack[slot] == secret.value || outcome.changes.contains { $0.slot == slot }
      }
      if leftSource, !isSafe { note(.order, secret.name, line: line, faults: faults) }
    }
    for (slot, entry) in Bystanders.entries(for: plan)
    where before[slot] == entry && after[slot] != entry {
      note(.bystanders, nil, line: line, faults: faults)
    }
  }

  private mutating func checkUnharmed(from origin: Store, to store: Store, faults: Int) {
    for secret in plan.secrets {
      let places = holders(secret, store)
      if places.contains(where: { secret.to.names($0, store[$0]) }) {
        if places.count > 1 { note(.cleanup, secret.name, faults: faults) }
      } else if faults > 0, !holders(secret, origin).isEmpty {
        note(.recovers, secret.name, faults: faults)
      }
    }
  }

  private func holders(_ secret: TrackedSecret, _ store: Store) -> [Slot] {
    store.entries.filter { $0.entry.value?.bytes == secret.value }.map(\.slot)
  }

  private mutating func note(_ check: Check, _ secret: String?, line: Int? = nil, faults: Int) {
    let key = Found(check: check, secret: secret, line: line)
    found[key] = min(found[key] ?? faults, faults)
  }
}
