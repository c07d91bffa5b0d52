import Basics
import Declarations
import DeviceModel
import Masking
import Probes
import Scenarios
import Wire

/// Pairs the baseline's secrets with the new code's readers: by declaration, by what a reader gives,
/// and then by what the two have in common.
struct Pairer {
  let old: Roles
  let new: Roles
  let oldCode: AppCode
  let finder: ReadingFinder
  var version: Version { finder.version }

  init(old: ProvenVersion, new: ProvenVersion) {
    self.old = old.roles
    self.new = new.roles
    oldCode = old.code
    finder = ReadingFinder(version: new.version, launch: new.roles.launch)
  }

  /// By the name of the baseline's secret.
  func pairings() throws -> [String: Pairing] {
    var found: [String: Pairing] = [:]
    for save in old.saves {
      for secret in save.secrets { found[secret.name] = try pairing(of: secret, on: save.store) }
    }
    for save in old.saves {
      for secret in save.secrets where found[secret.name] == nil {
        let taken = Set(found.values.compactMap(\.successor?.name))
        let leftovers = new.secrets.filter { !taken.contains($0.name) }
        found[secret.name] = try pairing(ofUnpaired: secret, in: save, among: leftovers)
      }
    }
    return found.filter { !isPhantom($0.value, among: found) }
  }

  /// Whether the reader gives the secret from another state of the baseline's.
  func pairing(_ pairing: Pairing, on store: Store, value: SecretBytes) throws -> Pairing {
    guard let reading = pairing.reading,
      let isGiven = try finder.gives(value, by: reading, on: store)
    else {
      return pairing
    }
    return Pairing(
      secret: pairing.secret, successor: pairing.successor, fate: .read(reading, isGiven: isGiven))
  }

  private func pairing(of secret: SavedSecret, on store: Store) throws -> Pairing? {
    if let successor = try successorByDeclaration(of: secret, on: store) {
      return try pairing(secret, with: successor, on: store)
    }
    for readings in [\SavedSecret.topReadings, \.readings] {
      guard let successor = try first(among: new.secrets, giving: secret, by: readings, on: store)
      else { continue }
      return try pairing(secret, with: successor, on: store)
    }
    for reading in secret.topReadings {
      guard
        let same = new.readers.first(where: { $0.key == reading.probe.key }) ?? unrun(reading)
          ?? rewritten(reading)
      else {
        continue
      }
      let isTaken = new.secrets.flatMap(\.readings).contains { $0.probe == same }
      let moved = try anyReading(of: secret, by: same, on: store)
      guard moved != nil || !isTaken else { continue }
      let fate = try fate(of: secret, by: [moved ?? reading.moved(to: same)], on: store)
      return Pairing(secret: secret, fate: fate)
    }
    for probe in version.code.live(new.readers, by: \.self).sorted(by: { $0.distance < $1.distance }
    ) {
      guard let reading = try anyReading(of: secret, by: probe, on: store) else { continue }
      return Pairing(secret: secret, fate: .read(reading, isGiven: true))
    }
    return nil
  }

  private func unrun(_ reading: Reading) -> Probe? {
    version.code.probes.first { $0.key == reading.probe.key && $0.effects.overlaps(.reads) }
  }

  /// A lifted read is known by its text. If that is gone, it is the one new read of its declaration.
  private func rewritten(_ reading: Reading) -> Probe? {
    let earlier = Set(old.readers.map(\.key))
    let fresh = new.readers.filter {
      $0.isLifted && $0.returnsValue && $0.codesValue == reading.probe.codesValue
        && $0.title == reading.probe.title && !earlier.contains($0.key)
    }
    return reading.probe.isLifted && fresh.count == 1 ? fresh.first : nil
  }

  func anyReading(of secret: SavedSecret, by probe: Probe, on store: Store) throws
    -> Reading?
  {
    guard let parts = try finder.parts(of: Call(probe), on: store)?.parts else { return nil }
    return try ReadingFinder.reading(of: secret.value, among: parts, from: Call(probe))
      ?? finder.acceptors(of: secret.value, among: [probe], on: store).first
  }

  private func successorByDeclaration(of secret: SavedSecret, on store: Store) throws
    -> SavedSecret?
  {
    let keys = Set(secret.readings.map(\.key))
    let writer = old.save(of: secret)?.writer?.probe.key
    let scored = new.secrets.map { successor in
      let hasWriter = writer != nil && new.save(of: successor)?.writer?.probe.key == writer
      let readers = successor.readings.count { keys.contains($0.key) }
      return (
        successor, score: 2 * readers + (hasWriter && successor.input == secret.input ? 1 : 0)
      )
    }
    let best = scored.filter { $0.score > 0 && $0.score == scored.map(\.score).max() }.map(\.0)
    // The bytes of an item hold all of its fields, and so do not tell which one has been renamed.
    return try
      (best.count > 1 ? first(among: best, giving: secret, by: \.topReadings, on: store) : nil)
      ?? best.first
  }

  private func first(
    among successors: [SavedSecret], giving secret: SavedSecret,
    by readings: KeyPath<SavedSecret, [Reading]>, on store: Store
  ) throws -> SavedSecret? {
    try successors.first { successor in
      try successor[keyPath: readings].contains {
        try finder.gives(secret.value, by: $0, on: store) == true
      }
    }
  }

