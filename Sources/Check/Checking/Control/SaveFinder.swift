import Basics
import Declarations
import DeviceModel
import Masking
import Probes
import Scenarios
import Wire

/// The control run: keeps the writes whose secrets their own version reads back.
struct SaveFinder {
  private let version: Version
  private let launch: Script
  private let finder: ReadingFinder
  private let readers: QuietRuns
  private let erasers: QuietRuns
  private var code: AppCode { version.code }

  init(_ version: Version, launch: Script) throws {
    self.version = version
    self.launch = launch
    finder = ReadingFinder(version: version, launch: launch)
    let installed = try version.observe(launch, on: Store()).after
    readers = try finder.readers(on: installed)
    let changers = version.code.probes.filter {
      $0.effects.overlaps([.deletesFromKeychain, .changesPlain])
    }
    erasers = try QuietRuns(of: changers, in: version, after: launch, on: installed) {
      launch.saving(Call($0))
    }
  }

  func roles(among writes: [Write]) throws -> Roles {
    var roles = Roles(launch: launch, readers: readers.running)
    var unread: [Write] = []
    var proven: Set<Access> = []
    for distance in Probe.Distance.allCases {
      let covered = roles.saves.reduce(Set<Slot>()) { $0.union($1.slots) }
      let tried = try writes.filter { self.distance(of: $0.call?.probe) == distance }
        .filter { !$0.slots.isSubset(of: covered) }
        .filter {
          $0.call?.probe.isLifted != true || proven.isDisjoint(with: $0.call?.probe.accesses ?? [])
        }
        .map { (write: $0, save: try save(by: $0)) }
      unread += tried.map(\.write)
      proven.formUnion(tried.compactMap(\.save).compactMap(provenWrite))
      for save in tried.compactMap(\.save).sorted(by: isBetter)
      where isNew(save, beside: roles.saves) {
        roles.saves.append(try withErasers(markingLists(save)))
      }
    }
    let read = roles.saves.reduce(Set<Slot>()) { $0.union($1.slots) }
    roles.unread = unread.filter { $0.slots.isDisjoint(with: read) }
    SecretNamer.name(&roles.saves)
    return roles
  }

  /// A statement that encodes or decodes stands for its declaration, where that does not run.
  private func distance(of probe: Probe?) -> Probe.Distance {
    guard let probe else { return .direct }
    let standsIn =
      probe.codesValue && !version.finished.contains { $0.isDirect && $0.entity == probe.entity }
    return standsIn ? .direct : probe.distance
  }

  /// The one keychain write of a declaration that has run whole. Out of it, that write lacks what came
  /// before, and so may name a place that no user has.
  private func provenWrite(in save: Save) -> Access? {
    guard let probe = save.writer?.probe, probe.isDirect, save.slots.contains(where: \.isInKeychain)
    else { return nil }
    let writes = probe.accesses.filter { $0.effects.contains(.writesKeychain) }
    return writes.count == 1 ? writes.first : nil
  }

  private func isNew(_ save: Save, beside others: [Save]) -> Bool {
    !save.slots.isSubset(of: others.reduce([]) { $0.union($1.slots) })
  }

  /// The highest writer also sets the flags that go with a save, so more of the app can read it.
  private func isBetter(_ left: Save, than right: Save) -> Bool {
    func rank(of save: Save) -> [Int] {
      let direct = save.secrets.flatMap(\.readings).count(where: \.probe.isDirect)
      let entity = save.writer?.probe.entity
      let isCalled = entity.map(code.storage.callers.isCalled) ?? true
      let beneath = entity.map { code.graph.descendants(of: [$0]).count } ?? .max
      let given = save.secrets.count { !$0.isGenerated }
      return [isCalled ? 1 : 0, given, direct, save.store.entries.count, beneath]
    }
    return rank(of: right).lexicographicallyPrecedes(rank(of: left))
  }

  /// An input that nothing gives back may be the key of a dictionary, and so an id.
  private func save(by write: Write) throws -> Save? {
    var best = (write: write, secrets: try givenSecrets(of: write))
    let unread = write.inputs.keys.filter { input in !best.secrets.contains { $0.input == input } }
    if let call = write.call, write.inputs.count > 1,
      !best.secrets.contains(where: \.hasDirectReader)
    {
      let ids = Set(call.probe.inputs).subtracting(write.inputs.keys)
      for input in write.inputs.keys.sorted()
      where unread.contains(input) || write.inputs.count == 2 {
        guard
          let other = try WriteFinder(version, launch: launch).write(
            by: call.probe, ids: ids.union([input]))
        else { continue }
        let secrets = try givenSecrets(of: other)
        if secrets.contains(where: \.hasDirectReader) { best = (other, secrets) }
      }
    }
    guard best.secrets.isEmpty else {
      return Save(
        writer: best.write.call.map { fixing($0, except: best.secrets) }, secrets: best.secrets,
        store: best.write.store)
    }
    return try generatedSave(by: write)
  }

  /// Gives each input that is no secret the text that it had in the control run.
  private func fixing(_ call: Call, except secrets: [SavedSecret]) -> Call {
    let rest = call.probe.inputs.filter { input in !secrets.contains { $0.input == input } }
    return rest.reduce(call) {
      $0.replacing(.secret($1), with: .fixed(Write.value(of: $1).exposedText))
    }
  }

