import DeviceModel
import Scenarios
import Wire

extension Address {
  /// The address of a slot where a secret was seen.
  ///
  /// `others` are where another launch left it. What differs from those is taken to be generated.
  init(observed slot: Slot, in store: Store, alsoAt others: [Slot] = [], in other: Store = Store())
  {
    let rivals = others.contains(slot) ? [] : others
    guard let item = store[slot]?.item else {
      self =
        rivals.lazy.compactMap { GeneratedName(slot, $0) }.first.map(Address.generated)
        ?? .value(slot)
      return
    }
    let named = item.attributes.filter { item.itemClass.primaryKey.contains($0.key) }
    var place = KeychainPlace(itemClass: item.itemClass, attributes: named)
    let differences = rivals.compactMap { other[$0]?.item }
      .filter { $0.itemClass == item.itemClass }
      .map { rival in named.keys.filter { rival.attributes[$0] != named[$0] } }
    for key in differences.min(by: { $0.count < $1.count }) ?? [] {
      place.attributes[key] = nil
      place.wildcards.insert(key)
    }
    self = .item(ItemAddress(place, defaultGroup: item.group))
  }

  init(anyOf addresses: [Address]) {
    self = addresses.count == 1 ? addresses[0] : .anyOf(addresses)
  }
}

/// A defaults key or a file's path of which a part is generated, such as `token-UUID`.
struct GeneratedName: Sendable {
  /// One slot of this name.
  private let example: Slot
  private let prefix: String
  private let suffix: String

  /// Nil unless the two slots are of one kind and have one owner.
  init?(_ slot: Slot, _ other: Slot) {
    guard let (name, otherName) = Self.names(of: slot, other) else { return nil }
    func shared(_ left: [Character], _ right: [Character]) -> [Character] {
      let common = zip(left, right).prefix { $0 == $1 }.map(\.0)
      // Back to a separator, since two generated parts may begin alike by chance.
      return Array(common.reversed().drop { $0.isLetter || $0.isNumber }.reversed())
    }
    example = slot
    prefix = String(shared(Array(name), Array(otherName)))
    suffix = String(shared(name.reversed(), otherName.reversed()).reversed())
  }

  /// A slot with `*` for the generated part, to show to people.
  var template: Slot {
    switch example {
    case .defaults(let domain, _): .defaults(domain: domain, key: prefix + "*" + suffix)
    case .file(let container, _): .file(container: container, path: prefix + "*" + suffix)
    case .keychain: example
    }
  }

  func names(_ slot: Slot) -> Bool {
    guard let (name, _) = Self.names(of: slot, example) else { return false }
    return name.hasPrefix(prefix) && name.hasSuffix(suffix)
  }

  private static func names(of slot: Slot, _ other: Slot) -> (String, String)? {
    switch (slot, other) {
    case (.defaults(let owner, let name), .defaults(let otherOwner, let otherName)),
      (.file(let owner, let name), .file(let otherOwner, let otherName)):
      owner == otherOwner ? (name, otherName) : nil
    default: nil
    }
  }
}
