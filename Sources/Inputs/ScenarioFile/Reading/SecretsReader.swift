import Masking
import Scenarios
import Wire
import YAMLTree

/// What steps and builds may refer to, even where its definition has a mistake.
struct Declarations {
  var secretNames: [String] = []
  var secrets: [Secret] = []
  var hasMarker: Bool = false
  var marker: Marker?

  func secret(named name: String) -> Secret? { secrets.first { $0.name == name } }
}

/// Reads `secrets` and `marker`.
struct SecretsReader {
  static let sizes: ClosedRange<Int> = Secret.shortestValue...(64 << 10)
  static let countLimit: Int = 200

  let reader: Reader
  let firstBuild: PlaceReader
  let lastBuild: PlaceReader

  func declarations(secrets: YAMLNode?, marker markerNode: YAMLNode?) -> Declarations {
    var result = Declarations(hasMarker: markerNode != nil, marker: marker(markerNode))
    if let names = secrets?.items {
      declareObserved(names, in: &result)
      return result
    }
    var values: [(key: YAMLNode, pattern: SecretPattern, haystack: Haystack)] = []
    for (index, entry) in reader.named(secrets, "a mapping from names to secrets").enumerated() {
      guard index < Self.countLimit else {
        reader.report("more secrets than the limit of \(Self.countLimit)", at: entry.keyNode)
        break
      }
      result.secretNames.append(entry.key)
      if entry.key.isEmpty { reader.report("a secret needs a name", at: entry.keyNode) }
      if entry.value.text != nil { reader.redaction.withhold(entry.value) }
      guard let fields = Fields(entry.value, .secret, reader) else { continue }
      let value = fields["value"].flatMap(value)
      if let value, let node = fields.entry("value")?.keyNode {
        let (pattern, haystack) = (SecretPattern(value), Haystack(value))
        if let other = values.first(where: {
          $0.pattern.isFound(in: haystack) || pattern.isFound(in: $0.haystack)
        }) {
          reader.report(
            "this value and that of \(reader.redaction.shown(other.key)) are equal, or one holds the other",
            at: node, help: "make them differ, so that keydrill can tell which secret it sees")
        }
        values.append((entry.keyNode, pattern, haystack))
      }
      if let secret = secret(entry, fields, value: value) { result.secrets.append(secret) }
    }
    return result
  }

  /// `secrets: [a, b]`, which gives each `from: auto` and `to: auto`.
  private func declareObserved(_ names: [YAMLNode], in result: inout Declarations) {
    if names.count > Self.countLimit {
      reader.report("more secrets than the limit of \(Self.countLimit)", at: names[Self.countLimit])
    }
    for node in names.prefix(Self.countLimit) {
      guard node.text != nil else {
        reader.report(
          "expected the name of a secret", at: node,
          help: "to give places, write 'secrets' as a mapping, with no dashes")
        continue
      }
      guard let name = reader.name(node) else { continue }
      if result.secretNames.contains(name) {
        reader.report("the secret \(reader.redaction.shown(node)) is listed twice", at: node)
      }
      result.secretNames.append(name)
      result.secrets.append(Secret(name: name, position: node.position, from: .auto, to: .auto))
    }
  }

  private func secret(_ entry: YAMLNode.Entry, _ fields: Fields, value: SecretBytes?) -> Secret? {
    let from = item(fields["from"], in: firstBuild)
    let to = item(fields["to"], in: lastBuild)
    let keeps = reader.flag(fields["keep"]) ?? false
    let isGone = reader.choice(fields["expect"], Vocabulary.isGone) ?? false
    let isEnclaveKey = reader.flag(fields["secureEnclaveKey"]) ?? false
    guard let from, to != nil || fields["to"] == nil, !fields.hasUnknownKey else { return nil }
    var secret = Secret(name: entry.key, position: entry.keyNode.position, from: from, to: to)
    secret.value = value
    secret.isGenerated = reader.flag(fields["generated"]) ?? false
    secret.keepsSource = keeps
    secret.mayKeepClass = reader.flag(fields["mayKeepClass"]) ?? false
    secret.isReadInBackground = reader.flag(fields["readInBackground"]) ?? false
    secret.isExpectedGone = isGone
    secret.isEnclaveKey = isEnclaveKey
    if case .keychain(let item) = from, item.itemClass == .key, item.attributes[.tokenID] != nil {
      secret.isEnclaveKey = true
    }
    if secret.isEnclaveKey, from == .auto || to == .auto {
      reader.report(
        "a Secure Enclave key cannot be observed", at: entry.keyNode, help: "declare its places")
    }
    if secret.isEnclaveKey, let node = fields.entry("value")?.keyNode {
      reader.report(
        "a Secure Enclave key cannot be given a value", at: node,
        help: "the enclave makes the key; remove 'value'")
    }
    if secret.isGenerated, let node = fields.entry("value")?.keyNode {
      reader.report(
        "a generated secret cannot be given a value", at: node,
        help: "the app makes it; remove 'value' or 'generated'")
    }
    if secret.isGenerated, secret.isEnclaveKey, let node = fields.entry("generated")?.keyNode {
      reader.report(
        "a Secure Enclave key has no value that 'read' could give", at: node,
        help: "remove 'generated'")
    }
    return secret
  }

  /// A place that names one item, where a query may match many.
  private func item(_ node: YAMLNode?, in places: PlaceReader) -> Place? {
    if let node, node.text == "auto" {
      reader.redaction.reveal(node)
      return .auto
    }
    guard let node, let place = places.place(node) else { return nil }
    guard case .keychain(let item) = place else { return place }
    if item.attributes.keys.allSatisfy({ $0 == .accessGroup || $0 == .synchronizable }) {
      reader.report(
        "this place does not say which item it is", at: node,
        help: "give its service and account, or 'defaults' or 'file'; 'to' inherits nothing")
    }
    if item.attributes[.synchronizable] == .text("syna") {
      reader.report(
        "an item is synchronizable or it is not", at: node, help: "'any' is for the query of a step"
      )
    }
    return place
  }

  private func value(_ node: YAMLNode) -> SecretBytes? {
    reader.redaction.withhold(node)
    let read =
      node.entries != nil
      ? reader.bytes(node) : reader.privateText(node).map(SecretBytes.init(utf8:))
    guard let value = read else { return nil }
    if let text = String(validating: value.exposed, as: UTF8.self) {
      reader.redaction.withhold(text: text)
    }
    guard Self.sizes.contains(value.exposed.count) else {
      reader.report(
        "a secret's value must have from \(Self.sizes.lowerBound) bytes to \(Self.sizes.upperBound >> 10) KB",
        at: node, help: "a shorter one turns up by chance; leave 'value' out to get a random one")
      return nil
    }
    return value
  }

  private func marker(_ node: YAMLNode?) -> Marker? {
    guard let fields = Fields(node, .marker, reader) else { return nil }
    if fields["version"] == nil, fields["value"] == nil, !fields.hasUnknownKey {
      reader.report(
        "the marker needs 'version' or 'value'", at: fields.node,
        help: "give a 'version', or the 'value' of a flag")
    }
    let version = reader.integer(fields["version"]).map(StoredValue.integer)
    let flag = reader.text(fields["value"]).map { reader.typed($0, style: fields["value"]?.style) }
    let suite = reader.name(fields["suite"])
    guard let key = reader.name(fields["key"]), let value = flag ?? version else { return nil }
    return Marker(key: key, suite: suite, value: value, position: fields.node.position)
  }
}
