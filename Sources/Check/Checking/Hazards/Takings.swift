import Declarations
import DeviceModel
import Probes
import Scenarios
import Wire

/// Which of the baseline's secrets each of a version's calls takes from a user who has them.
struct Takings {
  struct Loss: Hashable {
    let secret: String
    /// Whether the call was for another account than the secret's.
    let isOfOtherAccount: Bool
    /// Whether the call was given a value, and has saved an empty one.
    let isBlanked: Bool
  }

  /// For each call that changes storage and runs here.
  private(set) var losses: [Probe: Set<Loss>]

  init(of proven: ProvenVersion, from kept: [Hazards.Kept], by reading: (Hazards.Kept) -> Reading)
    throws
  {
    let (version, launch) = (proven.version, proven.roles.launch)
    let probes = proven.code.probes.filter {
      $0.effects.overlaps(.changes) && $0.distance != .onInstance
        && !proven.code.storage.wrappers.isWrapper($0.entity) && version.finished.contains($0)
    }
    losses = try version.explore {
      let installed = try version.observe(launch, on: Store()).after
      let quiet = try QuietRuns(of: probes, in: version, after: launch, on: installed) {
        launch.saving(Call($0))
      }
      var found = Dictionary(uniqueKeysWithValues: quiet.running.map { ($0, Set<Loss>()) })
      for own in kept {
        // A secret's own save may have refused the value of its quiet run.
        let writers = quiet.running.filter { $0.key == own.save.writer?.probe.key }
        let affected = try Set(quiet.affected(by: own.save.store) + writers)
        // Defaults give the same answer to a change whatever they hold.
        for probe in quiet.running
        where affected.contains(probe) || probe.effects.contains(.changesPlain) {
          found[probe]?.formUnion(
            try Self.losses(of: own, read: reading(own), to: probe, in: proven))
        }
      }
      return found
    }
  }

  /// Whether the call is given a new value of the secret, and the keychain refuses it as a
  /// duplicate, unknown to the caller.
  static func dropsSave(of kept: Hazards.Kept, _ probe: Probe, in proven: ProvenVersion) throws
    -> Bool
  {
    let call = ownCall(probe, for: kept)
    guard !probe.returnsValue, !Set(probe.inputs).isDisjoint(with: secretInputs(of: kept)) else {
      return false
    }
    // As a save it is waited for, and as a read it shows whether it throws.
    let name = kept.secret.name
    let script = proven.roles.launch.saving(call).reading(Reading(call: call), as: name)
    let run = try proven.version.explore {
      try proven.version.observe(script, on: kept.save.store, seed: 2)
    }
    guard run.failure == nil, run.reads[name] != .threw,
      let last = run.calls.last(where: \.call.isKeychainCall),
      last.outcome.reply.status == .duplicateItem
    else { return false }
    // An empty device shows which item it was, since another's refusal says nothing of the secret.
    var empty = Device(store: Store())
    let changes = try empty.perform(last.call, as: run.client).changes
    return changes.contains { kept.secret.slots.contains($0.slot) }
  }

  private static func secretInputs(of kept: Hazards.Kept) -> [String] {
    guard let writer = kept.save.writer else { return [] }
    return writer.probe.inputs.filter { writer[$0] != .fixed(Call.firstID) }
  }

  /// The call for the secret's account, with another value.
  private static func ownCall(_ probe: Probe, for kept: Hazards.Kept) -> Call {
    let secrets = secretInputs(of: kept)
    return Call(probe) { input in
      .fixed(
        secrets.contains(input) ? Write.value(of: input, variant: 1).exposedText : Call.firstID)
    }
  }

  private static func losses(
    of kept: Hazards.Kept, read reading: Reading, to probe: Probe, in proven: ProvenVersion
  ) throws -> [Loss] {
    let launch = proven.roles.launch
    let finder = ReadingFinder(version: proven.version, launch: launch)
    let own = ownCall(probe, for: kept)
    let other = own.forSecondID
    let hasAccount = kept.save.writer != kept.save.writer?.forSecondID
    return try (hasAccount && other != own ? [own, other] : [own]).compactMap { call in
      let run = try proven.version.observe(launch.saving(call), on: kept.save.store, seed: 2)
      // The next launch reads, since one that finds a flag gone may clear the keychain.
      guard run.failure == nil,
        try finder.gives(kept.secret.value, by: reading, on: run.after) == false
      else { return nil }
      // In a list or a table, another value may now come first.
      let parts = try finder.parts(of: reading.call, on: run.after)?.parts ?? []
      guard !parts.contains(ResultPart(path: reading.path, value: kept.secret.value)) else {
        return nil
      }
      let isEmpty =
        kept.successor?.slots.contains { run.after[$0]?.value?.bytes?.exposed == [] } == true
      return Loss(
        secret: kept.secret.name, isOfOtherAccount: call != own,
        isBlanked: isEmpty && !probe.inputs.isEmpty)
    }
  }
}
