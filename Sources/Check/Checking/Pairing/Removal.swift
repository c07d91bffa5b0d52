import Basics
import DeviceModel
import Probes

/// Something that iOS calls for every user, outside the launch that was run, and that removes a
/// secret in the new code and not in the baseline.
struct Removal {
  let secret: SavedSecret
  let entry: Probe
  /// The launch, with that call in its place.
  let script: Script
  /// Whether it reads the value first, so that it may keep one that is not made up.
  let looksFirst: Bool

  static func all(from old: ProvenVersion, to new: ProvenVersion) throws -> [Removal] {
    try new.code.certainEntries.filter { !new.roles.launch.launches($0) }.flatMap { entry in
      let earlier = try old.code.certainEntries.first { $0.key == entry.key }.map {
        try old.removals(by: $0, of: old.roles.saves)
      }
      return try new.removals(by: entry, of: old.roles.saves).filter { removal in
        earlier?.contains { $0.secret.name == removal.secret.name } != true
      }
    }
  }

  var doubt: NoVerdict? {
    guard !entry.isConditional else {
      let reason = """
        \(entry.title) now removes it when the user leaves the app, under a condition that was not run
        help: waive it if that is meant
        """
      return NoVerdict(reason, at: entry.accesses.first?.position)
    }
    guard looksFirst else { return nil }
    let reason = """
      \(entry.title) now reads it and then removes it, for a made-up value on a phone that is offline
      help: remove it only when a server has refused it; if the value is at fault, write a scenario with a real one
      """
    return NoVerdict(reason, at: entry.entity.position)
  }
}

extension ProvenVersion {
  fileprivate func removals(by entry: Probe, of saves: [Save]) throws -> [Removal] {
    let script = Script(
      launch: code.entries.filter { $0 == entry || roles.launch.launches($0) }.map { Call($0) })
    return try version.explore {
      // So that the ledger knows whether it runs, even where nothing was saved.
      _ = try version.observe(script, on: Store())
      return try saves.flatMap { save -> [Removal] in
        let launch = try version.observe(roles.launch, on: save.store)
        let whole = try version.observe(script, on: save.store)
        guard whole.failure == nil else { return [] }
        let fetched = whole.calls.dropFirst(launch.calls.count).flatMap(\.outcome.returned)
        let held = Set(whole.after.entries.compactMap(\.entry.value))
        return save.secrets.filter { secret in
          let values = secret.slots.compactMap { launch.after[$0]?.value }
          return !values.isEmpty && held.isDisjoint(with: values)
            && secret.slots.allSatisfy { whole.after[$0] == nil }
        }
        .map {
          Removal(
            secret: $0, entry: entry, script: script,
            looksFirst: !$0.slots.isDisjoint(with: fetched))
        }
      }
    }
  }
}
