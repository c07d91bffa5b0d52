import Basics
import DeviceModel
import Probes
import Scenarios
import Wire

/// A secret that the baseline's app saves, as an extension finds it before and after the update.
struct Handover {
  /// What the new app makes of it. It has no reading where only extensions read it.
  let pairing: Pairing
  let writers: [Call]
  let before: Readers.Sample
  /// Once the new app has launched and has read it.
  let after: Readers.Sample
  /// As the new app saves it.
  let fresh: Readers.Sample?
  /// How the new app saves a secret that it never reads, and how the old one did.
  var blindWrites: (new: Call, old: Call)?

  var secret: SavedSecret { pairing.secret }

  /// Whether the update puts it, or the next value, somewhere else or in another form.
  var isAltered: Bool {
    let isSavedAlike = fresh.map { $0.value != before.value || !changes($0.store) } ?? true
    let isSavedThere = pairing.successor.map { $0.slots == secret.slots } ?? true
    return changes(after.store) || !isSavedAlike || !isSavedThere
  }

  /// Whether the new app neither reads it nor moves it.
  var isLeftAlone: Bool { pairing.reading == nil && !changes(after.store) }

  /// Each but those that the new app has lost, which are reported for the app.
  static func all(in comparison: Comparison) throws -> [Handover] {
    let app = Readers(comparison.new)
    let read = try comparison.old.roles.saves.flatMap { save in
      try save.secrets.compactMap { comparison.pairings[$0.name] }.filter { !$0.isLost }.map {
        pairing in
        let value = pairing.secret.value
        let store = try app.store(after: [pairing.reading?.call].compactMap(\.self), on: save.store)
        let fresh = pairing.successor.flatMap { successor in
          comparison.new.roles.save(of: successor).map {
            Readers.Sample(value: successor.value, store: $0.store)
          }
        }
        return Handover(
          pairing: pairing, writers: comparison.writers(with: save),
          before: Readers.Sample(value: value, store: save.store),
          after: Readers.Sample(value: value, store: store ?? save.store), fresh: fresh)
      }
    }
    return try read + unread(in: comparison)
  }

  /// Whether `store` has something else where the baseline saved it.
  func changes(_ store: Store, since earlier: Store? = nil) -> Bool {
    secret.slots.contains { store[$0]?.value != (earlier ?? before.store)[$0]?.value }
  }

  func isInReach(of client: Client) -> Bool {
    secret.slots.contains { slot in
      switch slot {
      case .keychain: before.store[slot]?.item.map { client.groups.contains($0.group) } == true
      case .defaults(let holder, _), .file(let holder, _): client.groups.contains(holder)
      }
    }
  }

  /// What the app saves and never reads, as it may for a widget.
  private static func unread(in comparison: Comparison) throws -> [Handover] {
    let (old, new) = (comparison.old, comparison.new)
    var namer = SecretNamer()
    for name in old.roles.secrets.map(\.name) { _ = namer.name(among: [name]) }
    let writes = old.roles.unread.filter { $0.call.map { old.code.isCalled($0.probe) } == true }
    return try writes.distinct(by: \.slots).flatMap { write -> [Handover] in
      guard let call = write.call else { return [] }
      let store = try Readers(new).store(after: [], on: write.store) ?? write.store
      let again = new.roles.unread.first { $0.call?.probe.key == call.probe.key }
      return write.inputs.sorted { $0.key < $1.key }.compactMap { input, slots in
        let places = slots.map { Place($0, write.store[$0], client: old.version.client) }
        guard let place = places.min(by: { $0.identity < $1.identity }) else { return nil }
        let name = namer.name(among: place.names.prefix(1) + [input])
        let value = Write.value(of: input)
        let secret = SavedSecret(
          name: name, input: input, value: value, slots: slots, place: place, readings: [])
        func giving(_ given: Call.Input, to call: Call) -> Call {
          call.keeping([input]).replacing(.secret(input), with: given)
        }
        var handover = Handover(
          pairing: Pairing(secret: secret, fate: .gone(staysBehind: true)),
          writers: [giving(.secret(name), to: call)],
          before: Readers.Sample(value: value, store: write.store),
          after: Readers.Sample(value: value, store: store),
          fresh: again.map { Readers.Sample(value: value, store: $0.store) })
        if let writer = again?.call, again?.inputs[input] != nil {
          handover.blindWrites = (giving(.new, to: writer), giving(.new, to: call))
        }
        return handover
      }
    }
  }
}
