import DeviceModel

/// A keychain attribute that a place may give.
struct PlaceAttribute: Sendable {
  enum Kind: Sendable {
    /// Text, or data when it is written as `{ base64: … }`.
    case text
    case data
    case group
    case flag
    /// Decimal, or a four-character code.
    case number
    case constant(Choices<String>)
    /// A flag, or `any` in a query.
    case synchronizable
  }

  var name: String
  var rawKey: String
  var kind: Kind
  var classes: [ItemClass]
  /// What follows `kSecAttr` in Apple's constant.
  var appleName: String

  private init(
    _ name: String, _ rawKey: String, _ kind: Kind, _ classes: [ItemClass] = ItemClass.allCases,
    apple: String? = nil
  ) {
    self.name = name
    self.rawKey = rawKey
    self.kind = kind
    self.classes = classes
    appleName = apple ?? name.prefix(1).uppercased() + name.dropFirst()
  }

  private static let passwords: [ItemClass] = [.genericPassword, .internetPassword]

  static let all: [PlaceAttribute] = [
    Self("service", "svce", .text, [.genericPassword]),
    Self("account", "acct", .text, passwords),
    Self("group", "agrp", .group, apple: "AccessGroup"),
    Self("synchronizable", "sync", .synchronizable),
    Self("label", "labl", .text),
    Self("syncViewHint", "vwht", .text),
    Self("tokenID", "tkid", .constant(Vocabulary.tokens)),
    Self("generic", "gena", .data, [.genericPassword]),
    Self("description", "desc", .text, passwords),
    Self("comment", "icmt", .text, passwords),
    Self("creator", "crtr", .number, passwords + [.key]),
    Self("type", "type", .number, passwords),
    Self("isInvisible", "invi", .flag, passwords),
    Self("isNegative", "nega", .flag, passwords),
    Self("server", "srvr", .text, [.internetPassword]),
    Self("securityDomain", "sdmn", .text, [.internetPassword]),
    Self("protocol", "ptcl", .constant(Vocabulary.protocols), [.internetPassword]),
    Self(
      "authenticationType", "atyp", .constant(Vocabulary.authenticationTypes), [.internetPassword]),
    Self("port", "port", .number, [.internetPassword]),
    Self("path", "path", .text, [.internetPassword]),
    Self("subject", "subj", .data, [.certificate]),
    Self("issuer", "issr", .data, [.certificate]),
    Self("serialNumber", "slnr", .data, [.certificate]),
    Self("subjectKeyID", "skid", .data, [.certificate]),
    Self("publicKeyHash", "pkhh", .data, [.certificate]),
    Self("certificateType", "ctyp", .number, [.certificate]),
    Self("certificateEncoding", "cenc", .number, [.certificate]),
    Self("tag", "atag", .data, [.key], apple: "ApplicationTag"),
    Self("applicationLabel", "klbl", .data, [.key]),
    Self("keyClass", "kcls", .constant(Vocabulary.keyClasses), [.key]),
    Self("keyType", "type", .constant(Vocabulary.keyTypes), [.key]),
    Self("keySizeInBits", "bsiz", .number, [.key]),
    Self("effectiveKeySize", "esiz", .number, [.key]),
    Self("isPermanent", "perm", .flag, [.key]),
    Self("isSensitive", "sens", .flag, [.key]),
    Self("isExtractable", "extr", .flag, [.key]),
    Self("canEncrypt", "encr", .flag, [.key]),
    Self("canDecrypt", "decr", .flag, [.key]),
    Self("canDerive", "drve", .flag, [.key]),
    Self("canSign", "sign", .flag, [.key]),
    Self("canVerify", "vrfy", .flag, [.key]),
    Self("canWrap", "wrap", .flag, [.key]),
    Self("canUnwrap", "unwp", .flag, [.key]),
  ]

  static let byName: [String: PlaceAttribute] = Dictionary(all.map { ($0.name, $0) }) { first, _ in
    first
  }

  var key: Key {
    let camel = appleName.prefix(1).lowercased() + appleName.dropFirst()
    let shape: Shape =
      switch kind {
      case .group, .number: .text
      case .text, .data: .bytes
      case .flag: .flag
      case .constant(let choices): .either([choices.shape, .text])
      case .synchronizable: .either([.flag, .choice(["any", "kSecAttrSynchronizableAny"])])
      }
    let owners = classes == ItemClass.allCases ? [] : classes.map { "\($0)" }
    return Key(
      name, shape,
      "kSecAttr\(appleName)\(owners.isEmpty ? "" : ", for " + owners.joined(separator: " and ")).",
      otherSpellings: ["kSecAttr" + appleName] + (camel == name ? [] : [camel]))
  }
}

extension Section {
  static let place: Section = Section(
    id: "place", noun: "a place",
    keys: [
      Key("defaults", .text, "A key in UserDefaults."),
      Key("suite", .text, "The suite of that key. Defaults to the standard defaults."),
      Key("file", .text, "A file in the app's container, or with 'group' in an app group's."),
      Key(
        "class", Vocabulary.classes.shape, "The item's class. Defaults to genericPassword.",
        otherSpellings: ["kSecClass"]),
      Key(
        "accessible", Vocabulary.accessibilities.shape, "The item's protection class.",
        otherSpellings: ["kSecAttrAccessible"]),
      Key(
        "accessControl", .list(Vocabulary.accessControls.shape), "The item's access control flags.",
        otherSpellings: ["kSecAttrAccessControl"]),
    ] + PlaceAttribute.all.map(\.key))
}
