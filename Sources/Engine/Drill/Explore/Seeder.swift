import Basics
import DeviceModel
import Scenarios
import Wire

/// Makes the store that the first build leaves, and checks that the secrets are where declared.
struct Seeder {
  private(set) var plan: Plan
  private let launcher: Launcher

  init(plan: Plan, launcher: Launcher) {
    self.plan = plan
    self.launcher = launcher
  }

  /// Each secret's value and `from`, with the group filled in.
  var placements: [SecretPlacement] {
    plan.secrets.map { secret in
      let place = secret.from.item.map { Place.keychain($0.place) } ?? secret.declaration.from
      return SecretPlacement(name: secret.name, value: secret.value, place: place)
    }
  }

  /// Also settles the values that only the first build can make: enclave keys and ciphertexts.
  mutating func seed() throws -> State {
    var store = Store()
    var reads: [String: ReadResult] = [:]
    let first = plan.programs[0][0]
    switch plan.scenario.builds[0].app.body {
    case _ where plan.lastStage == 0: break
    case .none:
      for secret in plan.secrets { try write(secret, to: &store) }
    case .snapshot(let makeStore): store = try makeStore(placements)
    case .steps, .code:
      let run = try Installer(plan: plan, launcher: launcher)
        .launchEarlierBuild(first, from: State(stage: 0, store: store, cause: .start))
      (store, reads) = (run.store, run.end.reads)
    }
    for index in plan.secrets.indices {
      try adoptValue(of: index, from: store, read: reads[plan.secrets[index].name])
    }
    return State(stage: 0, store: store, cause: .start)
  }

  private func write(_ secret: TrackedSecret, to store: inout Store) throws {
    guard secret.from.slots(in: store).isEmpty else {
      throw InputError(
        "'\(secret.name)' has the same `from` as another secret", at: secret.declaration.position,
        help: "if one value holds both, give the first build a body that stores it")
    }
    var device = Device(store: store)
    var client = plan.programs[0][0].client
    // A first build with no body need not repeat the groups that its places name.
    if let group = secret.from.item?.identity[.accessGroup]?.bytes {
      client.groups.append(group.exposedText)
    }
    var value = StoredValue.data(secret.value)
    if secret.declaration.isEnclaveKey {
      var random = SeededRandom(seed: plan.programs[0][0].seed, purpose: secret.name)
      let place = secret.from.item?.place
      let control = AccessControl(
        protection: (place?.accessible ?? .whenUnlockedThisDeviceOnly).rawValue,
        flags: place?.accessControl ?? .privateKeyUsage)
      let wrap = StorageCall.wrapEnclaveKey(
        SecretBytes(random.lettersAndDigits(count: 32)), control)
      value = try device.perform(wrap, as: client).reply.value ?? value
    }
    let call = StepTarget(secret.declaration.from, at: secret.from).add(value)
    let status = try device.perform(call, as: client).reply.status
    guard status == .success else {
      throw InputError(
        "'\(secret.name)' cannot be stored at its `from`: the keychain gives \(status.code) "
          + (status.name ?? ""), at: secret.declaration.position)
    }
    store = device.store
  }

  private mutating func adoptValue(of index: Int, from store: Store, read: ReadResult?) throws {
    let secret = plan.secrets[index]
    let custody = Custody(plan: plan, tracking: [secret], launcher: nil)
    let slots = secret.from.slots(in: store)
    let holders = custody.plainHolders(of: 0, in: store)
    var slot = slots.first(where: holders.contains)
    if secret.declaration.isEnclaveKey {
      slot = slots.first { store[$0]?.value?.bytes.map(Store.isEnclaveBlob) == true }
      if let blob = slot.flatMap({ store[$0]?.value?.bytes }) {
        plan.secrets[index] = secret.replacingValue(with: blob)
        return
      }
    } else if slot == nil, holders.isEmpty, read == .value(secret.value), let sealed = slots.first,
      let value = store[sealed]?.value
    {
      slot = sealed
      if plan.app.isCode, plan.app.reads.contains(secret.name) {
        plan.secrets[index].sealedSource = value
      } else {
        plan.secrets[index] = secret.replacingValue(with: value.flattened)
      }
    }
    let client = plan.programs[0][0].client
    var reason: String?
    if let slot {
      reason = store[slot]?.item.flatMap { secret.from.item?.difference(from: $0) }
    } else {
      let places = holders.map { Label.of($0, store[$0], client: client) }.sorted()
      reason =
        places.isEmpty ? "it is not stored at all" : "it is at \(places.joined(separator: " and "))"
    }
    guard let reason else { return }
    throw InputError(
      "build \(plan.scenario.builds[0].id) does not leave '\(secret.name)' at its `from`, "
        + "\(Label.of(secret.from, client: client)): \(reason)", at: secret.declaration.position,
      help: holders.isEmpty && !slots.isEmpty
        ? "if that build encrypts the value, give it a `read` for '\(secret.name)'" : nil)
  }
}