  private func pairing(_ secret: SavedSecret, with successor: SavedSecret, on store: Store) throws
    -> Pairing
  {
    let keys = Set(secret.readings.map(\.probe.key))
    let paired = successor.topReadings.filter { keys.contains($0.probe.key) }
    var fate = try fate(
      of: secret, by: paired.isEmpty ? successor.topReadings : paired, on: store,
      needsAll: !paired.isEmpty)
    if case .read(let lost, isGiven: false) = fate {
      let found = try fallbacks(for: lost.probe).compactMap {
        try anyReading(of: secret, by: $0, on: store)
      }
      if let reading = found.first {
        let reason = """
          only a statement of \(reading.probe.title) gives it, and the code around that was not seen to
          help: write a scenario with a save and that read
          """
        let doubt = NoVerdict(reason, at: reading.probe.accesses.first?.position)
        fate = lost.probe.isLifted ? .read(reading, isGiven: true) : .doubtful(doubt)
      }
    }
    if case .read(let reading, let isGiven) = fate {
      var reason: String?
      if isGiven {
        reason = try doubt(aboutGiving: secret, to: successor, by: reading, on: store)
      } else if paired.isEmpty {
        reason = try doubt(aboutFormOf: secret, givenTo: reading, on: store)
      }
      if let reason {
        fate = .doubtful(NoVerdict(reason, at: reading.probe.entity.position))
      } else if isGiven, let broken = try brokenReading(of: secret, besides: reading, on: store) {
        fate = .read(broken, isGiven: false)
      }
    }
    return Pairing(secret: secret, successor: successor, fate: fate)
  }

  /// A declaration that cannot run may fall back on the old place in its next statement. And any read of
  /// the app's own counts for more than a call of a wrapper that keydrill has made up.
  private func fallbacks(for lost: Probe) -> [Probe] {
    let reads = version.code.probes.filter {
      $0.isLifted && $0.effects.overlaps(.reads) && $0.returnsValue
    }
    guard lost.distance != .onInstance else { return reads }
    return lost.isLifted && !lost.codesValue ? reads.filter { $0.entity == lost.entity } : []
  }

  private func fate(
    of secret: SavedSecret, by readings: [Reading], on store: Store, needsAll: Bool = true
  )
    throws -> Pairing.Fate
  {
    var results: [(reading: Reading, isGiven: Bool)] = []
    var obstacle: NoVerdict?
    for reading in readings {
      let launch = try finder.observe(secret.value, by: reading, on: store)
      // A trap is the app's own doing, and the drill reports it. A stop is not.
      guard launch.stop == nil else {
        obstacle = version.obstacle(in: launch, running: reading.probe)
        continue
      }
      results.append((reading, launch.reads.values.contains(.value(secret.value))))
    }
    guard let chosen = results.first(where: { $0.isGiven != needsAll }) ?? results.first else {
      return .doubtful(obstacle ?? NoVerdict("its reader does not run here"))
    }
    return .read(chosen.reading, isGiven: chosen.isGiven)
  }

  /// A new secret that nothing has stored or moved is this one under another name, if they have
  /// something in common.
  private func pairing(
    ofUnpaired secret: SavedSecret, in save: Save, among leftovers: [SavedSecret]
  )
    throws -> Pairing
  {
    let launch = try version.observe(new.launch, on: save.store, seed: 2)
    if launch.stop != nil, let step = new.launch.launch.last,
      let obstacle = version.obstacle(in: launch, running: step.probe)
    {
      return Pairing(secret: secret, fate: .doubtful(obstacle))
    }
    if let reader = untriedReader(of: secret) {
      let reason = "\(reader.title) still reads a secret, and keydrill found no way to call it"
      return Pairing(secret: secret, fate: .doubtful(NoVerdict(reason, at: reader.position)))
    }
    if leftovers.isEmpty, let reader = strayReader(of: secret) {
      let reason = "\(reader.title) is still in use, and is no longer seen to read from storage"
      return Pairing(secret: secret, fate: .doubtful(NoVerdict(reason, at: reader.position)))
    }
    let traits = Self.traits(of: secret, in: save)
    let scored = leftovers.map {
      ($0, traits.intersection(Self.traits(of: $0, in: new.save(of: $0))).count)
    }
    let isField = save.secrets.count { $0.slots == secret.slots } > 1
    if let (successor, score) = scored.max(by: { $0.1 < $1.1 }) {
      if score > 0 { return try pairing(secret, with: successor, on: save.store) }
      let reason =
        "nothing reads it any more, and '\(successor.name)' is new, so it may have been renamed"
      let position = successor.topReadings.first?.probe.entity.position
      if !isField {
        return Pairing(secret: secret, fate: .doubtful(NoVerdict(reason, at: position)))
      }
    }
    let stays = !isField && secret.slots.contains { launch.after[$0] != nil }
    return Pairing(secret: secret, fate: .gone(staysBehind: stays))
  }

  /// Its declarations, their types, and the parts of its place.
  private static func traits(of secret: SavedSecret, in save: Save?) -> Set<String> {
    let entities = (secret.readings.map(\.probe) + [save?.writer?.probe].compactMap(\.self)).map(
      \.entity)
    let names = entities.flatMap { [$0.title, $0.owner] }.compactMap(\.self) + secret.place.names
    return Set(names + [secret.name])
  }
}

extension Reading {
  func moved(to other: Probe) -> Reading {
    Reading(call: call.moved(to: other), answer: answer, path: path)
  }
}

extension Call {
  /// The same call of another version's probe.
  func moved(to other: Probe) -> Call { Call(other) { self[$0] ?? .fixed(Self.firstID) } }
}
