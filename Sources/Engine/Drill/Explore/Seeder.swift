import Basics
import DeviceModel
import Scenarios
import Wire

/// Makes the store that the first build leaves, and checks that the secrets are where declared.
struct Seeder {
  private(set) var plan: Plan
  private let runner: JobRunner
  private let first: Runnable

  init(_ scenario: Scenario, seed: UInt64, runner: JobRunner) throws {
    plan = try runner.generated.plan(for: scenario, seed: seed, runner: runner)
    self.runner = runner
    first = plan.programs[0][0]
  }

  /// Each secret's value and `from`, with the group filled in.
  var placements: [SecretPlacement] {
    plan.secrets.map { secret in
      let place = secret.from.place(for: first.client) ?? secret.declaration.from
      return SecretPlacement(name: secret.name, value: secret.value, place: place)
    }
  }

  /// Also settles what only the first build can: `from: auto`, enclave keys and ciphertexts.
  mutating func seed() throws -> State {
    var store = Store()
    var run: Run?
    switch plan.scenario.builds[0].app.body {
    case _ where plan.lastStage == 0: break
    case .none:
      for secret in plan.secrets { try write(secret, to: &store) }
    case .snapshot(let makeStore):
      store = try makeStore(placements)
      // Nothing shows which references the app that left it had saved.
      store.savedReferences = Set(store.items.map(\.referenceNumber))
    case .steps, .code:
      run = try Installer(plan: plan, runner: runner)
        .launchEarlierBuild(first, from: State(stage: 0, store: store))
      store = run?.store ?? store
    }
    let custody = Custody(plan: plan, tracking: plan.secrets.map(\.id.old), lookahead: nil)
    for id in plan.secrets.map(\.id) {
      let holders = custody.plainHolders(of: id.old, in: store)
      let isRead = run?.end.reads[plan[id].name] == .value(plan[id].value)
      if plan[id].declaration.from == .auto {
        var slots = holders
        if holders.isEmpty, isRead, let run {
          slots = try SealFinder(plan: plan, runner: runner).source(of: plan[id], after: run)
        }
        observeSource(of: id, at: slots, in: store)
      }
      do {
        try adoptValue(of: id, heldAt: holders, isRead: isRead, in: store)
      } catch var error as InputError {
        guard holders.isEmpty, let run else { throw error }
        let save = EmptySave(run: run, mask: runner.generated.mask(for: plan))
        error.message += save.account
        error.help = save.likelyCause ?? (save.thrown == nil ? error.help : nil)
        throw error
      }
    }
    runner.generated.recordStoredForms(in: plan)
    return State(stage: 0, store: store, phase: .running)
  }

  private mutating func observeSource(of id: SecretID, at slots: [Slot], in store: Store) {
    let ordered = slots.sorted { plan.label($0, in: store) < plan.label($1, in: store) }
    plan[id].from = Address(anyOf: ordered.map { Address(observed: $0, in: store) })
    let to = plan[id].declaration.to
    if to == nil || to == .auto { plan[id].to = plan[id].from }
  }

  private func write(_ secret: TrackedSecret, to store: inout Store) throws {
    let isGenerated = secret.from.item?.place.wildcards.isEmpty == false
    guard isGenerated || secret.from.slots(in: store).isEmpty else {
      throw InputError(
        "\(secret.quoted) has the same `from` as another secret", at: secret.declaration.position,
        help: "if one value holds both, give the first build a body that stores it")
    }
    var device = Device(store: store)
    var client = first.client
    // A first build with no body need not repeat the groups that its places name.
    if let group = secret.from.item?.identity[.accessGroup]?.bytes {
      client.groups.append(group.exposedText)
    }
    var random = SeededRandom(seed: first.seed, purpose: secret.name)
    var value = StoredValue.data(secret.value)
    if secret.isEnclaveKey {
      let place = secret.from.item?.place
      let control = AccessControl(
        protection: (place?.accessible ?? .whenUnlockedThisDeviceOnly).rawValue,
        flags: place?.accessControl ?? .privateKeyUsage)
      let scalar = SecretBytes(random.lettersAndDigits(count: 32))
      value = try device.perform(.wrapEnclaveKey(scalar, control), as: client).reply.value ?? value
    }
    let place = secret.declaration.from.withGeneratedNames(from: &random)
    let call = StepTarget(place, at: Address(place, client: first.client)).add(value)
    let status = try device.perform(call, as: client).reply.status
    guard status == .success else {
      throw InputError(
        "\(secret.quoted) cannot be stored at its `from`: the keychain gives \(status.code) "
          + (status.name ?? ""), at: secret.declaration.position)
    }
    store = device.store
  }

  /// `isRead` tells whether the first build's own `read` gave the secret.
  private mutating func adoptValue(
    of id: SecretID, heldAt holders: [Slot], isRead: Bool, in store: Store
  ) throws {
    let secret = plan[id]
    let slots = secret.from.slots(in: store)
    var slot = slots.first(where: holders.contains)
    if secret.isEnclaveKey {
      let blobs = slots.compactMap { store[$0]?.value?.bytes }
      if let blob = blobs.first(where: Store.isEnclaveBlob) {
        return plan[id].replaceValue(with: blob)
      }
      slot = nil
    } else if holders.isEmpty, isRead, let sealed = slots.first, let value = store[sealed]?.value {
      slot = sealed
      if plan.app.isCode, plan.app.reads.contains(secret.name) {
        plan[id].sealedSource = value
      } else {
        plan[id].replaceValue(with: value.flattened)
      }
    }
    guard let slot else { throw misplacement(of: secret, heldAt: holders, in: store) }
    if let item = store[slot]?.item, let difference = secret.from.item?.difference(from: item) {
      throw misplacement(of: secret, difference)
    }
  }

  private func misplacement(of secret: TrackedSecret, heldAt holders: [Slot], in store: Store)
    -> InputError
  {
    let places = holders.map { Label.of($0, store[$0], client: first.client) }.sorted()
    guard places.isEmpty else {
      return misplacement(of: secret, "it is at \(places.joined(separator: " and "))")
    }
    var error = misplacement(of: secret, "it is not stored at all")
    let isSomethingThere = secret.declaration.from == .auto || !secret.from.slots(in: store).isEmpty
    if isSomethingThere, first.isCode {
      error.help = "if that build encrypts the value, give it a `read` for \(secret.quoted)"
    } else if isSomethingThere {
      error.help =
        "store it with 'value: $\(secret.name)', or inside text with ${\(secret.name)}, as in "
        + "'{\"token\": \"${\(secret.name)}\"}'"
    }
    return error
  }

  private func misplacement(of secret: TrackedSecret, _ reason: String) -> InputError {
    let place =
      secret.declaration.from == .auto
      ? "anywhere" : "at its `from`, \(Label.of(secret.from, client: first.client))"
    return InputError(
      "\(first.title) does not leave \(secret.quoted) \(place): \(reason)",
      at: secret.declaration.position)
  }
}

extension Place {
  /// The place with a made-up value for each attribute that may be anything.
  fileprivate func withGeneratedNames(from random: inout SeededRandom) -> Place {
    guard case .keychain(var item) = self else { return self }
    for key in item.wildcards.sorted(by: { $0.rawValue < $1.rawValue }) {
      item.attributes[key] = .string(SecretBytes(random.lettersAndDigits(count: 12)))
    }
    item.wildcards = []
    return .keychain(item)
  }
}
