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
enum Schema {
  typealias Columns = [String: ColumnKind]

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
    .blob: "labl alis", .string: "agrp pdmn vwht tkid", .number: "sync tomb", .date: "cdat mdat",
    .data: "musr sha1",
  ])
  private static let password: Columns = columns(
    [.blob: "acct desc icmt prot", .number: "crtr type invi nega scrp cusi"], after: common)
  private static let genericPassword: Columns = columns([.blob: "svce gena"], after: password)
  private static let internetPassword: Columns = columns(
    [.blob: "sdmn srvr atyp path", .number: "ptcl port"], after: password)
  private static let certificate: Columns = columns(
    [.number: "ctyp cenc", .data: "subj issr slnr skid pkhh"], after: common)
  private static let key: Columns = columns(
    [
      .blob: "atag", .data: "klbl", .date: "sdat edat",
      .number: "kcls crtr type bsiz esiz perm priv modi sens asen extr next "
        + "encr decr drve sign vrfy snrc vyrc wrap unwp",
    ], after: common)

  private static func columns(_ names: [ColumnKind: String], after base: Columns = [:]) -> Columns {
    var all = base
    for (kind, list) in names {
      for name in list.split(separator: " ") { all[String(name)] = kind }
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
    "acct": empty, "svce": empty, "sync": zero, "pdmn": .text("ak"),
  ]
  private static let internetDefaults: Attributes = [
    "acct": empty, "sdmn": empty, "srvr": empty, "atyp": empty, "path": empty, "ptcl": zero,
    "port": zero, "sync": zero, "pdmn": .text("ak"),
  ]
  private static let certificateDefaults: Attributes = [
    "ctyp": zero, "issr": noData, "slnr": noData, "sync": zero, "pdmn": .text("dk"),
  ]
  private static let keyDefaults: Attributes = [
    "atag": empty, "klbl": noData, "kcls": zero, "crtr": zero, "type": zero, "bsiz": zero,
    "esiz": zero, "sdat": .date(0), "edat": .date(0), "sync": zero, "pdmn": .text("ak"),
  ]
}
