import Basics
import Declarations
import DeviceModel
import Probes
import Wire

// A second look at a pairing, for where the reader that was found is not the whole truth.
extension Pairer {
  /// A save under a made-up name stands for the real one that passes through the same code. Once the
  /// update has rewritten that code it stands for nothing, and the real one decides.
  func isPhantom(_ pairing: Pairing, among all: [String: Pairing]) -> Bool {
    let secret = pairing.secret
    guard secret.place.names.contains(Call.firstID),
      let writer = old.save(of: secret)?.writer?.probe,
      !secret.readings.contains(where: { $0.probe.key == pairing.reading?.probe.key })
    else { return false }
    if case .read(_, isGiven: true) = pairing.fate { return false }
    return old.saves.contains { save in
      guard let real = save.writer?.probe, real != writer, real.isDirect,
        oldCode.graph.descendants(of: [real.entity]).contains(writer.entity)
      else { return false }
      return save.secrets.contains {
        !$0.place.names.contains(Call.firstID) && all[$0.name]?.reading != nil
      }
    }
  }

  /// A way in which the baseline got it, that still runs and gives nothing: the launch, or a reader of
  /// which only what lies beneath still works.
  func brokenReading(of secret: SavedSecret, besides given: Reading, on store: Store) throws
    -> Reading?
  {
    var broken: Reading?
    for reading in secret.topReadings.filter(\.probe.isDirect)
      + secret.readings.filter(\.probe.isLook)
    {
      guard let same = new.readers.first(where: { $0.key == reading.probe.key }),
        version.code.storage.callers.isCalled(same.entity)
      else { continue }
      let isCaller =
        same.returnsValue && same.entity.detail.result == reading.probe.entity.detail.result
        && version.code.leads(from: same, to: given.probe)
      guard same.isLook || isCaller || same.isOnRemadeStore || !given.probe.isDirect,
        try anyReading(of: secret, by: same, on: store) == nil
      else { continue }
      let moved = reading.moved(to: same)
      if try finder.gives(secret.value, by: moved, on: store) == false { broken = broken ?? moved }
    }
    return broken
  }

  /// Why a reader that gives the secret here may not give it to a user.
  func doubt(
    aboutGiving secret: SavedSecret, to successor: SavedSecret, by reading: Reading, on store: Store
  ) throws -> String? {
    try doubt(aboutReceiverOf: reading)
      ?? doubt(aboutArchiveOf: secret, givenBy: reading)
      ?? doubt(aboutTextAround: secret, givenBy: reading, on: store)
      ?? doubt(aboutScreensThatMove: secret, to: successor, readBy: reading, on: store)
  }

  /// Both versions give one text for their own save, such as a header, and the new one gives another
  /// for the baseline's.
  private func doubt(aboutTextAround secret: SavedSecret, givenBy reading: Reading, on store: Store)
    throws -> String?
  {
    guard let text = reading.holder,
      secret.readings.contains(where: { $0.key == reading.key && $0.holder == text }),
      let given = try anyReading(of: secret, by: reading.probe, on: store), given.holder != text
    else { return nil }
    return """
      \(reading.probe.title) gives it inside another text than it does after a new save, or did in \(oldCode.id)
      help: read the form that \(oldCode.id) saved too
      """
  }

  /// An archive names its classes, and only its bytes were read, by a statement with no unarchiver.
  private func doubt(aboutArchiveOf secret: SavedSecret, givenBy reading: Reading) -> String? {
    guard reading.probe.isLifted, let archive = reading.holder,
      archive.exposed.contains("NSKeyedArchiver".utf8),
      !secret.readings.contains(where: { $0.holder == archive })
    else { return nil }
    return """
      its archive is not as in \(oldCode.id), and the code that unarchives it could not be run
      help: write a scenario with a save and a read
      """
  }

  /// keydrill makes the reader's instance itself, and so would not notice that the app has ceased to.
  private func doubt(aboutReceiverOf reading: Reading) -> String? {
    let reader = reading.probe.entity
    guard let type = reader.owner, !reader.has(.isStatic), !version.code.storage.isLibrary,
      oldCode.makes(type), !version.code.makes(type)
    else { return nil }
    return """
      \(reader.title) would give it, but nothing makes a \(type) any more
      help: inject the live store where the app starts
      """
  }

  /// Those who are signed in may never see the screen where users sign in, nor one behind a condition.
  private func doubt(
    aboutScreensThatMove secret: SavedSecret, to successor: SavedSecret, readBy reading: Reading,
    on store: Store
  ) throws -> String? {
    let code = version.code
    let saves = (new.save(of: successor)?.writer?.probe.entity).map(code.graph.accesses(to:)) ?? []
    let reads = code.uses(of: [reading.probe])
    let steps = new.launch.launch
    let rare = steps.map(\.probe).filter { step in
      guard step.isSideScreen, let screen = step.entity.owner else { return false }
      let signsIn = saves.contains { $0.caller.owner == screen && !step.accesses.contains($0) }
      let guardsReads = reads.allSatisfy { code.storage.isPart($0.caller, of: screen) }
      return signsIn || (!guardsReads && code.storage.isShownToSome(screen))
    }
    let without = ReadingFinder(
      version: version, launch: Script(launch: steps.filter { !rare.contains($0.probe) }))
    guard let screen = rare.first, try without.gives(secret.value, by: reading, on: store) == false
    else { return nil }
    return """
      it is moved only by \(screen.title), which some users may never see
      help: move it at launch
      """
  }

  /// A reader that the baseline did not have may fetch the item, and want it in another form.
  func doubt(aboutFormOf secret: SavedSecret, givenTo reading: Reading, on store: Store)
    throws -> String?
  {
    let isMadeUp = secret.readings.allSatisfy { $0.probe.distance == .onInstance }
    guard secret.isGenerated || isMadeUp else { return nil }
    let launch = try finder.observe(secret.value, by: reading, on: store)
    guard secret.slots.isSubset(of: launch.fetched),
      secret.slots.allSatisfy({ launch.after[$0] == store[$0] })
    else { return nil }
    return isMadeUp
      ? "\(reading.probe.title) fetches it, and the code that gave it its form could not be run"
      : "\(reading.probe.title) fetches it and gives another value, which may only have another form"
  }

  /// A reader of the baseline's that the app still uses, and that no longer leads to storage.
  func strayReader(of secret: SavedSecret) -> Entity? {
    let code = version.code
    let earlier = secret.topReadings.map(\.probe).filter { $0.isDirect && $0.returnsValue }.map(
      \.entity)
    return earlier.flatMap { reader in
      let catalog = code.storage.catalog
      return (reader.parent == nil ? catalog.globals : catalog.members)[reader.name, default: []]
        .filter { $0.title == reader.title }
    }.first { !code.graph.contains($0) && code.storage.callers.isCalled($0) }
  }

  /// A secret is not dropped while its reader is still in use, and has not been run.
  func untriedReader(of secret: SavedSecret) -> Entity? {
    let (code, titles) = (
      version.code, Set(secret.topReadings.filter(\.probe.isDirect).map(\.probe.title))
    )
    return code.graph.entities.first { entity in
      titles.contains(entity.title) && code.graph.effects(of: entity).overlaps(.reads)
        && code.storage.callers.isCalled(entity) && !code.storage.wrappers.isWrapper(entity)
        && !new.readers.contains { $0.entity == entity }
    }
  }
}
