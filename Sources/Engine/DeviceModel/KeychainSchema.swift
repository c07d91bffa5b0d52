import Wire

/// How a column converts the values that it is given.
enum ColumnKind {
  /// A string, data or a number, kept as given and compared by its bytes.
  case blob
  case data
  case number
  case string
  case date

  /// The value as the column holds it, or nil when the column cannot take it.
  func convert(_ value: StoredValue) -> StoredValue? {
    switch (self, value) {
    case (.blob, .string), (.blob, .data), (.blob, .integer), (.blob, .real), (.data, .data),
      (.number, .integer), (.string, .string), (.date, .date):
      value
    case (.data, .string), (.data, .integer), (.data, .real): .data(SecretBytes(value.blobBytes))
    case (.number, .bool(let flag)): .integer(flag ? 1 : 0)
    case (.number, .real(let number)): Int64(exactly: number).map(StoredValue.integer) ?? value
    case (.number, .string): value.plainDecimal.map(StoredValue.integer) ?? value
    case (.string, .data(let bytes)): .string(bytes)
    default: nil
    }
  }
}

/// The columns of each class, with the private ones that results and `SecKey` carry.
enum KeychainSchema {
  typealias Columns = [AttributeKey: ColumnKind]

  /// The columns of an identity: those of its certificate and of its key.
  static let identity: Columns = certificate.merging(key) { first, _ in first }

  static func columns(of itemClass: ItemClass) -> Columns {
    switch itemClass {
    case .genericPassword: genericPassword
    case .internetPassword: internetPassword
    case .certificate: certificate
    case .key: key
    }
  }

  private static let common: Columns = columns([
    .blob: [.label] + unnamed("alis"),
    .string: [.accessGroup, .accessible, .syncViewHint, .tokenID],
    .number: [.synchronizable, .tombstone], .date: [.creationDate, .modificationDate],
    .data: [.multiUser, .rowDigest],
  ])
  private static let password: Columns = columns(
    [
      .blob: [.account, .itemDescription, .comment] + unnamed("prot"),
      .number: [.creator, .type, .isInvisible, .isNegative] + unnamed("scrp", "cusi"),
    ], after: common)
  private static let genericPassword: Columns = columns(
    [.blob: [.service, .generic]], after: password)
  private static let internetPassword: Columns = columns(
    [
      .blob: [.securityDomain, .server, .authenticationType, .path],
      .number: [.internetProtocol, .port],
    ], after: password)
  private static let certificate: Columns = columns(
    [
      .number: [.certificateType, .certificateEncoding],
      .data: [.subject, .issuer, .serialNumber, .subjectKeyID, .publicKeyHash],
    ], after: common)
  private static let keyNumbers: [AttributeKey] = [
    .keyClass, .creator, .type, .keySizeInBits, .effectiveKeySize, .isPermanent, .isSensitive,
    .isExtractable, .canEncrypt, .canDecrypt, .canDerive, .canSign, .canVerify, .canWrap,
    .canUnwrap,
  ]
  private static let key: Columns = columns(
    [
      .blob: [.applicationTag], .data: [.applicationLabel], .date: [.startDate, .endDate],
      .number: keyNumbers + unnamed("priv", "modi", "asen", "next", "snrc", "vyrc"),
    ], after: common)

  /// Columns that have no public constant, and that only this table mentions.
  private static func unnamed(_ rawValues: String...) -> [AttributeKey] {
    rawValues.map(AttributeKey.init)
  }

  private static func columns(
    _ names: [ColumnKind: [AttributeKey]], after base: Columns = [:]
  ) -> Columns {
    var all = base
    for (kind, list) in names {
      for name in list { all[name] = kind }
    }
    return all
  }
}

extension ItemClass {
  /// What an add stores for the attributes that it was not given, `agrp` aside.
  package var defaults: Attributes {
    switch self {
    case .genericPassword: Self.genericDefaults
    case .internetPassword: Self.internetDefaults
    case .certificate: Self.certificateDefaults
    case .key: Self.keyDefaults
    }
  }

  private static let empty: StoredValue = .text("")
  private static let noData: StoredValue = .data(SecretBytes([]))
  private static let zero: StoredValue = .integer(0)
  private static let genericDefaults: Attributes = [
    .account: empty, .service: empty, .synchronizable: zero, .accessible: .text("ak"),
  ]
  private static let internetDefaults: Attributes = [
    .account: empty, .securityDomain: empty, .server: empty, .authenticationType: empty,
    .path: empty, .internetProtocol: zero,
    .port: zero, .synchronizable: zero, .accessible: .text("ak"),
  ]
  private static let certificateDefaults: Attributes = [
    .certificateType: zero, .issuer: noData, .serialNumber: noData, .synchronizable: zero,
    .accessible: .text("dk"),
  ]
  private static let keyDefaults: Attributes = [
    .applicationTag: empty, .applicationLabel: noData, .keyClass: zero, .creator: zero, .type: zero,
    .keySizeInBits: zero,
    .effectiveKeySize: zero, .startDate: .date(0), .endDate: .date(0), .synchronizable: zero,
    .accessible: .text("ak"),
  ]
}
