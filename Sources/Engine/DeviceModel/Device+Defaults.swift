import Wire

extension Device {
  /// More than this costs a launch more to be sent than to ask for.
  private static let mostDefaultsToSend: Int = 1000
  private static let largestDefaultToSend: Int = 4096

  /// What a process that starts now would read, unless that is large or may change at an unlock.
  package func standardDefaults(of client: Client) -> [String: StoredValue]? {
    let own = client.domain(ofSuite: nil)
    guard !isUnreadable(own, by: client), store.values.count <= Self.mostDefaultsToSend else {
      return nil
    }
    var defaults = [String: StoredValue](minimumCapacity: store.values.count)
    for case (.defaults(own, let key), let value) in store.values {
      guard (value.bytes?.exposed.count ?? 0) <= Self.largestDefaultToSend else { return nil }
      defaults[key] = value
    }
    return defaults
  }

  mutating func readDefault(
    _ key: String, in domain: String, as client: Client
  ) throws(Refusal) -> StoredValue {
    let slot = Slot.defaults(domain: domain, key: key)
    noteReading(of: domain, by: client)
    guard let value = visibleValue(at: slot, in: domain, to: client) else {
      throw .status(.itemNotFound)
    }
    outcome.returned = [slot]
    return value
  }

  mutating func writeDefault(
    _ value: StoredValue?, for key: String, in domain: String, as client: Client
  ) throws(Refusal) {
    guard value?.isPropertyList != false else { throw .status(.param) }
    let slot = Slot.defaults(domain: domain, key: key)
    if isSealed(domain, for: client), defaultsWrittenWhileSealed.insert(slot).inserted,
      store.values[slot] != nil
    {
      outcome.assumption = Assumption.sealedWrite
    }
    write(value.map(Entry.value), at: slot)
  }

  mutating func readDomain(_ domain: String, as client: Client) -> StoredValue {
    noteReading(of: domain, by: client)
    var values: [String: StoredValue] = [:]
    for key in keys(in: domain) {
      let slot = Slot.defaults(domain: domain, key: key)
      guard let value = visibleValue(at: slot, in: domain, to: client) else { continue }
      values[key] = value
      outcome.returned.append(slot)
    }
    return .dictionary(values)
  }

  mutating func replaceDomain(
    _ domain: String, with values: [String: StoredValue], as client: Client
  ) throws(Refusal) {
    guard StoredValue.dictionary(values).isPropertyList else { throw .status(.param) }
    for key in Set(keys(in: domain)).union(values.keys).sorted() {
      try writeDefault(values[key], for: key, in: domain, as: client)
    }
  }

  private mutating func noteReading(of domain: String, by client: Client) {
    guard isUnreadable(domain, by: client) else { return }
    domainsReadWhileSealed[client.app, default: []].insert(domain)
  }

  /// A preferences file has the class of its container, which an entitlement can make stricter.
  private func isUnreadable(_ domain: String, by client: Client) -> Bool {
    lockState == .beforeFirstUnlock
      || (hasAlwaysBeenLocked && client.locksOwnFiles && !client.groups.contains(domain))
  }

  /// A domain that cannot be read looks empty, with no error, and the process caches that.
  private func isSealed(_ domain: String, for client: Client) -> Bool {
    isUnreadable(domain, by: client) || domainsReadWhileSealed[client.app]?.contains(domain) == true
  }

  private mutating func visibleValue(at slot: Slot, in domain: String, to client: Client)
    -> StoredValue?
  {
    guard let value = store.values[slot] else { return nil }
    guard isSealed(domain, for: client), !defaultsWrittenWhileSealed.contains(slot) else {
      return value
    }
    if !isUnreadable(domain, by: client) { outcome.assumption = Assumption.defaultsStayEmpty }
    return nil
  }

  private func keys(in domain: String) -> [String] {
    store.values.keys.compactMap { if case .defaults(domain, let key) = $0 { key } else { nil } }
      .sorted()
  }
}
