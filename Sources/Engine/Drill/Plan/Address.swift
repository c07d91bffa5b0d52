import DeviceModel
import Scenarios
import Wire

/// A place once it is known whose defaults, container or default group it means.
enum Address: Sendable {
  case value(Slot)
  case generated(GeneratedName)
  case item(ItemAddress)
  /// The places where a secret was observed. There are none until it has been.
  case anyOf([Address])

  init(_ place: Place, client: Client) {
    switch place {
    case .defaults(let key, let suite):
      self = .value(.defaults(domain: client.domain(ofSuite: suite), key: key))
    case .file(let file):
      self = .value(.file(container: file.group ?? client.app, path: file.path))
    case .keychain(let place):
      self = .item(ItemAddress(place, defaultGroup: client.groups.first ?? ""))
    case .auto: self = .anyOf([])
    }
  }

  /// The keychain item, if it is exactly one.
  var item: ItemAddress? {
    if case .item(let item) = self { item } else { nil }
  }

  var items: [ItemAddress] {
    switch self {
    case .value, .generated: []
    case .item(let item): [item]
    case .anyOf(let addresses): addresses.flatMap(\.items)
    }
  }

  var isFile: Bool {
    if case .value(.file) = self { true } else { false }
  }

  var hasFile: Bool {
    switch self {
    case .value: isFile
    case .generated(let name): Address.value(name.template).isFile
    case .item: false
    case .anyOf(let addresses): addresses.contains(where: \.hasFile)
    }
  }

  /// The address as a scenario would write it for `client`. Of several, the first.
  func place(for client: Client) -> Place? {
    switch self {
    case .value(.defaults(let domain, let key)):
      .defaults(key: key, suite: domain == client.app ? nil : domain)
    case .value(.file(let container, let path)):
      .file(FilePath(group: container == client.app ? nil : container, path: path))
    case .value(.keychain), .generated: nil
    case .item(let item): .keychain(item.place)
    case .anyOf(let addresses): addresses.first?.place(for: client)
    }
  }

  /// Whether this is the same item, whatever its protection and other attributes.
  func names(_ slot: Slot, _ entry: Entry?) -> Bool {
    switch self {
    case .value(let own): entry != nil && own == slot
    case .generated(let name): entry != nil && name.names(slot)
    case .item(let address): entry?.item.map(address.names) ?? false
    case .anyOf(let addresses): addresses.contains { $0.names(slot, entry) }
    }
  }

  func slots(in store: Store) -> [Slot] {
    switch self {
    case .value(let slot): return store[slot] == nil ? [] : [slot]
    case .item(let address):
      if let key = address.key { return store[.keychain(key)] == nil ? [] : [.keychain(key)] }
      return store.items.filter(address.names).map { .keychain($0.key) }
    case .generated(let name):
      return store.values.keys.filter(name.names).sorted { "\($0)" < "\($1)" }
    case .anyOf(let addresses): return addresses.flatMap { $0.slots(in: store) }
    }
  }

  /// Whether a call asks for this place, whether or not anything is there.
  func isNamed(by call: StorageCall, of client: Client) -> Bool {
    let anything = Entry.value(.null)
    switch call {
    case .add(let attributes), .copy(let attributes), .update(let attributes, _),
      .delete(let attributes):
      return items.contains { $0.isNamed(by: attributes) }
    case .readDefault(let suite, let key), .writeDefault(let suite, let key, _):
      return names(.defaults(domain: client.domain(ofSuite: suite), key: key), anything)
    case .readFile(let file), .writeFile(let file, _, _), .moveFile(let file, _, _),
      .manageFile(let file, _):
      return names(.file(container: file.group ?? client.app, path: file.path), anything)
    case .readDomain, .replaceDomain, .lockFile, .unlockFile, .checkProtectedData, .awaitUnlock,
      .authenticate, .wrapEnclaveKey, .useEnclaveKey, .unsupported:
      return false
    }
  }
}
