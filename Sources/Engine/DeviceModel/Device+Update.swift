import Wire

extension Device {
  mutating func update(
    _ query: Attributes, changes: Attributes, as client: Client
  ) throws(Refusal) {
    try Request.screen(query: query, storing: changes)
    let (request, groups) = try parseWriting(query, as: client)
    guard request.returns.isEmpty else { throw .status(.param) }
    try changes.requireGroup(among: groups)
    guard request.matchKeys.isEmpty else { throw .status(.param) }
    let changes = try Request(changes: changes, to: request.itemClass)
    guard changes.attributes[.tokenID] == nil else {
      throw .unsupported("SecItemUpdate of kSecAttrTokenID")
    }
    let rows = rows(of: select(request, in: groups).filter { !$0.isDead })
    guard !rows.isEmpty else { throw .status(.itemNotFound) }
    for row in rows where row.accessibility.isAvailable(in: lockState) {
      try authenticate(row.accessControl, request.interaction)
    }
    try update(rows, with: changes)
  }

  /// Needs no key, so it removes items that are locked, protected or dead.
  mutating func delete(_ query: Attributes, as client: Client) throws(Refusal) {
    try Request.screen(query: query)
    let (request, groups) = try parseWriting(query, as: client)
    guard request.matchKeys.isEmpty else { throw .status(.param) }
    let matches = select(request, in: groups)
    guard !matches.isEmpty else { throw .status(.itemNotFound) }
    for match in matches where match.isDead { store.removeDeadItem(match.item.key) }
    for row in rows(of: matches.filter { !$0.isDead }) { write(nil, at: .keychain(row.key)) }
  }

  private func parseWriting(
    _ query: Attributes, as client: Client
  ) throws(Refusal) -> (request: Request, groups: [String]) {
    let groups = try client.usableGroups(writing: true)
    try query.requireGroup(among: groups)
    let request = try Request(query)
    return (request, groups)
  }

  /// Each row once, though several identities may share a key.
  private mutating func rows(of matches: [Match]) -> [KeychainItem] {
    guard matches.first?.privateKey != nil else { return matches.map(\.item) }
    outcome.assumption = Assumption.identityByAttributes
    var seen: Set<ItemKey> = []
    return matches.flatMap(\.rows).filter { seen.insert($0.key).inserted }
  }

  /// The daemon goes on after a failed row, and the last row decides between commit and rollback.
  private mutating func update(_ rows: [KeychainItem], with changes: Request) throws(Refusal) {
    // A lone row changes nothing when it fails, so it needs no copy to go back to.
    let original = rows.count > 1 ? store : nil
    var failure: Refusal?
    var commits = true
    for row in rows {
      do {
        try update(row, with: changes)
        commits = true
      } catch {
        failure = failure ?? error
        commits = false
      }
    }
    guard let failure else { return }
    outcome.dependedOnOrder = !outcome.changes.isEmpty
    if let original, !commits {
      store = original
      outcome.changes = []
    }
    throw failure
  }

  private mutating func update(_ old: KeychainItem, with changes: Request) throws(Refusal) {
    guard old.accessibility.isAvailable(in: lockState) else {
      throw .status(.interactionNotAllowed)
    }
    let columns = changes.storedColumns(of: old.itemClass)
    // A new `pdmn` replaces the whole access control, so a biometric requirement silently goes.
    let replacesProtection = columns[.accessible] != nil
    if old.isEnclaveKey, replacesProtection || changes.data != nil {
      throw .unsupported("SecItemUpdate of a Secure Enclave key's data or protection")
    }
    let new = KeychainItem(
      itemClass: old.itemClass, attributes: old.attributes.merging(columns) { $1 },
      data: changes.data ?? old.data,
      accessControl: replacesProtection ? changes.accessControl?.flags ?? [] : old.accessControl,
      stamp: KeychainItem.Stamp(
        created: old.stamp.created, modified: tick(), serial: old.referenceNumber))
    try requireWritable(new)
    if new.key != old.key {
      guard store[.keychain(new.key)] == nil else { throw .status(.duplicateItem) }
      store.removeDeadItem(new.key)
      write(nil, at: .keychain(old.key))
    }
    write(.item(new), at: .keychain(new.key))
  }
}
