import DeviceModel
import Wire

/// Names places and calls for people. An account can be named after a token, so mask the result.
enum Label {
  static func of(_ slot: Slot, _ entry: Entry?, client: Client) -> String {
    switch slot {
    case .keychain:
      guard let item = entry?.item else { return "keychain" }
      return of(item.itemClass.rawValue, item.attributes, client: client)
    case .defaults(let domain, let key):
      return defaults(domain == client.app ? nil : domain, key)
    case .file(let container, let path):
      return of(FilePath(group: container == client.app ? nil : container, path: path))
    }
  }

  static func of(_ address: Address, client: Client) -> String {
    switch address {
    case .value(let slot): of(slot, nil, client: client)
    case .generated(let name): of(name.template, nil, client: client)
    case .item(let item): of(item.place.itemClass.rawValue, item.identity, client: client)
    case .anyOf(let addresses): addresses.map { of($0, client: client) }.joined(separator: " or ")
    }
  }

  static func of(_ call: StorageCall, client: Client) -> String {
    switch call {
    case .add(let attributes):
      // What a query leaves out matches anything, but what an add leaves out is empty.
      let blanks: Attributes = [.service: .text(""), .account: .text("")]
      return of(text(attributes[.itemClass]), blanks.merging(attributes) { $1 }, client: client)
    case .copy(let query), .delete(let query): return ofQuery(query, client: client)
    case .update(let query, let changes):
      let target = ofQuery(query, client: client)
      let renamed = ofQuery(query.merging(changes) { $1 }, client: client)
      return renamed == target ? target : "\(target) -> \(renamed)"
    case .readDefault(let suite, let key), .writeDefault(let suite, let key, _):
      return defaults(suite, key)
    case .readDomain(let suite), .replaceDomain(let suite, _): return defaults(suite, "*")
    case .readFile(let file), .writeFile(let file, _, _), .manageFile(let file, _),
      .lockFile(let file, _, _, _), .unlockFile(let file):
      return of(file)
    case .moveFile(let file, let destination, _): return "\(of(file)) -> \(of(destination))"
    case .checkProtectedData, .awaitUnlock: return "protected data"
    case .authenticate: return "the user"
    case .wrapEnclaveKey, .useEnclaveKey: return "Secure Enclave"
    case .unsupported(let name): return name
    }
  }

  static func of(_ flags: AccessControl.Flags) -> String {
    let names = AccessControl.Flags.named.filter { flags.contains($0.flag) }.map(\.name)
    return "[\(names.joined(separator: ", "))]"
  }

  static func ofAttribute(_ key: AttributeKey) -> String {
    let names: [AttributeKey: String] = [
      .label: "label", .generic: "generic", .itemDescription: "description", .comment: "comment",
    ]
    return names[key] ?? key.rawValue
  }

  /// Such as `label: Shop`, or `no label`.
  static func of(_ key: AttributeKey, in attributes: Attributes) -> String {
    guard let value = text(attributes[key]) else { return "no \(ofAttribute(key))" }
    return "\(ofAttribute(key)): \(value)"
  }

  private static func ofQuery(_ query: Attributes, client: Client) -> String {
    if query[.valuePersistentReference] != nil { return "(persistent reference)" }
    var label = of(text(query[.itemClass]), query, client: client)
    if query[.accessGroup] == nil, client.groups.count > 1 { label += " in any group" }
    if let filter = text(query[.accessible]).flatMap(Accessibility.init) {
      label += " (\(filter.name))"
    }
    return label
  }

  private static func of(_ itemClass: String?, _ attributes: Attributes, client: Client) -> String {
    func part(_ key: AttributeKey) -> String {
      text(attributes[key]).map { $0.isEmpty ? "(none)" : $0 } ?? "*"
    }
    var label: String
    switch itemClass.flatMap(ItemClass.init) {
    case .genericPassword: label = "\(part(.service))/\(part(.account))"
    case .internetPassword:
      label = "internet:\(part(.server))\(text(attributes[.path]) ?? "")/\(part(.account))"
      label += endpoint(in: attributes)
    case .key: label = "key:\(text(attributes[.applicationTag]) ?? part(.label))"
    case .certificate: label = "certificate:\(part(.label))"
    case nil: label = "\(itemClass ?? "no class"):\(part(.label))"
    }
    if let group = text(attributes[.accessGroup]), client.groups != [group] {
      label += " in \(group)"
    }
    if attributes[.synchronizable]?.matches(.bool(true)) == true { label += " (synchronizable)" }
    return label
  }

  /// The rest of an internet password's primary key, where any of it is set.
  private static func endpoint(in attributes: Attributes) -> String {
    let keys: [(String, AttributeKey)] = [
      ("domain", .securityDomain), ("protocol", .internetProtocol), ("port", .port),
      ("authentication", .authenticationType),
    ]
    let parts = keys.compactMap { name, key -> String? in
      if case .integer(let number) = attributes[key] {
        return number == 0 ? nil : "\(name) \(number)"
      }
      return text(attributes[key]).flatMap { $0.isEmpty ? nil : "\(name) \($0)" }
    }
    return parts.isEmpty ? "" : " (\(parts.joined(separator: ", ")))"
  }

  private static func defaults(_ suite: String?, _ key: String) -> String {
    hidingDigests("defaults:\(key)" + (suite.map { " in \($0)" } ?? "")).withDevicePaths
  }

  private static func of(_ file: FilePath) -> String {
    "file:\(hidingDigests(file.path))" + (file.group.map { " in \($0)" } ?? "")
  }

  /// Bytes that are not text could be a digest of a secret, which no mask would recognise.
  private static func text(_ value: StoredValue?) -> String? {
    let text = value?.bytes.map { String(validating: $0.exposed, as: UTF8.self) ?? "(bytes)" }
    return text.map(hidingDigests)?.withDevicePaths
  }

  /// The mask knows each secret's SHA-256. Other digests are told by their shape.
  private static func hidingDigests(_ name: String) -> String {
    guard name.utf8.count >= 24, name.contains(where: { $0.isNumber || $0 == "=" }) else {
      return name
    }
    return name.replacing(/[0-9A-Fa-f]{32,}|[A-Za-z0-9+\/_-]{22,}={1,2}/, with: "(digest)")
  }
}
