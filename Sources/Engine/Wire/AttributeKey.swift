/// A key of a SecItem dictionary. It is an open struct so that a key with no name here survives.
package struct AttributeKey: Hashable, Comparable, Sendable {
  /// The value of the `kSec` constant, such as `svce`.
  package let rawValue: String

  package init(_ rawValue: String) {
    self.rawValue = rawValue
  }

  /// Whether it is one of the `kSecReturn…` keys.
  package var asksForResult: Bool { rawValue.hasPrefix("r_") }

  package static func < (left: Self, right: Self) -> Bool { left.rawValue < right.rawValue }
}

extension AttributeKey: CustomStringConvertible {
  package var description: String { rawValue }
}

/// A SecItem dictionary.
package typealias Attributes = [AttributeKey: StoredValue]

extension Dictionary where Key == AttributeKey {
  package init(byRawKey entries: [String: Value]) {
    self.init(minimumCapacity: entries.count)
    for (key, value) in entries { self[AttributeKey(key)] = value }
  }

  /// The same entries as Foundation and stored formats hold them.
  package var byRawKey: [String: Value] {
    var entries: [String: Value] = [:]
    for (key, value) in self { entries[key.rawValue] = value }
    return entries
  }
}

extension StoredValue {
  /// A keychain row as a result carries it.
  package static func row(_ attributes: Attributes) -> StoredValue {
    .dictionary(attributes.byRawKey)
  }

  /// The entries of a dictionary, taken as a keychain row.
  package var asRow: Attributes? {
    guard case .dictionary(let entries) = self else { return nil }
    return Attributes(byRawKey: entries)
  }
}
