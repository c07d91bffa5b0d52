import Wire

extension Match {
  /// What a copy or an add gives for this row, or nil when there is nothing to give.
  func result(_ returns: Request.Returns, isCopy: Bool) -> StoredValue? {
    let data = holder.data.map(StoredValue.data)
    switch returns {
    case []: return nil
    case .data: return data
    case .reference: return reference
    case .persistentReference: return persistentReference
    default: break
    }
    var result = isCopy || returns.contains(.attributes) ? attributes : [:]
    if returns.contains(.data) { result[.valueData] = data }
    if returns.contains(.persistentReference) {
      result[.valuePersistentReference] = persistentReference
    }
    if returns.contains(.reference) {
      result[.valueReference] = reference
      result[.itemClass] = .text(className)
    }
    return .row(result)
  }

  /// Whether a result carries the stored value. `gena` counts unless it only repeats a name.
  func revealsValue(_ returns: Request.Returns) -> Bool {
    if returns.contains(.data), holder.data != nil { return true }
    if returns.contains(.reference), isReferenceable { return true }
    guard ![[], .data, .reference, .persistentReference].contains(returns),
      let generic = item.attributes[.generic]
    else { return false }
    return ![AttributeKey.account, .service].contains {
      item.attributes[$0]?.isSame(as: generic) == true
    }
  }

  private var className: String { privateKey == nil ? item.itemClass.rawValue : "idnt" }
  private var isReferenceable: Bool { item.itemClass == .key || item.itemClass == .certificate }

  private var attributes: Attributes {
    var all = item.attributes
    if let privateKey { all.merge(privateKey.attributes) { certificate, _ in certificate } }
    for name in KeychainItem.stampedColumns { all[name] = item.column(name) }
    let wrapped = holder.isEnclaveKey ? holder.data.flatMap(EnclaveBlob.init)?.control : nil
    all[.accessControl] = .accessControl(
      wrapped
        ?? AccessControl(protection: holder.accessibility.rawValue, flags: holder.accessControl)
    )
    return all
  }

  private var persistentReference: StoredValue {
    PersistentReference.value(className: className, number: item.referenceNumber)
  }

  private var reference: StoredValue? {
    guard isReferenceable, let data = holder.data else { return nil }
    var row = attributes
    row[.itemClass] = .text(className)
    row[.valueData] = .data(data)
    if privateKey != nil { row[ItemReference.certificateData] = item.data.map(StoredValue.data) }
    return ItemReference.value(row: row)
  }
}
