import Basics
import DeviceModel
import Scenarios
import Wire

extension Place {
  /// Where something would have to be for a call to find it. Nil for a call that seeks nothing.
  init?(soughtBy call: StorageCall, client: Client) {
    switch call {
    case .readDefault(let suite, let key): self = .defaults(key: key, suite: suite)
    case .readFile(let file): self = .file(file)
    case .copy(let query), .update(let query, _):
      guard let item = KeychainPlace(matching: query, client: client) else { return nil }
      self = .keychain(item)
    default: return nil
    }
  }

  /// The place of something stored, with no more than it takes to pick it out.
  init(_ slot: Slot, _ entry: Entry?, client: Client) {
    switch slot {
    case .defaults(let domain, let key):
      self = .defaults(key: key, suite: domain == client.app ? nil : domain)
    case .file(let container, let path):
      self = .file(FilePath(group: container == client.app ? nil : container, path: path))
    case .keychain:
      let itemClass = entry?.item?.itemClass ?? .genericPassword
      var attributes = (entry?.item?.attributes ?? [:]).filter { key, value in
        itemClass.primaryKey.contains(key) && value.bytes?.exposed != []
          && !value.matches(.integer(0)) && key != .startDate && key != .endDate
      }
      if entry?.item?.group == client.groups.first { attributes[.accessGroup] = nil }
      self = .keychain(KeychainPlace(itemClass: itemClass, attributes: attributes))
    }
  }

  /// Text that differs between any two places.
  var identity: String {
    guard case .keychain(let item) = self else { return "\(self)" }
    let parts = item.attributes.map {
      "\($0.key.rawValue)=\($0.value.bytes?.exposedText ?? "\($0.value)")"
    }
    return ([item.itemClass.rawValue, item.accessible?.rawValue ?? ""] + parts.sorted()).joined(
      separator: "\n")
  }

  package var isInKeychain: Bool {
    if case .keychain = self { true } else { false }
  }

  /// The parts of its name, the most telling first.
  package var names: [String] {
    switch self {
    case .defaults(let key, _): return [key]
    case .file(let file): return file.path.split(separator: "/").suffix(1).map(String.init)
    case .keychain(let item):
      return [AttributeKey.account, .applicationTag, .service, .server]
        .compactMap { item.attributes[$0]?.bytes?.exposedText }
        .filter { !$0.isEmpty && !$0.hasPrefix(KeychainPlace.madeUpAccountPrefix) }
    default: return []
    }
  }
}

extension KeychainPlace {
  static let madeUpAccountPrefix: String = "anyAccount"

  /// For an item that the code finds by listing, and so never names. Each service has its own, or
  /// a move from one would collide with an unrelated value that was planted in another.
  private static func madeUpAccount(for attributes: Attributes) -> String {
    let service = (attributes[.service] ?? attributes[.server])?.bytes?.exposed ?? []
    return madeUpAccountPrefix + String(StableHash.of(service) % 1000)
  }

  fileprivate init?(matching query: Attributes, client: Client) {
    guard let itemClass = query[.itemClass]?.bytes.flatMap({ ItemClass(rawValue: $0.exposedText) }),
      itemClass != .certificate, query[.valuePersistentReference] == nil
    else { return nil }
    let kept = itemClass.primaryKey + [.generic, .label, .itemDescription, .comment]
    var attributes = query.filter { kept.contains($0.key) }
    if attributes[.synchronizable]?.matches(.bool(true)) != true {
      attributes[.synchronizable] = nil
    }
    let lists = query[.matchLimit] == .text("m_LimitAll") || query[.returnAttributes] != nil
    if itemClass != .key, attributes[.account] == nil, lists {
      attributes[.account] = .text(Self.madeUpAccount(for: attributes))
    }
    // An app has no other group until it shares the keychain, which is why items get moved.
    let ownGroup = client.groups.first { $0.hasSuffix("." + client.app) && !$0.hasPrefix("group.") }
    if attributes[.accessGroup] == nil, let ownGroup, ownGroup != client.groups.first {
      attributes[.accessGroup] = .text(ownGroup)
    }
    let accessible = query[.accessible]?.bytes.flatMap { Accessibility(rawValue: $0.exposedText) }
    self.init(itemClass: itemClass, attributes: attributes, accessible: accessible)
  }
}
