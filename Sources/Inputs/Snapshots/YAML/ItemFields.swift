import Wire

/// How a keychain item's attributes are named in YAML. Any other goes under `attributes`.
enum ItemFields {
  static let named: [(name: String, key: AttributeKey)] = [
    ("service", .service), ("server", .server), ("account", .account), ("tag", .applicationTag),
    ("group", .accessGroup),
    ("label", .label), ("description", .itemDescription), ("comment", .comment),
    ("generic", .generic),
  ]

  static func name(of key: AttributeKey) -> String {
    switch key {
    case .synchronizable: "synchronizable"
    case .accessible: "accessible"
    default: named.first { $0.key == key }?.name ?? key.rawValue
    }
  }
}
