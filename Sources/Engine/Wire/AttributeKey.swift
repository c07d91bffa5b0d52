/// A key of a SecItem dictionary. It is an open struct so that a key with no name here survives.
package struct AttributeKey: Hashable, Comparable, Sendable {
  /// The value of the `kSec` constant, such as `svce`.
  package let rawValue: String
  /// The FNV-1a hash of `rawValue`. The model looks up a dozen keys for each call of a search.
  private let code: UInt64

  package init(_ rawValue: String) {
    self.rawValue = rawValue
    code = rawValue.utf8.reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
  }

  package func hash(into hasher: inout Hasher) { hasher.combine(code) }

  /// What `Dictionary` asks for. Answering here spares it a round of SipHash.
  package func _rawHashValue(seed: Int) -> Int {
    let mixed = (code ^ UInt64(truncatingIfNeeded: seed)) &* 0x9E37_79B9_7F4A_7C15
    return Int(truncatingIfNeeded: mixed >> 32)
  }

  package static func == (left: Self, right: Self) -> Bool {
    left.code == right.code && left.rawValue == right.rawValue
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
