import Basics
import Declarations
import DeviceModel
import Masking
import Probes
import Scenarios
import Wire

/// What the baseline does for the users of still older releases, and the new code no longer does.
struct OlderPlaces {
  /// Only the team knows whether some user still has such a release.
  private(set) var doubts: [SiteReview.Unrun] = []

  private let old: ProvenVersion
  private let new: ProvenVersion

  init(in comparison: Comparison) throws {
    (old, new) = (comparison.old, comparison.new)
    guard !comparison.isUnchanged else { return }
    let (before, now) = try (old.looks(), new.looks())
    let homes = Set((old.roles.saves + new.roles.saves).flatMap(\.slots))
    let added = now.first { look in
      look.mayHoldSecret && !homes.contains(look.slot) && !before.contains { $0.slot == look.slot }
    }
    let missed = before.filter { look in
      look.mayHoldSecret && !now.contains { $0.slot == look.slot }
    }
    let failed = try failedMoves()
    let lost = (failed.map(\.look) + missed).filter { !homes.contains($0.slot) }
    for look in lost.distinct(by: \.slot) {
      let place = look.place.label(for: old.version.client)
      let mover = failed.first { $0.look.slot == look.slot }?.mover
      let heir = new.code.graph.entities.first { $0.title == mover }
      let entity = heir ?? now.first { $0.slot == look.slot }?.entity ?? added?.entity
      doubts.append(doubt(about: place, in: entity, once: mover ?? look.entity?.title))
    }
  }

  /// `former` names the baseline's code, for when the new code has none that tries.
  private func doubt(about place: String, in entity: Entity?, once former: String?)
    -> SiteReview.Unrun
  {
    let reader = entity ?? new.code.graph.entities.first { $0.title == former }
    let position = reader?.position ?? new.code.storage.sites.first?.position
    let doubt = """
      \(old.code.id) finds what an older release left at \(place), and this code does not
      help: read that place as \(old.code.id) does, or waive it if no user still has such a release
      """
    return SiteReview.Unrun(
      subject: reader?.title ?? former ?? place, position: position ?? new.code.app.spec.position,
      doubt: doubt, fingerprint: new.code.fingerprints.everything)
  }

  /// The baseline's moves of planted values that the new code does not make.
  private func failedMoves() throws -> [(look: Look, mover: String)] {
    let isSame =
      old.code.fingerprints.launch == new.code.fingerprints.launch
      && old.code.fingerprints.whole(old.code.movers)
        == new.code.fingerprints.whole(new.code.movers)
    guard !isSame || !old.code.storage.isLarge else { return [] }
    let planter = try old.version.explore { try Planter(old.version, roles: old.roles) }
    return try planter.found.flatMap { found in
      try found.sighting.distinctMoves.filter { try !isMade($0, of: found) }.map {
        (Look(place: $0.from, slot: $0.origin, entity: nil), found.title)
      }
    }
  }

  private func isMade(_ move: Move, of found: Planter.Found) throws -> Bool {
    let twin = new.code.probes.first {
      $0.key == found.mover?.key && new.version.finished.contains($0)
    }
    let script = Script(
      launch: new.roles.launch.launch + [twin.map { Call($0) }].compactMap(\.self))
    let store = found.sighting.store
    let wasRead = try old.reading(giving: move.sample, after: found.script, on: store) != nil
    if try new.reading(giving: move.sample, after: script, on: store) != nil { return true }
    let run = try new.version.explore { try new.version.observe(script, on: store) }
    // The ledger speaks for code that cannot run.
    guard run.stop == nil else { return true }
    let pattern = SecretPattern(SecretBytes(utf8: move.sample))
    return !wasRead
      && run.after.entries.contains {
        run.after[$0.slot] != store[$0.slot] && Optional($0.entry).holds(pattern)
      }
  }
}

/// A place at which a launch or a reader looks on an empty device.
private struct Look {
  let place: Place
  let slot: Slot
  let entity: Entity?

  var mayHoldSecret: Bool { place.isInKeychain || place.names.contains(where: \.namesASecret) }
}

extension ProvenVersion {
  fileprivate func looks() throws -> [Look] {
    let readings = roles.secrets.flatMap(\.topReadings).distinct(by: \.call)
    let scripts =
      [roles.launch] + readings.map { roles.launch.reading(Reading(call: $0.call), as: "value") }
    let calls = try version.explore {
      try scripts.flatMap { try version.observe($0, on: Store()).calls }
    }
    return calls.distinct(by: \.call).compactMap { traced in
      var device = Device(store: Store())
      guard let place = Place(soughtBy: traced.call, client: version.client),
        let slot = Plant(.data, at: place).store(on: &device, as: version.client)
      else { return nil }
      let callers = version.lines(at: traced.site).compactMap { line in
        code.graph.entities.first { $0.contains(line) && !code.storage.wrappers.isWrapper($0) }
      }
      return Look(place: place, slot: slot, entity: callers.first)
    }
  }
}