  private func givenSecrets(of write: Write) throws -> [SavedSecret] {
    guard !write.inputs.isEmpty else { return [] }
    let readers = try readers.affected(by: write.store)
    var refusers: [Probe] = []
    let results = try readers.compactMap { probe -> (Call, [ResultPart])? in
      guard let (parts, launch) = try finder.parts(of: Call(probe), on: write.store) else {
        return nil
      }
      if ReadingFinder.isRefusal(parts, in: launch) { refusers.append(probe) }
      // What takes the secret away, as a sign-out does, is no reader of it.
      let keepsAll = write.slots.allSatisfy { launch.after[$0]?.value == write.store[$0]?.value }
      return keepsAll || probe.inputs.isEmpty && probe.returnsValue ? (Call(probe), parts) : nil
    }
    return try write.inputs.sorted { $0.key < $1.key }.compactMap { input, slots in
      let value = Write.value(of: input)
      var readings = results.compactMap { ReadingFinder.reading(of: value, among: $1, from: $0) }
      if !readings.contains(where: \.probe.isDirect) {
        readings += try finder.acceptors(of: value, among: refusers, on: write.store)
      }
      return secret(input: input, value: value, at: slots, in: write.store, readings: readings)
    }
  }

  /// A value that the app makes, or makes of its input, is whatever its reader gives.
  private func generatedSave(by write: Write) throws -> Save? {
    // What the launch makes is there in the quiet runs too.
    let readers = try write.call == nil ? readers.running : readers.affected(by: write.store)
    // What a removal answers is its status.
    let getters = readers.filter {
      $0.entity.detail.result?.name != "Bool" || !$0.effects.contains(.deletesFromKeychain)
    }
    let places = write.slots.map {
      (slot: $0, name: Place($0, write.store[$0], client: version.client).identity)
    }
    let secrets = try places.sorted { $0.name < $1.name }.compactMap { slot, _ -> SavedSecret? in
      let found = try getters.flatMap {
        try finder.readings(of: slot, by: Call($0), on: write.store)
      }
      let best = ranked(found.map(\.0)).first
      guard let value = found.first(where: { $0.0 == best })?.1 else { return nil }
      let readings = found.filter { $0.1 == value }.map(\.0)
      return secret(input: nil, value: value, at: [slot], in: write.store, readings: readings)
    }
    guard !secrets.isEmpty else { return nil }
    return Save(
      writer: write.call.map { fixing($0, except: []) }, secrets: secrets, store: write.store)
  }

  private func secret(
    input: String?, value: SecretBytes, at slots: Set<Slot>, in store: Store, readings: [Reading]
  ) -> SavedSecret? {
    let places = slots.map { Place($0, store[$0], client: version.client) }.sorted {
      $0.identity < $1.identity
    }
    guard let place = places.first(where: \.isInKeychain) ?? places.first, !readings.isEmpty else {
      return nil
    }
    return SavedSecret(
      name: input ?? "", input: input, value: value, slots: slots, place: place, readings: readings,
      topReadings: ranked(readings))
  }

  /// The highest of those that are nearest to what the app itself does.
  private func ranked(_ readings: [Reading]) -> [Reading] {
    // What edits a value in place has read it too, but is not how the app gets it.
    let calls = readings.filter { reading in
      let probe = reading.probe
      let edits = probe.takesValue && !probe.returnsValue && probe.effects.contains(.writesKeychain)
      return !probe.isLook && (!edits || reading.takesCandidate)
    }
    let live = code.live(calls.isEmpty ? readings : calls, by: \.probe)
    let least = live.map { distance(of: $0.probe) }.min()
    let nearest = live.filter { distance(of: $0.probe) == least }
    func rank(of reading: Reading) -> [Int] {
      let flaws = [
        reading.probe.entity.has(.isPrivate), !reading.probe.returnsValue, reading.takesCandidate,
      ]
      return flaws.map { $0 ? 1 : 0 }
    }
    return code.topmost(nearest, by: \.probe).sorted {
      rank(of: $0).lexicographicallyPrecedes(rank(of: $1))
    }
  }

  /// Saves once more, to see whether a reader then gives both values.
  private func markingLists(_ save: Save) throws -> Save {
    let others = save.secrets.compactMap(\.input).map { ($0, Write.value(of: $0, variant: 1)) }
    guard let writer = save.writer, !others.isEmpty else { return save }
    let values = Dictionary(others) { first, _ in first }
    let store = try version.observe(launch.saving(writer), on: save.store, values: values, seed: 1)
      .after
    var save = save
    for (index, secret) in save.secrets.enumerated() {
      guard let reading = secret.topReadings.first,
        let other = secret.input.flatMap({ values[$0] }),
        let parts = try finder.parts(of: reading.call, on: store)?.parts
      else { continue }
      let given = parts.filter { $0.path == reading.path }.map(\.value)
      save.secrets[index].isListed = given.contains(secret.value) && given.contains(other)
    }
    return save
  }

  private func withErasers(_ save: Save) throws -> Save {
    // Defaults give the same answer to a removal whether or not they hold anything.
    let isInKeychain = save.slots.allSatisfy(\.isInKeychain)
    let probes = try (isInKeychain ? erasers.affected(by: save.store) : erasers.running).filter(
      \.isDirect)
    let results = try probes.map { probe in
      (probe, try version.observe(launch.saving(Call(probe)), on: save.store, seed: 2))
    }
    var save = save
    for (index, secret) in save.secrets.enumerated() {
      let erasers = results.filter { _, launch in
        launch.failure == nil
          && secret.slots.allSatisfy { launch.after[$0] == nil }
      }
      save.secrets[index].erasers = code.topmost(
        code.live(erasers.map(\.0), by: \.self), by: \.self
      ).map { Call($0) }
    }
    return save
  }
}

extension SavedSecret {
  fileprivate var hasDirectReader: Bool { readings.contains(where: \.probe.isDirect) }
}
