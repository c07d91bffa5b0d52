import Wire

/// The address of one stored thing.
package enum Slot: Hashable, Sendable {
  case keychain(ItemKey)
  /// `domain` is a bundle id or a suite's name.
  case defaults(domain: String, key: String)
  /// `container` is a bundle id or an app group.
  case file(container: String, path: String)
}

/// What a slot holds.
package enum Entry: Equatable, Sendable {
  case item(KeychainItem)
  /// A defaults value, or a file's contents as data.
  case value(StoredValue)

  package var item: KeychainItem? {
    if case .item(let item) = self { item } else { nil }
  }

  package var value: StoredValue? {
    switch self {
    case .item(let item): item.data.map(StoredValue.data)
    case .value(let value): value
    }
  }
}

/// What is true of the device itself from one launch to the next.
package struct Hardware: Hashable, Sendable {
  /// Changes with a restore to a new device.
  package var identity: UInt32 = 0
  /// Changes when the Secure Enclave is erased, as any restore does.
  package var enclaveGeneration: UInt32 = 0
  /// Changes with a reinstall or a restore, and so do `identifierForVendor` and container paths.
  package var installation: UInt32 = 0
  /// Changes with the set of enrolled faces or fingers.
  package var biometrySet: UInt32 = 0
  package var hasPasscode: Bool = true
  package var hasBiometry: Bool = true

  package init() {}
}

/// Everything that outlives a launch. Dates do not make stores differ, nor do the persistent
/// references that nothing has saved.
package struct Store: Hashable, Sendable {
  /// Ordered by key, so that equal stores answer queries in the same order.
  package private(set) var items: SharedTable<KeychainItem> = SharedTable()
  /// Rows that can never be decrypted again. They hold nothing, but a delete still finds them.
  var deadItems: [KeychainItem] = []
  /// Defaults and files.
  package private(set) var values: ValueTable = ValueTable()
  /// The folders, and the attributes of folders and files.
  package internal(set) var files: FileTree = FileTree()
  package var hardware: Hardware = Hardware()
  /// Counts keychain writes, for dates and persistent references.
  package var clock: UInt64 = 0
  /// The persistent references that the app may have stored, in a form that keydrill cannot know.
  package var savedReferences: Set<UInt64> = []
  private var itemsFingerprint: UInt64 = 0

  package init() {}

  /// A hash of the contents that is the same in every process.
  package var fingerprint: UInt64 { itemsFingerprint &+ values.fingerprint }

  package subscript(slot: Slot) -> Entry? {
    get {
      guard case .keychain(let key) = slot else { return values[slot].map(Entry.value) }
      return items.row(at: key.fingerprint) { $0.key == key }.map(Entry.item)
    }
    set {
      guard case .keychain(let key) = slot else {
        values[slot] = newValue?.value
        if newValue == nil { files.remove(slot) }
        return
      }
      let new = newValue?.item
      let old = items.replaceRow(at: key.fingerprint, where: { $0.key == key }, with: new)
      itemsFingerprint = itemsFingerprint &- (old?.fingerprint ?? 0) &+ (new?.fingerprint ?? 0)
    }
  }

  /// Every slot and its entry, in no fixed order.
  package var entries: [(slot: Slot, entry: Entry)] {
    items.map { (.keychain($0.key), .item($0)) } + values.map { ($0.key, .value($0.value)) }
  }

  mutating func removeDeadItem(_ key: ItemKey) {
    if !deadItems.isEmpty { deadItems.removeAll { $0.key == key } }
  }

  package func hash(into hasher: inout Hasher) { hasher.combine(fingerprint) }

  /// The hashes only settle the usual case, in which two stores differ.
  package static func == (left: Store, right: Store) -> Bool {
    left.fingerprint == right.fingerprint && left.hardware == right.hardware
      && left.items == right.items && left.values == right.values
      && left.deadItems == right.deadItems && left.files == right.files
      && left.referencedItems == right.referencedItems
  }

  /// The item that each saved reference still leads to.
  private var referencedItems: [UInt64: ItemKey] {
    guard !savedReferences.isEmpty else { return [:] }
    let referenced = items.rows { savedReferences.contains($0.referenceNumber) }
    return Dictionary(referenced.map { ($0.referenceNumber, $0.key) }) { first, _ in first }
  }
}
