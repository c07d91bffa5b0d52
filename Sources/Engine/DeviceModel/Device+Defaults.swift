import Wire

extension Device {
  mutating func readDefault(_ key: String, in domain: String) throws(Refusal) -> StoredValue {
    let slot = Slot.defaults(domain: domain, key: key)
    guard let value = store.values[slot], !isSealed(slot) else { throw .status(.itemNotFound) }
    outcome.returned = [slot]
    return value
  }

  mutating func writeDefault(
    _ value: StoredValue?, for key: String, in domain: String
  ) throws(Refusal) {
    guard value?.isPropertyList != false else { throw .status(.param) }
    let slot = Slot.defaults(domain: domain, key: key)
    if isSealed(slot) {
      if store.values[slot] != nil { outcome.assumption = Assumption.sealedWrite }
      defaultsWrittenWhileSealed.insert(slot)
    }
    write(value.map(Entry.value), at: slot)
  }

  mutating func readDomain(_ domain: String) -> StoredValue {
    var values: [String: StoredValue] = [:]
    for key in keys(in: domain) {
      let slot = Slot.defaults(domain: domain, key: key)
      guard !isSealed(slot) else { continue }
      values[key] = store.values[slot]
      outcome.returned.append(slot)
    }
    return .dictionary(values)
  }

  mutating func replaceDomain(
    _ domain: String, with values: [String: StoredValue]
  ) throws(Refusal) {
    guard StoredValue.dictionary(values).isPropertyList else { throw .status(.param) }
    for key in Set(keys(in: domain)).union(values.keys).sorted() {
      try writeDefault(values[key], for: key, in: domain)
    }
  }

  /// Before the first unlock, what was stored earlier reads as absent, with no error.
  private func isSealed(_ slot: Slot) -> Bool {
    lockState == .beforeFirstUnlock && !defaultsWrittenWhileSealed.contains(slot)
  }

  private func keys(in domain: String) -> [String] {
    store.values.keys.compactMap { if case .defaults(domain, let key) = $0 { key } else { nil } }
      .sorted()
  }
}
