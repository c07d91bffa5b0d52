import Declarations
import DeviceModel
import Probes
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

  private static func losses(
    of kept: Hazards.Kept, read reading: Reading, to probe: Probe, in proven: ProvenVersion
  ) throws -> [Loss] {
    let launch = proven.roles.launch
    let finder = ReadingFinder(version: proven.version, launch: launch)
    let secrets = kept.save.writer.map { writer in
      writer.probe.inputs.filter { writer[$0] != .fixed(Call.firstID) }
    }
    let own = Call(probe) { input in
      .fixed(
        secrets?.contains(input) == true
          ? Write.value(of: input, variant: 1).exposedText : Call.firstID)
    }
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
