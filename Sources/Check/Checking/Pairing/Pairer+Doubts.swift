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

  /// A way in which the baseline got it, that still runs and gives nothing: the launch, or else a
  /// reader of which only the statements still work.
  func brokenReading(of secret: SavedSecret, besides given: Reading, on store: Store) throws
    -> Reading?
  {
    let earlier =
      given.probe.isDirect
      ? secret.readings.filter(\.probe.isLook) : secret.topReadings.filter(\.probe.isDirect)
    var broken: Reading?
    for reading in earlier {
      guard let same = new.readers.first(where: { $0.key == reading.probe.key }),
        version.code.storage.callers.isCalled(same.entity)
      else { continue }
      guard try anyReading(of: secret, by: same, on: store) == nil else { return nil }
      let moved = reading.moved(to: same)
      if try finder.gives(secret.value, by: moved, on: store) == false { broken = broken ?? moved }
    }
    return broken
  }

  /// Both versions give one text for their own save, such as a header, and the new one gives another
  /// for the baseline's.
  func doubt(aboutTextAround secret: SavedSecret, givenBy reading: Reading, on store: Store)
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
