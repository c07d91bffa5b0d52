import Basics
import DeviceModel
import Masking
import Probes
import Scenarios
import Wire

/// A call that leaves something on the device which may be a secret.
struct Write {
  /// Nil for the launch itself. Each secret has the name of its input.
  let call: Call?
  /// What a first launch and the call leave.
  let store: Store
  /// By input, the slots whose contents depend on it.
  let inputs: [String: Set<Slot>]
  /// The slots with a value that the app made, or that its caller chose in some other way.
  let generated: Set<Slot>

  var slots: Set<Slot> { inputs.values.reduce(generated) { $0.union($1) } }

  /// The text that an input is given, which turns up nowhere by chance.
  static func value(of input: String, variant: UInt64 = 0) -> SecretBytes {
    var random = SeededRandom(seed: variant, purpose: "input " + input)
    return SecretBytes(random.lettersAndDigits(count: 32))
  }
}

/// Finds the probes that store, and what each of their inputs is for, by varying one at a time.
struct WriteFinder {
  private let version: Version
  private let launch: Script
  /// What a first launch leaves.
  private let installed: Store

  init(_ version: Version, launch: Script) throws {
    self.version = version
    self.launch = launch
    installed = try version.observe(launch, on: Store()).after
  }

  func writes() throws -> [Write] {
    let probes = version.code.probes.filter {
      $0.effects.overlaps([.writesKeychain, .changesPlain])
    }
    return try [ofLaunch()].compactMap(\.self) + probes.compactMap { try write(by: $0) }
  }

  /// `ids` are inputs that are known to name a user.
  func write(by probe: Probe, ids: Set<String> = []) throws -> Write? {
    let marked = Call(probe) { ids.contains($0) ? .fixed(Call.firstID) : .secret($0) }
    guard let store = try run(marked) else { return nil }
    let written = store.slots(differingFrom: installed)
    guard !written.isEmpty else { return nil }
    var inputs: [String: Set<Slot>] = [:]
    var others = ids
    for input in probe.inputs where !ids.contains(input) {
      guard let other = try run(marked, varying: input) else { continue }
      let slots = other.slots(differingFrom: store)
      let namesPlace = other.slots(differingFrom: installed) != written
      if namesPlace || !isSecret(input, of: probe, at: slots, in: store) {
        others.insert(input)
      } else {
        inputs[input] = slots
      }
    }
    guard others == ids else { return try write(by: probe, ids: others) }
    let rest = inputs.values.reduce(written) { $0.subtracting($1) }.filter {
      mayBeSecret($0, in: store)
    }
    let isChosen = probe.takesValue && inputs.isEmpty
    let generated =
      try isChosen ? rest : random(among: rest, in: store, after: launch.saving(marked))
    let write = Write(call: marked, store: store, inputs: inputs, generated: generated)
    return write.slots.isEmpty ? nil : write
  }

  private func ofLaunch() throws -> Write? {
    let slots = installed.slots(differingFrom: Store()).filter { mayBeSecret($0, in: installed) }
    let generated = try random(among: slots, in: installed, after: launch)
    return generated.isEmpty
      ? nil : Write(call: nil, store: installed, inputs: [:], generated: generated)
  }

  private func random(among slots: Set<Slot>, in store: Store, after script: Script) throws
    -> Set<Slot>
  {
    guard !slots.isEmpty else { return [] }
    let other = try version.observe(script, on: Store(), values: values(in: script), seed: 1).after
    return slots.intersection(store.slots(differingFrom: other))
  }

  private func run(_ call: Call, varying input: String? = nil) throws -> Store? {
    let script = launch.saving(call)
    var values = values(in: script)
    if let input { values[input] = Write.value(of: input, variant: 1) }
    let observation = try version.observe(script, on: Store(), values: values)
    return observation.failure == nil ? observation.after : nil
  }

  private func values(in script: Script) -> [String: SecretBytes] {
    let inputs = script.saves.flatMap(\.probe.inputs)
    return Dictionary(inputs.map { ($0, Write.value(of: $0)) }) { first, _ in first }
  }

  /// Whatever is in the keychain is a secret. In defaults or a file, it takes a sign.
  private func isSecret(_ input: String, of probe: Probe, at slots: Set<Slot>, in store: Store)
    -> Bool
  {
    guard !slots.isEmpty else { return false }
    if input.namesASecret || slots.contains(where: { mayBeSecret($0, in: store) }) { return true }
    guard version.code.graph.effects(of: probe.entity).overlaps(.keychain) else {
      return version.code.counterparts.contains(probe.entity.path) || probe.entity.name.namesASecret
    }
    // What is not there in the clear has been sealed with a key from the keychain.
    return !slots.contains { store[$0].holds(SecretPattern(Write.value(of: input))) }
  }

  private func mayBeSecret(_ slot: Slot, in store: Store) -> Bool {
    slot.isInKeychain
      || Place(slot, store[slot], client: version.client).names.contains(
        where: version.code.storage.isSensitive)
  }
}
