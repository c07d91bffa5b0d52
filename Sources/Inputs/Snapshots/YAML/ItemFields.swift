import DeviceModel

/// How a keychain item's attributes are named in YAML. Any other goes under `attributes`.
enum ItemFields {
  static let named: [(name: String, key: String)] = [
    ("service", "svce"), ("server", "srvr"), ("account", "acct"), ("tag", "atag"),
    ("group", "agrp"),
    ("label", "labl"), ("description", "desc"), ("comment", "icmt"), ("generic", "gena"),
  ]

  static func name(of key: String) -> String {
    named.first { $0.key == key }?.name ?? ["sync": "synchronizable", "pdmn": "accessible"][key]
      ?? key
  }
}
