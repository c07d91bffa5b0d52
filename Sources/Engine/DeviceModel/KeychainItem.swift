import Basics
import Wire

/// What makes a keychain item unique: its class and the bytes of its primary key.
package struct ItemKey: Hashable, Sendable {
  private let bytes: SecretBytes
  let fingerprint: UInt64

  init(_ itemClass: ItemClass, _ attributes: Attributes) {
    var key = Array(itemClass.rawValue.utf8)
    for name in itemClass.primaryKey {
      let part = attributes[name]?.blobBytes ?? []
      withUnsafeBytes(of: Int32(part.count)) { key += $0 }
      key += part
    }
    bytes = SecretBytes(key)
    fingerprint = StableHash.of(key)
  }

  package func hash(into hasher: inout Hasher) { hasher.combine(fingerprint) }

  package static func == (left: ItemKey, right: ItemKey) -> Bool {
    left.fingerprint == right.fingerprint && left.bytes == right.bytes
  }
}

/// One row of the keychain. It is immutable, so that copies of a store share their items.
package final class KeychainItem: SharedRow {
  /// What the keychain stamps on an item. It does not make two items differ.
  package struct Stamp: Sendable {
    package var created: Double
    package var modified: Double
    /// Behind the persistent reference; an update keeps it.
    package var serial: UInt64

    package init(created: Double = 0, modified: Double = 0, serial: UInt64 = 0) {
      self.created = created
      self.modified = modified
      self.serial = serial
    }
  }

  package let itemClass: ItemClass
  /// With the primary key's defaults, the group, `synchronizable` and `accessible`, and no dates.
  package let attributes: Attributes
  package let data: SecretBytes?
  package let accessControl: AccessControl.Flags
  package let stamp: Stamp
  package let key: ItemKey
  let fingerprint: UInt64
  /// Lets a query pass over other accounts without a look at their attributes.
  let accountHash: UInt64?

  package init(
    itemClass: ItemClass, attributes: Attributes, data: SecretBytes?,
    accessControl: AccessControl.Flags = [], stamp: Stamp = Stamp()
  ) {
    self.itemClass = itemClass
    self.attributes = attributes
    self.data = data
    self.accessControl = accessControl
    self.stamp = stamp
    key = ItemKey(itemClass, attributes)
    accountHash = attributes.accountHash
    var hash = StableHash()
    hash.add(key.fingerprint)
    hash.add(attributes.fingerprint)
    hash.add(data.map { StableHash.of($0.exposed) } ?? 0)
    hash.add(accessControl.rawValue)
    fingerprint = hash.value
  }

  package var position: UInt64 { key.fingerprint }
  package var group: String { text(.accessGroup) ?? "" }
  package var accessibility: Accessibility {
    text(.accessible).flatMap(Accessibility.init) ?? .whenUnlocked
  }
  package var isSynchronizable: Bool { attributes[.synchronizable]?.matches(.integer(1)) == true }

  package static func == (left: KeychainItem, right: KeychainItem) -> Bool {
    left === right
      || (left.fingerprint == right.fingerprint && left.itemClass == right.itemClass
        && left.data == right.data && left.accessControl == right.accessControl
        && left.attributes == right.attributes)
  }

  private func text(_ name: AttributeKey) -> String? {
    attributes[name]?.bytes.map(\.exposedText)
  }
}

extension Attributes {
  var accountHash: UInt64? { self[.account].map { StableHash.of($0.blobBytes) } }
}
