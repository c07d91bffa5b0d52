import DeviceModel
import Scenarios
import Wire
import YAMLTree

/// Reads places, and the names of access groups.
struct PlaceReader {
  let reader: Reader
  /// The team prefix of the build that the place belongs to.
  let team: String
  let variables: [String: String]

  /// `defaultClass` is for `set`, which need not repeat the class of the item that it changes.
  func place(_ node: YAMLNode?, defaultClass: ItemClass = .genericPassword) -> Place? {
    guard let fields = Fields(node, .place, reader) else { return nil }
    let place =
      if fields["defaults"] != nil {
        defaultsPlace(fields)
      } else if fields["file"] != nil {
        filePlace(fields)
      } else {
        keychainPlace(fields, defaultClass: defaultClass)
      }
    return fields.hasUnknownKey ? nil : place
  }

  /// An access group, with `$(NAME)` filled in as in an entitlements file.
  func group(_ node: YAMLNode?) -> String? {
    guard let node, var rest = reader.name(node)?[...] else { return nil }
    let known = variables.merging(
      ["AppIdentifierPrefix": team + ".", "TeamIdentifierPrefix": team + "."]
    ) { given, _ in given }
    var result = ""
    while let dollar = rest.firstIndex(of: "$") {
      let end = rest[dollar...].firstIndex { $0 == ")" || $0 == "}" }
      let name = String(rest[dollar..<(end ?? rest.endIndex)].dropFirst(2))
      guard let end, let value = known[name] else {
        reader.reportUnknown("variable in", node, typed: name, known: known.keys.sorted())
        return nil
      }
      result += rest[..<dollar] + value
      rest = rest[end...].dropFirst()
    }
    return result + rest
  }

  private func defaultsPlace(_ fields: Fields) -> Place? {
    rejectKeys(of: fields, otherThan: ["defaults", "suite"])
    let suite = reader.name(fields["suite"])
    return reader.name(fields["defaults"]).map { .defaults(key: $0, suite: suite) }
  }

  private func filePlace(_ fields: Fields) -> Place? {
    rejectKeys(of: fields, otherThan: ["file", "group"])
    let container = group(fields["group"])
    guard let node = fields["file"], let path = reader.name(node) else { return nil }
    let parts = path.split(separator: "/").filter { $0 != "." }
    if path.hasPrefix("/") || parts.first == "~" || parts.contains("..") || parts.isEmpty {
      reader.report(
        "a file's path must stay inside the container", at: node,
        help: "write it like Documents/session.json")
    }
    return .file(FilePath(group: container, path: parts.joined(separator: "/")))
  }

  private func rejectKeys(of fields: Fields, otherThan names: [String]) {
    for (name, entry) in fields.entries where !names.contains(name) {
      reader.redaction.reveal(entry.value)
      reader.report(
        "'\(name)' cannot go with '\(names[0])'", at: entry.keyNode,
        help: "such a place takes only '\(names[0])' and '\(names[1])'")
    }
  }

  private func keychainPlace(_ fields: Fields, defaultClass: ItemClass) -> Place? {
    let given = reader.choice(fields["class"], Vocabulary.classes)
    let isClassKnown = given != nil || fields["class"] == nil
    var place = KeychainPlace(itemClass: given ?? defaultClass, attributes: [:])
    place.accessible = reader.choice(fields["accessible"], Vocabulary.accessibilities)
    place.accessControl = fields["accessControl"].map {
      AccessControl.Flags(
        reader.list($0).compactMap { reader.choice($0, Vocabulary.accessControls) })
    }
    var isComplete = isClassKnown
    for (name, entry) in fields.entries {
      if name == "suite" {
        reader.report("'suite' needs 'defaults'", at: entry.keyNode, help: "add the key's name")
        isComplete = false
      }
      guard let attribute = PlaceAttribute.byName[name] else { continue }
      if entry.value["any"] != nil {
        place.wildcards.insert(attribute.attributeKey)
        if !isWildcard(entry.value) { isComplete = false }
      } else {
        place.attributes[attribute.attributeKey] = value(entry.value, of: attribute)
        if place.attributes[attribute.attributeKey] == nil { isComplete = false }
      }
      if isClassKnown, !attribute.classes.contains(place.itemClass) {
        reader.report(
          "the class \(place.itemClass) has no attribute '\(name)'", at: entry.keyNode,
          help: "it belongs to "
            + attribute.classes.map { "'class: \($0)'" }.joined(separator: " or ")
        )
      }
    }
    return isComplete ? .keychain(place) : nil
  }

  private func isWildcard(_ node: YAMLNode) -> Bool {
    guard let fields = Fields(node, .wildcard, reader), let isAny = reader.flag(fields["any"])
    else {
      return false
    }
    if !isAny {
      reader.report("'any' can only be true", at: node, help: "otherwise give the value itself")
    }
    return isAny
  }

  private func value(_ node: YAMLNode, of attribute: PlaceAttribute) -> StoredValue? {
    switch attribute.kind {
    case .group:
      return group(node).map(StoredValue.text)
    case .text where node.entries == nil:
      return reader.text(node).map(StoredValue.text)
    case .data where node.entries == nil:
      return reader.text(node).map { .data(SecretBytes(utf8: $0)) }
    case .text, .data:
      return reader.bytes(node).map(StoredValue.data)
    case .flag:
      return reader.flag(node).map(StoredValue.bool)
    case .number:
      guard let code = node.text, Int64(code) == nil, code.utf8.count == 4 else {
        return reader.integer(node).map(StoredValue.integer)
      }
      reader.redaction.reveal(node)
      return .integer(code.utf8.reduce(0) { $0 << 8 | Int64($1) })
    case .constant(let choices):
      return reader.choice(node, choices).map(StoredValue.text)
    case .synchronizable:
      guard ["any", "kSecAttrSynchronizableAny", "syna"].contains(node.text) else {
        return reader.flag(node).map(StoredValue.bool)
      }
      reader.redaction.reveal(node)
      return .text("syna")
    }
  }
}
