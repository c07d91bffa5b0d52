import Wire

/// A SecItem dictionary, checked and sorted into its parts as the keychain daemon does.
struct Request {
  /// What the caller wants back.
  struct Returns: OptionSet {
    let rawValue: UInt8

    static let data: Returns = Returns(rawValue: 1)
    static let attributes: Returns = Returns(rawValue: 2)
    static let reference: Returns = Returns(rawValue: 4)
    static let persistentReference: Returns = Returns(rawValue: 8)
  }

  /// Nil for an identity, which has no table of its own.
  var itemClass: ItemClass?
  /// The columns that were named, with converted values.
  var attributes: Attributes = [:]
  var data: SecretBytes?
  var certificateData: SecretBytes?
  var accessControl: AccessControl?
  var reference: PersistentReference?
  var returns: Returns = []
  var limit: Int = 1
  /// The `kSecMatch…` keys, the limit included.
  var matchKeys: Attributes = [:]
  /// Whether `sync` was given, which lifts the default of local items only.
  var namesSync: Bool = false
  var interaction: Interaction = Interaction()

  /// Parses a query, or the attributes of a new item.
  init(_ dictionary: Attributes) throws(Refusal) {
    if let value = dictionary["v_PersistentRef"] {
      guard let parsed = PersistentReference(value) else { throw .status(.param) }
      reference = parsed
    }
    guard let name = dictionary["class"].map(\.text) ?? reference?.className,
      name == reference?.className ?? name
    else { throw .status(.param) }
    itemClass = ItemClass(rawValue: name)
    guard itemClass != nil || name == "idnt" else { throw .status(.noSuchClass) }
    try read(dictionary) { request, key, value throws(Refusal) in try request.take(key, value) }
  }

  /// Parses the new attributes of an update, where every key but the data must be a column.
  init(changes: Attributes, to itemClass: ItemClass?) throws(Refusal) {
    self.itemClass = itemClass
    try read(changes) { request, key, value throws(Refusal) in
      if key == "v_Data" {
        try request.take(key, value)
      } else {
        try request.takeColumn(key, value)
      }
    }
  }

  /// What the Security framework refuses in an add, update or delete before it asks the daemon.
  static func screen(query: Attributes, storing stored: Attributes = [:]) throws(Refusal) {
    let syncsAccessControl =
      stored["accc"] != nil && stored["sync"].flatMap(ColumnKind.number.convert) == .integer(1)
    if syncsAccessControl || query["u_AuthUI"]?.text == "u_AuthUIS" { throw .status(.param) }
  }

  /// On a device the dictionary's order picks among several faults; here the first key by name does.
  private mutating func read(
    _ dictionary: Attributes,
    with take: (inout Request, String, StoredValue) throws(Refusal) -> Void
  ) throws(Refusal) {
    var fault: (key: String, refusal: Refusal)?
    for (key, value) in dictionary {
      do {
        try take(&self, key, value)
      } catch {
        if fault.map({ key < $0.key }) ?? true { fault = (key, error) }
      }
    }
    if let fault { throw fault.refusal }
    if accessControl != nil, attributes["pdmn"] != nil { throw .status(.param) }
  }

  private mutating func take(_ key: String, _ value: StoredValue) throws(Refusal) {
    if key.utf8.count == 4 { return try takeColumn(key, value) }
    switch (key, value) {
    case ("class", _), ("v_PersistentRef", _), ("u_OpPrompt", _): break
    case ("v_Data", .data(let bytes)): data = bytes
    case ("r_Data", .bool(let wanted)): if wanted { returns.insert(.data) }
    case ("r_Attributes", .bool(let wanted)): if wanted { returns.insert(.attributes) }
    case ("r_Ref", .bool(let wanted)): if wanted { returns.insert(.reference) }
    case ("r_PersistentRef", .bool(let wanted)): if wanted { returns.insert(.persistentReference) }
    case ("u_AuthUI", .string):
      if value.text == "u_AuthUIF" { interaction.isForbidden = true }
      interaction.skipsProtectedItems = value.text == "u_AuthUIS"
    case ("u_NoAuthUI", _):
      if value == .bool(true) || value == .integer(1) { interaction.isForbidden = true }
    case ("u_AuthCtx", .authenticationContext(let context)): interaction.context = context
    case ("u_UserIndependentKeychain", _): throw .unsupported("kSecUseUserIndependentKeychain")
    case (Reference.certificateData, .data(let bytes)) where itemClass == nil:
      certificateData = bytes
    case _ where key.utf8.count > 1 && key.hasPrefix("m"): try takeMatch(key, value)
    case _ where key.utf8.count > 1 && key.hasPrefix("f"): break
    default: throw .status(.param)
    }
  }

  private mutating func takeColumn(_ key: String, _ value: StoredValue) throws(Refusal) {
    switch (key, value) {
    case ("nleg", _): return
    case ("accc", .accessControl(let control)) where control.isValid:
      accessControl = control
      return
    case ("accc", _): throw .status(.param)
    case ("sync", _):
      namesSync = true
      if value.text == "syna" { return }
    case ("pdmn", _) where value.text.flatMap(Accessibility.init) == nil: throw .status(.param)
    case ("issr", .string) where itemClass == nil || itemClass == .certificate:
      throw .status(.param)
    default: break
    }
    guard let kind = (itemClass.map(Schema.columns) ?? Schema.identity)[key] else {
      throw .status(.noSuchAttr)
    }
    guard let converted = kind.convert(value) else { throw .status(.param) }
    attributes[key] = converted
  }

  private mutating func takeMatch(_ key: String, _ value: StoredValue) throws(Refusal) {
    matchKeys[key] = value
    guard key == "m_Limit" else { return }
    switch value {
    case .integer(let count): limit = count < 0 ? .max : Int(clamping: count)
    case .text("m_LimitOne"): limit = 1
    case .text("m_LimitAll"): limit = .max
    default: throw .status(.param)
    }
  }
}
