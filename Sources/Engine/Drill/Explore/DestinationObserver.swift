import DeviceModel
import Scenarios
import Wire

/// Settles each `to: auto`, by seeing where an unharmed launch leaves the secret.
struct DestinationObserver {
  private let plan: Plan
  private let installer: Installer
  private let custody: Custody

  init(plan: Plan, runner: JobRunner) {
    self.plan = plan
    installer = Installer(plan: plan, runner: runner)
    custody = Custody(plan: plan, tracking: plan.secrets.map(\.id.old), lookahead: nil)
  }

  func resolvedPlan(from seeded: State) throws -> Plan {
    let observed = plan.secrets.filter(\.hasObservedDestination)
    guard !observed.isEmpty else { return plan }
    let launches = try installer.unharmedStarts(from: installer.roots(from: seeded)).map {
      (first: try installer.lookahead.nextLaunch(from: $0), other: try launchOtherwise(from: $0))
    }
    var resolved = plan
    for secret in observed {
      var addresses: [Address] = []
      for (first, other) in launches {
        let others = try destinations(of: secret, after: other)
        for slot in try destinations(of: secret, after: first) {
          let address = Address(observed: slot, in: first.store, alsoAt: others, in: other.store)
          if !addresses.contains(where: { $0.names(slot, first.store[slot]) }) {
            addresses.append(address)
          }
        }
      }
      resolved[secret.id].to = addresses.isEmpty ? secret.from : Address(anyOf: addresses)
    }
    return resolved
  }

  /// The same launch with other randomness and at another time, to show which names are generated.
  private func launchOtherwise(from start: State) throws -> Run {
    var store = start.store
    store[.defaults(domain: plan.app.client.app, key: Bystanders.name)] = .value(.text("other"))
    return try installer.lookahead.nextLaunch(
      from: State(stage: start.stage, store: store, phase: .running))
  }

  /// The new places of a secret. A copy in the clear beside one in the keychain is not among them,
  /// so that `secrecy` and `cleanup` still see it.
  private func destinations(of secret: TrackedSecret, after run: Run) throws -> [Slot] {
    let store = run.store
    let holders = custody.plainHolders(of: secret.id.old, in: store)
    let moved = holders.filter { !secret.from.names($0, store[$0]) }
    guard holders.contains(where: { store[$0]?.item != nil }) else {
      return try sealedDestination(of: secret, after: run, beside: holders).map { [$0] } ?? moved
    }
    return moved.filter { store[$0]?.item != nil }
  }

  /// The last place written, of those without which `read` no longer gives the secret.
  private func sealedDestination(of secret: TrackedSecret, after run: Run, beside plain: [Slot])
    throws -> Slot?
  {
    var store = run.store
    for slot in plain { store[slot] = nil }
    func isRead(from store: Store) throws -> Bool {
      try installer.lookahead.reads(from: store)[secret.name] == .value(secret.value)
    }
    guard plan.app.isCode, plan.app.reads.contains(secret.name), try isRead(from: store) else {
      return nil
    }
    return try run.slotsThatMaySeal(secret, in: store).first { slot in
      var without = store
      without[slot] = nil
      return try !isRead(from: without)
    }
  }
}
