import AppleFormats
import StoredPlists
import Wire

/// Gives each placeholder a value: the one bound to it, or filler that is unlike all other filler.
struct Filler {
  var bound: [Placeholder: SecretBytes] = [:]
  private var count: Int = 0
  /// Encodings inside envelopes inside encodings could double a value again and again.
  private static let sizeLimit: Int = 64 << 20

  mutating func bytes(_ template: Template) -> [UInt8] {
    template.bytes { placeholder in
      if let value = bound[placeholder] { return value.exposed }
      if case .name(let number) = placeholder { return Array("name\(number)".utf8) }
      count += 1
      let filler = SecretBytes(utf8: "filler\(1_000_000 + count)")
      if placeholder != .hidden { bound[placeholder] = filler }
      return filler.exposed
    }
  }

  mutating func text(_ template: Template) throws(Malformed) -> String {
    try Self.text(bytes(template))
  }

  mutating func value(_ value: SnapshotValue) throws(Malformed) -> PlistValue {
    switch value {
    case .text(let template): return .string(try text(template))
    case .data(let template): return .data(bytes(template))
    case .envelope(let envelope, let contents):
      let sealed = try envelope.seal(self.value(contents))
      guard sealed.count <= Self.sizeLimit else {
        throw Malformed("the value is over \(Self.sizeLimit >> 20) MB")
      }
      return envelope.isText ? .string(try Self.text(sealed)) : .data(sealed)
    case .scalar(let scalar): return scalar
    case .hiddenNumber(let type):
      count += 1
      switch type {
      case .integer: return .integer(Int128(1000 + count))
      case .real: return .real(Double(count) + 0.5)
      case .date: return .date(Double(count))
      }
    case .array(let elements):
      return .array(try elements.map { element throws(Malformed) in try self.value(element) })
    case .dictionary(let members):
      var entries: [String: PlistValue] = [:]
      for member in members {
        let key = try text(member.key)
        entries[key] = try self.value(member.value)
      }
      return .dictionary(entries)
    }
  }

  mutating func data(_ value: SnapshotValue) throws(Malformed) -> SecretBytes {
    guard let bytes = StoredValue(try self.value(value)).bytes else {
      throw Malformed(
        "a file or an item's data must be text, data or an envelope such as <json data>")
    }
    return bytes
  }

  private static func text(_ bytes: [UInt8]) throws(Malformed) -> String {
    guard let text = String(validating: bytes, as: UTF8.self) else {
      throw Malformed(
        "the snapshot has text here, but what goes into it is not UTF-8",
        help: "give the secret a text value")
    }
    return text
  }
}
