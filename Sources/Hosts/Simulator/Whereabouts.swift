import DeviceModel
import Drill
import Scenarios
import Wire

/// Where one secret was at the end of one launch.
struct Whereabouts {
  var secret: Secret
  var source: ProbeStatus.Sighting
  var target: ProbeStatus.Sighting
  /// Whether the app's own getter returned it, if the app said.
  var read: Bool?

  static func all(_ secrets: [Secret], in status: ProbeStatus) -> [Whereabouts] {
    secrets.enumerated().map { index, secret in
      Whereabouts(
        secret: secret, source: status.places[2 * index], target: status.places[2 * index + 1],
        read: status.reads[secret.name])
    }
  }

  var targetPlace: Place { secret.to ?? secret.from }

  /// An encrypted value is not recognised, but then the app's getter can vouch for it.
  var isSeeded: Bool { source.items.contains { $0.holds || read == true } }
  var isHeld: Bool { read == true || (source.items + target.items).contains(where: \.holds) }

  /// What keeps the secret from being readable where it should be, if anything.
  var unreadability: String? {
    // Where the secret is in plain sight, the getter does not vouch for any other item.
    let holders = target.items.filter(\.holds)
    let copies = holders.isEmpty && read == true ? target.items : holders
    guard let first = copies.first else {
      return "is not at \(targetPlace.label)" + (isHeld ? "" : ", and is gone from where it was")
    }
    guard copies.contains(where: { mismatch(of: $0) == nil }) else { return mismatch(of: first) }
    return read == false ? "is at \(targetPlace.label), but the app does not read it" : nil
  }

  /// An item of the same name with another value, which a query that names no group may get first.
  var rival: ProbeStatus.Item? {
    guard read == nil, target.items.contains(where: \.holds) else { return nil }
    return target.items.first { !$0.holds }
  }

  /// Whether a copy is outside `to`, which for one item in two groups is the one in the other.
  var isLeftBehind: Bool {
    let isOneItem = ProbePlace(secret.from, suffix: "") == ProbePlace(targetPlace, suffix: "")
    return source.items.count(where: \.holds) > (isOneItem ? 1 : 0)
  }

  func looksLike(_ other: Whereabouts) -> Bool {
    Set(source.items) == Set(other.source.items) && Set(target.items) == Set(other.target.items)
      && read == other.read
  }

  private func mismatch(of item: ProbeStatus.Item) -> String? {
    guard let place = targetPlace.keychain else { return nil }
    if let group = place.attributes[.accessGroup]?.name, item.group != group {
      return "is in the group \(item.group ?? "(none)"), not \(group)"
    }
    let actual = item.accessible.flatMap(Accessibility.init)
    if let wanted = place.accessible {
      if actual != wanted {
        return "is \(actual?.name ?? "of an unknown class"), not \(wanted.name)"
      }
    } else if let before = secret.from.keychain?.accessible, let actual,
      actual.isWeaker(than: before)
    {
      return "is \(actual.name), which is weaker than \(before.name)"
    }
    let declared = place.attributes[.synchronizable]
    let wanted = declared == .bool(true) || declared == .integer(1)
    return item.isSynchronizable == wanted ? nil : "is \(wanted ? "not " : "")synchronizable"
  }
}
