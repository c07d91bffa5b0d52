/// A value in a property list.
package enum PlistValue: Hashable, Sendable {
  case string(String)
  case data([UInt8])
  case bool(Bool)
  /// Wide enough for both `Int64` and `UInt64`, as the format is.
  case integer(Int128)
  case real(Double)
  /// Seconds since 2001-01-01.
  case date(Double)
  case array([PlistValue])
  case dictionary([String: PlistValue])
  /// A reference from one object of a keyed archive to another.
  case uid(UInt64)
  case null
  /// Data of which `defaults read` printed only the two ends.
  case shortenedData

  /// How deep containers may nest, so that no input exhausts the stack.
  package static let depthLimit: Int = 64

  package subscript(key: String) -> PlistValue? { dictionary?[key] }

  package var string: String? {
    if case .string(let text) = self { text } else { nil }
  }

  package var array: [PlistValue]? {
    if case .array(let elements) = self { elements } else { nil }
  }

  package var dictionary: [String: PlistValue]? {
    if case .dictionary(let entries) = self { entries } else { nil }
  }
}
