import AppleFormats
import Basics
import YAMLTree

/// Reading the parts of a snapshot. No error quotes a value, which someone may have typed in.
extension YAMLNode {
  func mistake(_ message: String, help: String? = nil) -> InputError {
    InputError(message, at: position, help: help)
  }

  func mapping(_ noun: String, keys: [String]? = nil) throws(InputError) -> [Entry] {
    guard let entries = isBlank ? [] : entries else { throw mistake("\(noun) must be a mapping") }
    if let keys, let stray = entries.first(where: { !keys.contains($0.key) }) {
      let nearest = Spelling.nearest(to: stray.key, in: keys)
      throw stray.keyNode.mistake(
        "\(noun) has no such key",
        help: nearest.map { "did you mean '\($0)'?" } ?? "its keys are "
          + keys.joined(separator: ", "))
    }
    return entries
  }

  func list(_ noun: String) throws(InputError) -> [YAMLNode] {
    guard let items = isBlank ? [] : items else { throw mistake("\(noun) must be a list") }
    return items
  }

  func scalar<Value>(_ expected: String, _ parse: (String) -> Value?) throws(InputError) -> Value {
    guard let value = text.flatMap(parse) else { throw mistake("this must be \(expected)") }
    return value
  }

  func choice<Value>(_ options: [(name: String, value: Value)]) throws(InputError) -> Value {
    try scalar("one of " + options.map(\.name).joined(separator: ", ")) { text in
      options.first { $0.name == text }?.value
    }
  }

  func flag() throws(InputError) -> Bool { try scalar("true or false") { Bool($0.lowercased()) } }

  func template() throws(InputError) -> Template {
    let notation = try scalar("text") { $0 }
    do {
      return try Template(notation: notation)
    } catch {
      throw mistake(error.cause, help: error.help)
    }
  }

  func snapshotValue() throws(InputError) -> SnapshotValue {
    switch content {
    case .scalar(let text, let style):
      if isBlank { throw mistake("a value is missing", help: "write \"\" for empty text") }
      if isNull { return .scalar(.null) }
      guard style == .plain, let scalar = Self.plain(text) else { return .text(try template()) }
      return .scalar(scalar)
    case .sequence(let items):
      return .array(try items.map { item throws(InputError) in try item.snapshotValue() })
    case .mapping(let entries):
      if entries.count == 1, let tagged = try entries[0].value.tagged(entries[0].key) {
        return tagged
      }
      return .dictionary(
        try entries.map { entry throws(InputError) in
          try .init(key: entry.keyNode.template(), value: entry.value.snapshotValue())
        })
    }
  }

  private func tagged(_ tag: String) throws(InputError) -> SnapshotValue? {
    if let envelope = Envelope(tag: tag) { return .envelope(envelope, try snapshotValue()) }
    switch tag {
    case "<data>": return .data(try template())
    case "<uid>": return .scalar(.uid(try scalar("a whole number") { UInt64($0) }))
    case "<integer>" where text == "hidden": return .hiddenNumber(.integer)
    case "<real>" where text == "hidden": return .hiddenNumber(.real)
    case "<date>" where text == "hidden": return .hiddenNumber(.date)
    case "<integer>":
      return .scalar(.integer(try scalar("a whole number, or hidden") { Int128($0) }))
    case "<real>": return .scalar(.real(try scalar("a number, or hidden") { Double($0) }))
    case "<date>":
      let expected = "a date such as 2025-01-31T12:00:00Z, seconds since 2001, or hidden"
      return .scalar(.date(try scalar(expected) { Timestamp.seconds($0) ?? Double($0) }))
    default: return nil
    }
  }

  private static func plain(_ text: String) -> PlistValue? {
    if let flag = Bool(text.lowercased()) { return .bool(flag) }
    guard text.utf8.allSatisfy("0123456789+-.eE".utf8.contains) else { return nil }
    return Int128(text).map(PlistValue.integer) ?? Double(text).map(PlistValue.real)
  }
}
