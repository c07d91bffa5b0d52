import Basics
import Declarations
import DeviceModel
import Probes
import Wire

// Why a secret that the new code gives back may be lost to its users all the same.
extension Comparison {
  func doubt(aboutGiven pairing: Pairing) throws -> NoVerdict? {
    try doubt(aboutCallersOf: pairing) ?? doubt(aboutSavesBeside: pairing)
  }

  /// Callers that were not run have changed both what they save and what they make of it.
  private func doubt(aboutCallersOf pairing: Pairing) -> NoVerdict? {
    guard let successor = pairing.successor else { return nil }
    let write = Self.replacement(
      of: old.conversions(beforeUnrunSavesOf: pairing.secret),
      among: new.conversions(beforeUnrunSavesOf: successor))
    guard let write else { return nil }
    let read = Self.replacement(
      of: old.conversions(afterReadsOf: pairing.secret),
      among: new.conversions(afterReadsOf: successor))
    guard let read else { return nil }
    let reason = """
      code that cannot run here converts it in another way than \(old.code.id) did, both here and before \
      its save at \(write.position)
      help: move both conversions into the type that stores it, or waive it if the old form is still read
      """
    return NoVerdict(reason, at: read.position)
  }

  /// The first access with a conversion that is new, if one of the earlier ones is gone.
  private static func replacement(
    of earlier: [Access: Set<String>], among current: [Access: Set<String>]
  ) -> Access? {
    guard !Set(earlier.values).isSubset(of: current.values) else { return nil }
    return current.filter { !earlier.values.contains($0.value) }.keys.min {
      ($0.position.file, $0.range.lowerBound) < ($1.position.file, $1.range.lowerBound)
    }
  }

  /// A changed save of another part of its item, which used to leave it in place.
  private func doubt(aboutSavesBeside pairing: Pairing) throws -> NoVerdict? {
    let secret = pairing.secret
    guard let reading = pairing.reading, let save = old.roles.save(of: secret),
      let before = secret.readings.first(where: { $0.key == reading.key }),
      save.secrets.count(where: { $0.slots == secret.slots }) > 1
    else { return nil }
    let writers = new.code.probes.filter {
      $0.isDirect && $0.takesValue && new.version.finished.contains($0)
    }
    for writer in writers where writer.effects.contains(.writesKeychain) {
      guard let twin = old.version.finished.first(where: { $0.key == writer.key }),
        old.code.fingerprints.whole([twin.entity]) != new.code.fingerprints.whole([writer.entity]),
        try old.gives(secret.value, by: before, after: twin, on: save.store) == true,
        try new.gives(secret.value, by: reading, after: writer, on: save.store) == false,
        try new.gives(SecretBytes(utf8: Call.firstID), by: reading, after: writer, on: save.store)
          == false
      else { continue }
      let reason = """
        \(writer.title) now drops it from the item that it saves, where \(old.code.id) kept it
        help: read the item and change only that part, or waive it if that is meant
        """
      return NoVerdict(reason, at: writer.entity.position)
    }
    return nil
  }
}
