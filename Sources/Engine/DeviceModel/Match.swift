import Wire

/// A row that a query selected. An identity is a certificate's row joined to its key's.
struct Match {
  var item: KeychainItem
  var privateKey: KeychainItem?
  /// Whether the row can never be decrypted again.
  var isDead: Bool = false

  var rows: [KeychainItem] { privateKey.map { [item, $0] } ?? [item] }
  /// The row whose data is the secret.
  var holder: KeychainItem { privateKey ?? item }
}

extension Device {
  /// The rows that pass a query's filters. This needs no key, so the lock plays no part.
  func select(_ request: Request, in groups: [String]) -> [Match] {
    var matches: [Match] = []
    if let itemClass = request.itemClass {
      let account = request.attributes.accountHash
      let candidates = store.items.rows {
        $0.itemClass == itemClass && (account == nil || $0.accountHash == account)
      }
      matches = candidates.map { Match(item: $0) }
      for item in store.deadItems where item.itemClass == itemClass {
        matches.append(Match(item: item, isDead: true))
      }
    } else {
      matches = identities
    }
    matches.removeAll { !request.selects($0) || !groups.contains($0.item.group) }
    if matches.count > 1 { matches.sort { rank(of: $0.item) < rank(of: $1.item) } }
    if reversesOrder { matches.reverse() }
    return matches
  }

  /// Devices have been seen to answer by group and then by age. Only this launch's items go by age,
  /// so that equal stores answer alike however they came to be.
  private func rank(of item: KeychainItem) -> (group: String, age: UInt64) {
    let serial = item.stamp.serial
    return (item.group, serial > clockAtLaunch && serial <= store.clock ? serial : 0)
  }

  private var identities: [Match] {
    let keys = store.items.filter {
      $0.itemClass == .key && $0.attributes[.keyClass] == .integer(1)
    }
    return store.items.filter { $0.itemClass == .certificate }.flatMap { certificate in
      keys.filter {
        $0.attributes[.applicationLabel] == certificate.attributes[.publicKeyHash]
          && $0.group == certificate.group
      }
      .map { Match(item: certificate, privateKey: $0) }
    }
  }
}

extension Request {
  fileprivate func selects(_ match: Match) -> Bool {
    for (name, wanted) in attributes {
      let value = match.item.column(name) ?? match.privateKey?.column(name)
      guard value?.isSame(as: wanted) == true else { return false }
    }
    if let reference { return reference.number == match.item.referenceNumber }
    if let host = matchKeys[.matchHostOrSubdomain]?.text {
      let server = match.item.attributes[.server]?.text ?? ""
      guard server == host || server.hasSuffix("." + host) else { return false }
    }
    return namesSync || !match.item.isSynchronizable
  }
}

extension KeychainItem {
  /// The columns that the keychain fills in itself, whatever a request says.
  static let stampedColumns: [AttributeKey] = [
    .creationDate, .modificationDate, .tombstone, .multiUser, .rowDigest,
  ]

  func column(_ name: AttributeKey) -> StoredValue? {
    if let value = attributes[name] { return value }
    switch name {
    case .creationDate: return .date(stamp.created)
    case .modificationDate: return .date(stamp.modified)
    case .tombstone: return .integer(0)
    case .multiUser, .syncViewHint, .tokenID: return .data(SecretBytes([]))
    case .rowDigest:
      // Not a digest of the secret, because apps print their attributes.
      let bytes = referenceNumber.bigEndianBytes + stamp.modified.bitPattern.bigEndianBytes
      return .data(SecretBytes(bytes + [0, 0, 0, 0]))
    default: return nil
    }
  }
}
