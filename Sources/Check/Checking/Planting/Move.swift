import DeviceModel
import Masking
import Scenarios
import Wire

/// A planted value that a launch took to another place, or stored anew in the same item.
struct Move: Sendable {
  let from: Place
  let origin: Slot
  var to: Place
  /// The field that holds it at `from`, if that is an envelope.
  let field: String?
  /// Whether the launch leaves it at `from` too.
  let keepsSource: Bool
  /// Whether the launch leaves it in some third place too.
  let isMirrored: Bool
  /// Whether the launch leaves it nowhere that it put it.
  let isUndone: Bool
  /// The calls that read, wrote or removed it.
  let sites: [CallSite]
  /// The call that put it at `to`.
  let writeSite: CallSite
  let sample: String

  /// Whether both are the same move, whatever was planted to show it.
  func isSame(as other: Move) -> Bool { from == other.from && to == other.to }
}

extension Trial {
  func followSamples() -> [Move] {
    guard calls.contains(where: { !$0.outcome.changes.isEmpty }) else { return [] }
    return zip(plants, slots).flatMap { plant, slot in
      plant.samples.compactMap { follow($0, of: plant, from: slot) }
    }
  }

  /// What became of a planted value that the launch handled and that cannot be followed.
  var lostTrail: Hindrance? {
    let writes = calls.filter(\.call.isKeychainWrite)
    for (plant, slot) in zip(plants, slots) {
      for pattern in plant.samples.map({ SecretPattern(SecretBytes(utf8: $0)) }) {
        let refused = writes.last { write in
          write.outcome.reply.status != .success && write.call.payload.contains(pattern)
        }
        if let refused { return .refused(plant.place, refused.outcome.reply.status, refused.site) }
        guard after[slot] == nil,
          calls.contains(where: { $0.outcome.returned.contains(slot) }),
          let write = writes.last(where: { $0.outcome.reply.status == .success })
        else { continue }
        return .transformed(plant.place, write.site)
      }
    }
    return nil
  }

  private func follow(_ sample: String, of plant: Plant, from origin: Slot) -> Move? {
    let pattern = SecretPattern(SecretBytes(utf8: sample))
    var arrivals: [(change: Change, site: CallSite)] = []
    var sites: [CallSite] = []
    for call in calls {
      if call.outcome.returned.contains(origin) { sites.append(call.site) }
      for change in call.outcome.changes {
        let arrives = change.new.holds(pattern)
        if arrives || change.old.holds(pattern) { sites.append(call.site) }
        let isRewrite = plant.place.isInKeychain && change.old != change.new
        if arrives, change.slot != origin || isRewrite { arrivals.append((change, call.site)) }
      }
    }
    // A value that the launch then destroys was still meant for the last place it was in.
    let lasting = arrivals.filter { after[$0.change.slot].holds(pattern) }
    let choices = lasting.isEmpty ? arrivals : lasting
    guard let arrival = choices.last(where: { $0.change.new?.item != nil }) ?? choices.last else {
      return nil
    }
    let target = arrival.change
    var to = Place(target.slot, target.new, client: client)
    if target.slot == origin, case .keychain(var item) = to {
      item.accessible = target.new?.item?.accessibility
      to = .keychain(item)
    }
    return Move(
      from: plant.place, origin: origin, to: to, field: plant.field(of: sample),
      keepsSource: target.slot != origin && after[origin].holds(pattern),
      isMirrored: lasting.contains { ![origin, target.slot].contains($0.change.slot) },
      isUndone: lasting.isEmpty, sites: sites, writeSite: arrival.site, sample: sample)
  }
}

extension Entry? {
  func holds(_ pattern: SecretPattern) -> Bool {
    self?.value.contains(pattern) == true
      || self?.item?.attributes[.generic].contains(pattern) == true
  }
}

extension StoredValue? {
  fileprivate func contains(_ pattern: SecretPattern) -> Bool {
    switch self {
    case .array(let elements): elements.contains { Self.some($0).contains(pattern) }
    case .dictionary(let entries): entries.values.contains { Self.some($0).contains(pattern) }
    default: self?.bytes.map { pattern.isFound(in: Haystack($0)) } ?? false
    }
  }
}

extension StorageCall {
  fileprivate var payload: StoredValue? {
    switch self {
    case .add(let attributes), .update(_, let attributes): attributes[.valueData]
    default: nil
    }
  }

  fileprivate var isKeychainWrite: Bool { payload != nil }
}
