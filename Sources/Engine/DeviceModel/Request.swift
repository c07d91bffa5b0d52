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
    if let value = dictionary[.valuePersistentReference] {
      guard let parsed = PersistentReference(value) else { throw .status(.param) }
      reference = parsed
    }
    guard let name = dictionary[.itemClass].map(\.text) ?? reference?.className,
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
      if key == .valueData {
        try request.take(key, value)
      } else {
        try request.takeColumn(key, value)
      }
    }
  }

  /// What the Security framework refuses in an add, update or delete before it asks the daemon.
  static func screen(query: Attributes, storing stored: Attributes = [:]) throws(Refusal) {
    let syncsAccessControl =
      stored[.accessControl] != nil
      && stored[.synchronizable].flatMap(ColumnKind.number.convert) == .integer(1)
    if syncsAccessControl || query[.useAuthenticationUI]?.text == "u_AuthUIS" {
      throw .status(.param)
    }
  }

  /// On a device the dictionary's order picks among several faults; here the first key by name does.
  private mutating func read(
    _ dictionary: Attributes,
    with take: (inout Request, AttributeKey, StoredValue) throws(Refusal) -> Void
  ) throws(Refusal) {
    var fault: (key: AttributeKey, refusal: Refusal)?
    for (key, value) in dictionary {
      do {
        try take(&self, key, value)
      } catch {
        if fault.map({ key < $0.key }) ?? true { fault = (key, error) }
      }
    }
    if let fault { throw fault.refusal }
    if accessControl != nil, attributes[.accessible] != nil { throw .status(.param) }
  }

  private mutating func take(_ key: AttributeKey, _ value: StoredValue) throws(Refusal) {
    if key.rawValue.utf8.count == 4 { return try takeColumn(key, value) }
    switch (key, value) {
    case (.itemClass, _), (.valuePersistentReference, _), (.useOperationPrompt, _): break
    case (.valueData, .data(let bytes)): data = bytes
    case (.returnData, .bool(let wanted)): if wanted { returns.insert(.data) }
    case (.returnAttributes, .bool(let wanted)): if wanted { returns.insert(.attributes) }
    case (.returnReference, .bool(let wanted)): if wanted { returns.insert(.reference) }
    case (.returnPersistentReference, .bool(let wanted)):
      if wanted { returns.insert(.persistentReference) }
    case (.useAuthenticationUI, .string):
      if value.text == "u_AuthUIF" { interaction.isForbidden = true }
      interaction.skipsProtectedItems = value.text == "u_AuthUIS"
    case (.useNoAuthenticationUI, _):
      if value == .bool(true) || value == .integer(1) { interaction.isForbidden = true }
    case (.useAuthenticationContext, .authenticationContext(let context)):
      interaction.context = context
    case (.useUserIndependentKeychain, _): throw .unsupported("kSecUseUserIndependentKeychain")
    case (ItemReference.certificateData, .data(let bytes)) where itemClass == nil:
      certificateData = bytes
    case _ where key.rawValue.utf8.count > 1 && key.rawValue.hasPrefix("m"):
      try takeMatch(key, value)
    case _ where key.rawValue.utf8.count > 1 && key.rawValue.hasPrefix("f"): break
    default: throw .status(.param)
    }
  }

  private mutating func takeColumn(_ key: AttributeKey, _ value: StoredValue) throws(Refusal) {
    switch (key, value) {
    case (.useDataProtectionKeychain, _): return
    case (.accessControl, .accessControl(let control)) where control.isValid:
      accessControl = control
      return
    case (.accessControl, _): throw .status(.param)
    case (.synchronizable, _):
      namesSync = true
      if value.text == "syna" { return }
    case (.accessible, _) where value.text.flatMap(Accessibility.init) == nil: throw .status(.param)
    case (.issuer, .string) where itemClass == nil || itemClass == .certificate:
      throw .status(.param)
    default: break
    }
    guard let kind = (itemClass.map(KeychainSchema.columns) ?? KeychainSchema.identity)[key] else {
      throw .status(.noSuchAttr)
    }
    guard let converted = kind.convert(value) else { throw .status(.param) }
    attributes[key] = converted
  }

  private mutating func takeMatch(_ key: AttributeKey, _ value: StoredValue) throws(Refusal) {
    matchKeys[key] = value
    guard key == .matchLimit else { return }
    switch value {
    case .integer(let count): limit = count < 0 ? .max : Int(clamping: count)
    case .text("m_LimitOne"): limit = 1
    case .text("m_LimitAll"): limit = .max
    default: throw .status(.param)
    }
  }
}
