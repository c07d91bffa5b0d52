import DeviceModel
import Entitlements
import Wire

/// A keychain dictionary as Swift spells it.
struct ItemQuery: Hashable {
  struct Entry: Hashable {
    let key: String
    let value: String
  }

  private static let textKeys: [(AttributeKey, String)] = [
    (.service, "kSecAttrService"), (.server, "kSecAttrServer"),
    (.securityDomain, "kSecAttrSecurityDomain"), (.internetProtocol, "kSecAttrProtocol"),
    (.authenticationType, "kSecAttrAuthenticationType"), (.path, "kSecAttrPath"),
  ]
  /// They do not make an item unique, but a query may filter by them.
  private static let labelKeys: [(AttributeKey, String)] = [
    (.label, "kSecAttrLabel"), (.generic, "kSecAttrGeneric"), (.comment, "kSecAttrComment"),
    (.itemDescription, "kSecAttrDescription"),
  ]

  /// For a query inside a loop over servers.
  static let anyServer: Entry = Entry(key: "kSecAttrServer", value: "server")

  var entries: [Entry] = []

  init(_ entries: [Entry]) {
    self.entries = entries
  }

  /// All that picks out `item` from `other` and the rest, but for its account.
  ///
  /// Nil for a key or a certificate, and for a group whose team the project does not state.
  init?(_ item: KeychainItem, beside other: KeychainItem?, namesGroup: Bool) {
    let classes: [ItemClass: String] = [
      .genericPassword: "kSecClassGenericPassword", .internetPassword: "kSecClassInternetPassword",
    ]
    guard let itemClass = classes[item.itemClass] else { return nil }
    add("kSecClass", itemClass)
    for (key, name) in Self.textKeys where item.itemClass.primaryKey.contains(key) {
      let text = item.name(key) ?? ""
      let tellsApart = key == .service || key == .server || other?.name(key)?.isEmpty == false
      if !text.isEmpty || tellsApart { add(name, text.literal) }
    }
    if item.itemClass == .internetPassword, item.port != 0 || (other?.port ?? 0) != 0 {
      add("kSecAttrPort", String(item.port))
    }
    if namesGroup {
      guard !item.group.contains(AppEntitlements.standInTeam) else { return nil }
      add("kSecAttrAccessGroup", item.group.literal)
    }
    if item.isSynchronizable || other?.isSynchronizable == true {
      add("kSecAttrSynchronizable", String(item.isSynchronizable))
    }
  }

  /// What `item` has, besides its name, and `other` lacks.
  static func extras(of item: KeychainItem, beside other: KeychainItem?) -> ItemQuery {
    var query = ItemQuery([])
    for (key, name) in labelKeys where item.attributes[key] != other?.attributes[key] {
      guard let text = item.name(key), !text.isEmpty else { continue }
      let isData = if case .data = item.attributes[key] { true } else { false }
      query.add(name, isData ? "Data(\(text.literal).utf8)" : text.literal)
    }
    if item.accessibility != other?.accessibility { query.add(item.accessibility) }
    return query
  }

  var code: String {
    let pairs = entries.map { "\($0.key): \($0.value)" }
    guard pairs.count > 1 else { return "[\(pairs.first ?? ":")]" }
    return "[\n" + pairs.map { $0.indented + ",\n" }.joined() + "]"
  }

  mutating func add(_ key: String, _ value: String) {
    entries.append(Entry(key: key, value: value))
  }

  mutating func add(_ accessibility: Accessibility) {
    let name = accessibility.name
    add("kSecAttrAccessible", "kSecAttrAccessible" + name.prefix(1).uppercased() + name.dropFirst())
  }

  func naming(account: String) -> ItemQuery {
    ItemQuery(entries + [Entry(key: "kSecAttrAccount", value: account)])
  }

  var onAnyServer: ItemQuery {
    ItemQuery(entries.map { $0.key == Self.anyServer.key ? Self.anyServer : $0 })
  }

  func subtracting(_ other: ItemQuery) -> ItemQuery {
    ItemQuery(entries.filter { !other.entries.contains($0) })
  }
}

extension KeychainItem {
  fileprivate var port: Int64 {
    if case .integer(let number) = attributes[.port] { number } else { 0 }
  }
}
