/// A value in a keychain request, a keychain result or UserDefaults.
package enum StoredValue: Hashable, Sendable {
  /// UTF-8 bytes, because the keychain compares bytes where `String` would normalise.
  case string(SecretBytes)
  case data(SecretBytes)
  case bool(Bool)
  case integer(Int64)
  case real(Double)
  /// Seconds since 2001-01-01.
  case date(Double)
  case array([StoredValue])
  case dictionary([String: StoredValue])
  case accessControl(AccessControl)
  case authenticationContext(AuthenticationContext)
  /// `NSNull`, which is what a nil optional in a query becomes.
  case null
  /// An object that no storage call accepts, by the name of its type.
  case foreign(String)

  package static func text(_ text: String) -> StoredValue { .string(SecretBytes(utf8: text)) }

  /// The bytes of a string or of data.
  package var bytes: SecretBytes? {
    switch self {
    case .string(let bytes), .data(let bytes): bytes
    default: nil
    }
  }

  /// Whether UserDefaults can store it.
  package var isPropertyList: Bool {
    switch self {
    case .string, .data, .bool, .integer, .real, .date: true
    case .array(let elements): elements.allSatisfy(\.isPropertyList)
    case .dictionary(let entries): entries.values.allSatisfy(\.isPropertyList)
    case .accessControl, .authenticationContext, .null, .foreign: false
    }
  }
}
