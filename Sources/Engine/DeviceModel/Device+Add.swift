import Wire

extension Device {
  /// The first moment of the device's clock: 2025-01-01, in seconds since 2001.
  private static let epoch: Double = 757_382_400

  mutating func add(_ attributes: Attributes, as client: Client) throws(Refusal) -> StoredValue? {
    try Request.screen(query: attributes, storing: attributes)
    let groups = try client.usableGroups(writing: true)
    var request = try Request(attributes)
    try request.attributes.requireGroup(among: groups)
    guard request.reference == nil else { throw .status(.param) }
    // The daemon means to refuse a match key, but its error code reads as success.
    guard request.matchKeys.isEmpty else { return nil }
    if request.attributes[.accessGroup] == nil {
      request.attributes[.accessGroup] = .text(groups[0])
    }
    guard let itemClass = request.itemClass else {
      return try addIdentity(request).result(request.returns, isCopy: false)
    }
    let item = try newItem(itemClass, from: request, data: request.data)
    try insert(item)
    return Match(item: item).result(request.returns, isCopy: false)
  }

  /// Advances the clock by one write, and gives the time.
  mutating func tick() -> Double {
    store.clock += 1
    guard let launchTime else { return Self.epoch + Double(store.clock) }
    return launchTime + Double(store.clock - clockAtLaunch) / 1000
  }

  /// Refuses a row that cannot be encrypted on this device now.
  mutating func requireWritable(_ item: KeychainItem) throws(Refusal) {
    if item.isSynchronizable, item.accessibility.isThisDeviceOnly {
      // Apple's documentation forbids this, but its code has no check and libraries rely on that.
      outcome.assumption = Assumption.syncedThisDeviceOnly
    }
    try requireProtectable(item.accessibility, item.accessControl)
  }

  private mutating func newItem(
    _ itemClass: ItemClass, from request: Request, data: SecretBytes?
  ) throws(Refusal) -> KeychainItem {
    var attributes = itemClass.defaults.merging(request.storedColumns(of: itemClass)) { $1 }
    var flags = request.accessControl?.flags ?? []
    if let token = attributes[.tokenID] {
      guard itemClass == .key, token == .text(KeychainItem.enclaveToken) else {
        throw .unsupported("kSecAttrTokenID on anything but a Secure Enclave key")
      }
      // An enclave key is made in place, never imported, and its protection is inside the blob.
      guard data.map(Store.isEnclaveBlob) == true else { throw .status(.param) }
      attributes[.accessible] = .text(Accessibility.always.rawValue)
      flags = []
    }
    let now = tick()
    return KeychainItem(
      itemClass: itemClass, attributes: attributes, data: data, accessControl: flags,
      stamp: KeychainItem.Stamp(created: now, modified: now, serial: store.clock))
  }

  private mutating func insert(_ item: KeychainItem) throws(Refusal) {
    try requireWritable(item)
    if let existing = store[.keychain(item.key)]?.item {
      let isAvailable = existing.accessibility.isAvailable(in: lockState)
      throw .status(isAvailable ? .duplicateItem : .interactionNotAllowed)
    }
    store.removeDeadItem(item.key)
    write(.item(item), at: .keychain(item.key))
  }

  /// Adds the key and the certificate separately. It is a duplicate only if both are.
  private mutating func addIdentity(_ request: Request) throws(Refusal) -> Match {
    guard request.certificateData != nil, request.data != nil else {
      throw .unsupported("SecItemAdd of an identity without kSecValueRef")
    }
    var identity = Match(
      item: try newItem(.certificate, from: request, data: request.certificateData))
    identity.privateKey = try newItem(.key, from: request, data: request.data)
    for row in identity.rows.reversed() {
      do {
        try insert(row)
      } catch {
        guard case .status(.duplicateItem) = error else { throw error }
      }
    }
    guard !outcome.changes.isEmpty else { throw .status(.duplicateItem) }
    return identity
  }
}

extension Request {
  /// The attributes that an add or an update writes into a row of this class.
  func storedColumns(of rowClass: ItemClass) -> Attributes {
    var columns = attributes
    if itemClass == nil {
      columns = columns.filter { KeychainSchema.columns(of: rowClass)[$0.key] != nil }
    }
    for name in KeychainItem.stampedColumns where columns[name] != nil { columns[name] = nil }
    if let accessControl { columns[.accessible] = .text(accessControl.protection) }
    return columns
  }
}
