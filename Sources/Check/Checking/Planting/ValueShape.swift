import AppleFormats
import Foundation
import StoredPlists
import Wire

/// The structure of a value that code expects to find.
indirect enum ValueShape: Hashable, Sendable {
  struct Field: Hashable, Sendable {
    var key: String
    var shape: ValueShape

    init(_ key: String, _ shape: ValueShape) {
      self.key = key
      self.shape = shape
    }
  }

  /// A part that could be a secret. Each gets a value of its own, which can then be followed.
  enum Leaf: Hashable, Sendable {
    case text
    case data
    case uuid
    case url
  }

  case leaf(Leaf)
  case constant(StoredValue)
  /// One element stands for any number.
  case list(ValueShape)
  case record([Field])

  /// Each leaf in order, with the name of the field that it is in.
  func leaves(in field: String? = nil) -> [(leaf: Leaf, field: String?)] {
    switch self {
    case .leaf(let leaf): [(leaf, field)]
    case .constant: []
    case .list(let element): element.leaves(in: field)
    case .record(let fields): fields.flatMap { $0.shape.leaves(in: $0.key) }
    }
  }

  /// The value, with the next of `texts` in each leaf.
  func filled(from texts: inout ArraySlice<String>) -> StoredValue {
    switch self {
    case .leaf(let leaf):
      let text = texts.popFirst() ?? ""
      switch leaf {
      case .text, .uuid: return .text(text)
      case .data: return .data(SecretBytes(utf8: text))
      case .url: return .text("https://\(text).example/")
      }
    case .constant(let value): return value
    case .list(let element): return .array([element.filled(from: &texts)])
    case .record(let fields):
      return .dictionary(Dictionary(fields.map { ($0.key, $0.shape.filled(from: &texts)) }) { $1 })
    }
  }
}

/// A shape, and how it is written into a place.
struct ValueForm: Hashable, Sendable {
  enum Encoding: Hashable, Sendable {
    /// As UserDefaults holds it.
    case plain
    case json
    case jsonText
    case propertyList
  }

  var shape: ValueShape
  var encoding: Encoding = .plain

  static let text: ValueForm = ValueForm(shape: .leaf(.text))
  static let data: ValueForm = ValueForm(shape: .leaf(.data))

  static func constant(_ value: StoredValue) -> ValueForm { ValueForm(shape: .constant(value)) }

  func value(with texts: [String]) -> StoredValue {
    var rest = texts[...]
    let value = shape.filled(from: &rest)
    switch encoding {
    case .plain: return value
    case .json: return .data(Self.json(value))
    case .jsonText: return .string(Self.json(value))
    case .propertyList: return .data(SecretBytes(value.plist.xmlPlist))
    }
  }

  private static func json(_ value: StoredValue) -> SecretBytes {
    let data = try? JSONSerialization.data(
      withJSONObject: jsonObject(value), options: [.fragmentsAllowed, .sortedKeys])
    return SecretBytes(data ?? Data())
  }

  /// Data and dates take the form that `JSONEncoder` gives them.
  private static func jsonObject(_ value: StoredValue) -> Any {
    switch value {
    case .string(let bytes): bytes.exposedText
    case .data(let bytes): Data(bytes.exposed).base64EncodedString()
    case .bool(let flag): flag
    case .integer(let number): number
    case .real(let number), .date(let number): number
    case .array(let elements): elements.map(jsonObject)
    case .dictionary(let entries): entries.mapValues(jsonObject)
    case .accessControl, .authenticationContext, .null, .foreign: ""
    }
  }
}
