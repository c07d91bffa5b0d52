import Basics
import Declarations
import DeviceModel
import Probes
import Wire

/// One baseline beside the new code, with each of its secrets paired.
struct Comparison {
  let old: ProvenVersion
  let new: ProvenVersion
  /// By the name of the baseline's secret.
  private(set) var pairings: [String: Pairing]
  /// Those that take a secret which the new code would give.
  private(set) var removals: [Removal] = []
  /// For a save that no user has on its own, all the calls that go with it.
  private var companions: [Call: [Call]] = [:]
  /// In their control runs. Later, one may be tried with ids that the other is not.
  private let haveAskedAlike: Bool

  /// Whether all that decides what is stored is the same in both.
  var isUnchanged: Bool { old.code.fingerprints.everything == new.code.fingerprints.everything }

  /// Whether both have asked the keychain for the same, and the new code has given every secret.
  var isAlikeWhenRun: Bool {
    let areGiven = pairings.values.allSatisfy { $0.reading != nil && !$0.isLost }
    return areGiven && haveAskedAlike
  }

  init(old: ProvenVersion, new: ProvenVersion) throws {
    self.old = old
    self.new = new
    haveAskedAlike = old.version.queries.asked == new.version.queries.asked
    let pairer = Pairer(old: old, new: new)
    pairings = try new.version.explore(pairer.pairings)
    for save in old.roles.saves
    where save.secrets.contains(where: { pairings[$0.name]?.isLost == true }) {
      try tryWithCompanions(save, pairer: pairer)
      for secret in save.secrets { try doubtLoss(of: secret, on: save.store) }
    }
    guard !isUnchanged else { return }
    for removal in try Removal.all(from: old, to: new) { try take(removal, finder: pairer.finder) }
  }

  /// Whether the new code saves and reads a save's secrets just as the baseline does.
  func isUnchanged(_ save: Save) -> Bool {
    let successors = save.secrets.compactMap { pairings[$0.name]?.successor }
    guard let first = successors.first, successors.count == save.secrets.count else {
      return isUnchanged
    }
    return isUnchanged
      || old.code.fingerprints.life(of: save.secrets, savedBy: save.writer)
        == new.code.fingerprints.life(of: successors, savedBy: new.roles.save(of: first)?.writer)
  }

  /// Whether the new code also removes them as the baseline does.
  func erasesAlike(_ save: Save) -> Bool {
    let successors = save.secrets.compactMap { pairings[$0.name]?.successor }
    return isUnchanged
      || old.code.fingerprints.whole(save.secrets.flatMap(\.erasers).map(\.probe.entity))
        == new.code.fingerprints.whole(successors.flatMap(\.erasers).map(\.probe.entity))
  }

  func writers(with save: Save) -> [Call] {
    save.writer.map { companions[$0] ?? [$0] } ?? []
  }

  private mutating func take(_ removal: Removal, finder: ReadingFinder) throws {
    let secret = removal.secret
    guard case .read(let reading, isGiven: true) = pairings[secret.name]?.fate,
      let store = old.roles.save(of: secret)?.store
    else { return }
    // What the reader itself removes, its own story shows.
    let read = try new.version.explore { try finder.observe(secret.value, by: reading, on: store) }
    guard secret.slots.contains(where: { read.after[$0] != nil }) else { return }
    if let doubt = removal.doubt {
      pairings[secret.name]?.fate = .doubtful(doubt)
    } else {
      removals.append(removal)
    }
  }

  /// A move may need a name and a password, which one caller saves with two calls.
  private mutating func tryWithCompanions(_ save: Save, pairer: Pairer) throws {
    guard let writer = save.writer else { return }
    let shared = callers(of: writer)
    let group = old.roles.saves.filter { other in
      other.writer.map { $0 == writer || !shared.isDisjoint(with: callers(of: $0)) } == true
    }
    let values = group.reduce(into: [:]) { $0.merge($1.values) { first, _ in first } }
    guard group.count > 1,
      let store = try old.store(after: group.compactMap(\.writer), values: values)
    else { return }
    let earlier = save.secrets.filter { !$0.isGenerated }.compactMap { pairings[$0.name] }
    let again = try new.version.explore {
      try earlier.map { try pairer.pairing($0, on: store, value: $0.secret.value) }
    }
    guard again.count(where: \.isLost) < earlier.count(where: \.isLost) else { return }
    companions[writer] = group.compactMap(\.writer)
    for pairing in again { pairings[pairing.secret.name] = pairing }
  }

  private func callers(of writer: Call) -> Set<Entity> {
    let entity = writer.probe.entity
    return writer.probe.isLifted
      ? [entity]
      : Set(
        old.code.graph.accesses(to: entity).filter { $0.effects.overlaps(.changes) }.map(\.holder))
  }

  /// A secret is not called lost while code that was not run may move it.
  private mutating func doubtLoss(of secret: SavedSecret, on store: Store) throws {
    guard let pairing = pairings[secret.name], pairing.isLost, let reading = pairing.reading else {
      return
    }
    if let doubt = new.code.unknownSetting(behind: reading.probe, since: old.code) {
      pairings[secret.name]?.fate = .doubtful(doubt)
      return
    }
    let ran = new.code.graph.descendants(
      of: new.roles.launch.launch.flatMap(\.probe.accesses).flatMap(\.callees) + [
        reading.probe.entity
      ])
    let steps = Set(new.roles.launch.launch.map(\.probe.entity))
    for mover in new.code.movers where !steps.contains(mover) {
      let isChanged = isNewOrChanged(mover)
      guard isChanged || (new.code.isLaunchLeftOut && new.code.launchPath.contains(mover)) else {
        continue
      }
      let probes = new.code.probes.filter { $0.isDirect && $0.entity == mover }
      let runnable = probes.filter { new.version.obstacles[$0] == nil }
      let isSkipped = new.version.spec.skip.contains { mover.path.hasSuffix($0.value) }
      guard !ran.contains(mover) || isSkipped else { continue }
      let reason: String
      if runnable.isEmpty, isChanged {
        reason =
          "the new code does not read it, unless \(mover.title) moves it, which cannot be run here"
      } else if try runnable.contains(where: {
        try new.gives(secret.value, by: reading, after: $0, on: store) == true
      }) {
        reason =
          "the new code reads it only after \(mover.title), which the launch was not seen to call"
      } else {
        continue
      }
      let help = "\nhelp: give the code that runs at launch with --launch"
      pairings[secret.name]?.fate = .doubtful(NoVerdict(reason + help, at: mover.position))
      return
    }
  }

  private func isNewOrChanged(_ entity: Entity) -> Bool {
    let hash = new.code.storage.fingerprints.hash(of: entity)
    return !old.code.movers.contains { old.code.storage.fingerprints.hash(of: $0) == hash }
  }
}
