import DeviceModel
import Scenarios
import Wire

/// A keychain place that addresses one item, or with wildcards any of a family.
struct ItemAddress: Sendable {
  /// The place with its group filled in.
  private(set) var place: KeychainPlace
  /// The attributes that pick the item out.
  let identity: Attributes
  /// A password's primary key is known in full, which makes matching one comparison.
  let key: ItemKey?

  init(_ written: KeychainPlace, defaultGroup: String) {
    var place = written
    if !place.wildcards.contains(.accessGroup) {
      place.attributes[.accessGroup] = written.attributes[.accessGroup] ?? .text(defaultGroup)
    }
    self.place = place
    let blanks: Attributes
    switch place.itemClass {
    case .genericPassword: blanks = [.service: .text(""), .account: .text("")]
    case .internetPassword:
      blanks = [
        .server: .text(""), .account: .text(""), .securityDomain: .text(""),
        .authenticationType: .text(""),
        .path: .text(""), .internetProtocol: .integer(0), .port: .integer(0),
      ]
    // The system fills in much of their primary keys, so only what is declared can count.
    case .key, .certificate: blanks = [:]
    }
    let primaryKey = place.itemClass.primaryKey
    var identity = place.attributes.filter { blanks.isEmpty || primaryKey.contains($0.key) }
    identity.merge(blanks) { declared, _ in declared }
    identity[.synchronizable] = identity[.synchronizable] ?? .bool(false)
    for wildcard in place.wildcards { identity[wildcard] = nil }
    self.identity = identity
    let isWholeKey = !blanks.isEmpty && place.wildcards.isDisjoint(with: primaryKey)
    key =
      isWholeKey
      ? KeychainItem(itemClass: place.itemClass, attributes: identity, data: nil).key : nil
  }

  var isSynchronizable: Bool { identity[.synchronizable]?.matches(.bool(true)) == true }

  func names(_ item: KeychainItem) -> Bool {
    if let key { return key == item.key }
    return item.itemClass == place.itemClass
      && identity.allSatisfy { item.attributes[$0.key]?.matches($0.value) == true }
  }

  /// Whether a request is for this item, going by its class and its name alone.
  func isNamed(by request: Attributes) -> Bool {
    request[.itemClass] == .text(place.itemClass.rawValue)
      && AttributeKey.naming.allSatisfy { key in
        guard let asked = request[key], let own = identity[key] else { return true }
        return own.matches(asked)
      }
  }

  func isSameItem(as other: ItemAddress) -> Bool {
    place.itemClass == other.place.itemClass && key == other.key
      && (key != nil || identity == other.identity)
  }

  /// Whether `item` is as declared in all but its protection class.
  func differsOnlyInClass(from item: KeychainItem) -> Bool {
    var other = self
    other.place.accessible = nil
    return difference(from: item) != nil && other.difference(from: item) == nil
  }

  /// How `item` departs from what the place declares beyond its identity, in words.
  func difference(from item: KeychainItem) -> String? {
    if let declared = place.accessible, declared != item.accessibility {
      return "it is \(item.accessibility.name), not \(declared.name)"
    }
    if let declared = place.accessControl, declared != item.accessControl {
      return "its access control is \(Label.of(item.accessControl)), not \(Label.of(declared))"
    }
    let differing = place.attributes.filter { item.attributes[$0.key]?.matches($0.value) != true }
    return differing.keys.min().map { "its \(Label.ofAttribute($0)) is not the declared one" }
  }
}

extension KeychainPlace {
  /// `accessible` and `accessControl` as a request carries them, which is never both at once.
  var protection: Attributes {
    if let accessControl {
      let protection = (accessible ?? .whenUnlocked).rawValue
      return [
        .accessControl: .accessControl(AccessControl(protection: protection, flags: accessControl))
      ]
    }
    return accessible.map { [.accessible: .text($0.rawValue)] } ?? [:]
  }
}
