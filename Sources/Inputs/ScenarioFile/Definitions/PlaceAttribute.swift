import DeviceModel
import Wire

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
  var attributeKey: AttributeKey
  var kind: Kind
  var classes: [ItemClass]
  /// What follows `kSecAttr` in Apple's constant.
  var appleName: String

  private init(
    _ name: String, _ attributeKey: AttributeKey, _ kind: Kind,
    _ classes: [ItemClass] = ItemClass.allCases,
    apple: String? = nil
  ) {
    self.name = name
    self.attributeKey = attributeKey
    self.kind = kind
    self.classes = classes
    appleName = apple ?? name.prefix(1).uppercased() + name.dropFirst()
  }

  private static let passwords: [ItemClass] = [.genericPassword, .internetPassword]

  static let all: [PlaceAttribute] = [
    Self("service", .service, .text, [.genericPassword]),
    Self("account", .account, .text, passwords),
    Self("group", .accessGroup, .group, apple: "AccessGroup"),
    Self("synchronizable", .synchronizable, .synchronizable),
    Self("label", .label, .text),
    Self("syncViewHint", .syncViewHint, .text),
    Self("tokenID", .tokenID, .constant(Vocabulary.tokens)),
    Self("generic", .generic, .data, [.genericPassword]),
    Self("description", .itemDescription, .text, passwords),
    Self("comment", .comment, .text, passwords),
    Self("creator", .creator, .number, passwords + [.key]),
    Self("type", .type, .number, passwords),
    Self("isInvisible", .isInvisible, .flag, passwords),
    Self("isNegative", .isNegative, .flag, passwords),
    Self("server", .server, .text, [.internetPassword]),
    Self("securityDomain", .securityDomain, .text, [.internetPassword]),
    Self("protocol", .internetProtocol, .constant(Vocabulary.protocols), [.internetPassword]),
    Self(
      "authenticationType", .authenticationType, .constant(Vocabulary.authenticationTypes),
      [.internetPassword]),
    Self("port", .port, .number, [.internetPassword]),
    Self("path", .path, .text, [.internetPassword]),
    Self("subject", .subject, .data, [.certificate]),
    Self("issuer", .issuer, .data, [.certificate]),
    Self("serialNumber", .serialNumber, .data, [.certificate]),
    Self("subjectKeyID", .subjectKeyID, .data, [.certificate]),
    Self("publicKeyHash", .publicKeyHash, .data, [.certificate]),
    Self("certificateType", .certificateType, .number, [.certificate]),
    Self("certificateEncoding", .certificateEncoding, .number, [.certificate]),
    Self("tag", .applicationTag, .data, [.key], apple: "ApplicationTag"),
    Self("applicationLabel", .applicationLabel, .data, [.key]),
    Self("keyClass", .keyClass, .constant(Vocabulary.keyClasses), [.key]),
    Self("keyType", .type, .constant(Vocabulary.keyTypes), [.key]),
    Self("keySizeInBits", .keySizeInBits, .number, [.key]),
    Self("effectiveKeySize", .effectiveKeySize, .number, [.key]),
    Self("isPermanent", .isPermanent, .flag, [.key]),
    Self("isSensitive", .isSensitive, .flag, [.key]),
    Self("isExtractable", .isExtractable, .flag, [.key]),
    Self("canEncrypt", .canEncrypt, .flag, [.key]),
    Self("canDecrypt", .canDecrypt, .flag, [.key]),
    Self("canDerive", .canDerive, .flag, [.key]),
    Self("canSign", .canSign, .flag, [.key]),
    Self("canVerify", .canVerify, .flag, [.key]),
    Self("canWrap", .canWrap, .flag, [.key]),
    Self("canUnwrap", .canUnwrap, .flag, [.key]),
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
      name, .either([shape, .section("wildcard")]),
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
