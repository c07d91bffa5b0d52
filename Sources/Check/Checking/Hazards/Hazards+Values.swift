import Basics
import Declarations
import DeviceModel
import Probes
import Wire

// Values that the baseline gives back and the new code does not, though it gives the usual one.
extension Hazards {
  private static let mostLiterals: Int = 24
  private static let longestLiteral: Int = 24
  private static let lengths: ClosedRange<Int> = 4...4096

  /// One version's way to save some secrets, and another's way to read them.
  private struct Passage {
    let saver: ProvenVersion
    let writers: [Call]
    let reader: ProvenVersion
    let readings: [Reading]

    /// By input, each form in which its value comes back. Nil if the save does not run.
    func forms(after save: UnusualSave) throws -> [String: Set<SecretBytes>]? {
      let calls = writers.compactMap(save.call(like:))
      let values = calls.reduce(into: [:]) { $0.merge($1.values) { first, _ in first } }
      guard !calls.isEmpty, let store = try saver.store(after: calls.map(\.call), values: values)
      else { return nil }
      let finder = ReadingFinder(version: reader.version, launch: reader.roles.launch)
      let given = try reader.version.explore {
        try readings.distinct(by: \.call).flatMap { usual -> [SecretBytes] in
          var reading = usual
          reading.call = save.naming(usual.call)
          guard reading.answer == .accepts else {
            return try finder.parts(of: reading.call, on: store)?.parts.map(\.value) ?? []
          }
          return try values.values.filter { try finder.gives($0, by: reading, on: store) == true }
        }
      }
      return values.mapValues { value in Set(given.filter { $0.exposed.contains(value.exposed) }) }
    }
  }

  func lostValues() throws -> [SiteReview.Unrun] {
    let changed = old.roles.saves.filter { !comparison.isUnchanged($0) }.map { save in
      kept.filter { $0.save.slots == save.slots && !$0.secret.isGenerated && !isMadeByApp($0) }
    }
    // Secrets that the update treats with the same new code share its defects.
    return try changed.filter { !$0.isEmpty }.map { ($0, changedCode(around: $0)) }
      .distinct(by: \.1).compactMap {
        try lostValue(of: $0, to: $1) ?? lostAmongMany(of: $0, to: $1)
      }
  }

  /// Whether only its getter saves it, so that no user has chosen its value.
  private func isMadeByApp(_ own: Kept) -> Bool {
    let saves = old.code.uses(of: [own.save.writer?.probe].compactMap(\.self))
    let getters = own.secret.readings.map(\.probe).filter { $0.isDirect && $0.inputs.isEmpty }.map(
      \.entity)
    return !saves.isEmpty
      && saves.allSatisfy { $0.holder.kind == .function && getters.contains($0.holder) }
  }

  /// `group` are the secrets of one save.
  private func lostValue(of group: [Kept], to changed: Set<Entity>) throws -> SiteReview.Unrun? {
    let (first, writers) = (group[0], comparison.writers(with: group[0].save))
    let before = Passage(
      saver: old, writers: writers, reader: old, readings: group.map(\.oldReading))
    let readings = group.map(\.newReading)
    let update = Passage(saver: old, writers: writers, reader: new, readings: readings)
    let anew = first.successor.flatMap(new.roles.save(of:))
    let renewal = Passage(
      saver: new, writers: [anew?.writer].compactMap(\.self), reader: new, readings: readings)
    let texts =
      UnusualSave.ofText + literals(in: changed, notMarking: anew?.store).map(UnusualSave.holding)
      + numbers(in: changed).filter(Self.lengths.contains).prefix(Self.mostLiterals).map(
        UnusualSave.ofLength)
    let inputs = group.map { Set([$0.secret.name, $0.successor?.name].compactMap(\.self)) }
    let variants = (first.save.writer?.probe.variants ?? []).map(UnusualSave.by)
    let saves =
      inputs.flatMap { own in texts.map { $0.given(to: own) } } + variants + [.ofOtherAccount]

    let whole = try before.forms(after: .usual)?.count { !$0.value.isEmpty } ?? 0
    func losses(after save: UnusualSave) throws -> (old: Set<String>, new: Set<String>) {
      guard let forms = try before.forms(after: save)?.filter({ !$0.value.isEmpty }),
        forms.count >= whole || save.variant != nil
      else { return ([], []) }
      let (updated, renewed) = try (update.forms(after: save), renewal.forms(after: save))
      let lost = forms.filter { !$0.value.isSubset(of: updated?[$0.key] ?? []) }
      let unread = forms.count >= whole ? renewed?.filter(\.value.isEmpty) : nil
      return (Set(lost.keys), Set(unread?.map(\.key) ?? []))
    }
    let usual = try losses(after: .usual)
    for save in saves {
      let unusual = try losses(after: save)
      let isLost = !unusual.old.isSubset(of: usual.old)
      guard isLost || !unusual.new.isSubset(of: usual.new) else { continue }
      let doubt = """
        with \(save.trait), it does not give back what \(isLost ? old.code.id : "this code") saves as \
        '\(first.secret.name)', and \(old.code.id) did
        help: keep any value as it is, or waive it if no user has such a one
        """
      return hazard(in: first.newReading.probe.entity, doubt)
    }
    return nil
  }

  /// The declarations that only the new code has, among all that launch, save and read these secrets.
  private func changedCode(around group: [Kept]) -> Set<Entity> {
    let writers = group.compactMap(\.successor).compactMap { new.roles.save(of: $0)?.writer }
    let called = (group.map(\.newReading.call) + writers).map(\.probe.entity)
    let movers = new.code.movers.filter(new.code.launchPath.contains)
    return new.code.storage.fingerprints.basis(of: called + movers).entities.filter {
      old.code.twin(of: $0, in: new.code) == nil
    }
  }

  /// The integers that some code names, in order.
  func numbers(in code: Set<Entity>) -> [Int] {
    let tokens = code.filter { !$0.isNominal }.flatMap {
      $0.file.lexed.tokens[$0.file.tokens(in: $0.range)]
    }
    return Set(tokens.filter { $0.kind == .number }.compactMap { Int($0.text) }).sorted()
  }

  /// A text that the new code stores with every value marks its format, and is in no user's value.
  private func literals(in code: Set<Entity>, notMarking store: Store?) -> [String] {
    let stored = store?.entries.compactMap { $0.entry.value?.bytes?.exposed } ?? []
    let texts = Set(code.filter { !$0.isNominal }.flatMap { $0.file.literals(in: $0.range) })
    let usable = texts.filter { text in
      (1...Self.longestLiteral).contains(text.count)
        && !stored.contains { $0.starts(with: text.utf8) }
    }
    return Array(usable.sorted { ($0.count, $0) < ($1.count, $1) }.prefix(Self.mostLiterals))
  }
}
