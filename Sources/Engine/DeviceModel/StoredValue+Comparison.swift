import Basics
import Wire

extension StoredValue {
  /// Whether the keychain takes two attribute values as equal: a string equals its UTF-8 data.
  package func matches(_ other: StoredValue) -> Bool {
    if let bytes, let otherBytes = other.bytes { return bytes == otherBytes }
    return comparedBytes == other.comparedBytes
  }

  /// Whether two values of one column are equal. Unlike `matches`, 1 is not "1".
  func isSame(as other: StoredValue) -> Bool { blobBytes == other.blobBytes }

  /// As `==`, but a number that is not one equals itself, or a store with one would never recur.
  func isIdentical(to other: StoredValue) -> Bool {
    switch (self, other) {
    case (.real(let left), .real(let right)): left == right || (left.isNaN && right.isNaN)
    case (.array(let left), .array(let right)):
      left.elementsEqual(right) { $0.isIdentical(to: $1) }
    case (.dictionary(let left), .dictionary(let right)):
      left.count == right.count && left.allSatisfy { right[$0]?.isIdentical(to: $1) == true }
    default: self == other
    }
  }

  /// The bytes that the keychain hashes: a number gives its 32 bits, not its digits.
  var blobBytes: [UInt8] {
    switch self {
    case .integer(let number): withUnsafeBytes(of: Int32(truncatingIfNeeded: number), Array.init)
    case .bool(let flag): StoredValue.integer(flag ? 1 : 0).blobBytes
    default: comparedBytes
    }
  }

  /// A string's text. It may be a secret, so it is for comparing only.
  var text: String? {
    guard case .string(let bytes) = self else { return nil }
    return bytes.exposedText
  }

  /// The number that a string spells, if printing that number gives the string back.
  var plainDecimal: Int64? {
    guard let text, let number = Int32(text), String(number) == text else { return nil }
    return Int64(number)
  }

  private var comparedBytes: [UInt8] {
    switch self {
    case .string(let bytes), .data(let bytes): bytes.exposed
    case .bool(let flag): [flag ? 0x31 : 0x30]
    case .integer(let number): Array(String(number).utf8)
    case .real(let number), .date(let number): Array(String(number).utf8)
    default: withUnsafeBytes(of: fingerprint, Array.init)
    }
  }

  /// A hash that is the same in every process.
  var fingerprint: UInt64 {
    var hash = StableHash()
    func add(kind: UInt64, _ content: UInt64) {
      hash.add(kind)
      hash.add(content)
    }
    switch self {
    case .string(let bytes): add(kind: 1, StableHash.of(bytes.exposed))
    case .data(let bytes): add(kind: 2, StableHash.of(bytes.exposed))
    case .bool(let flag): add(kind: 3, flag ? 1 : 0)
    case .integer(let number): add(kind: 4, UInt64(bitPattern: number))
    case .real(let number): add(kind: 5, (number + 0).bitPattern)
    case .date(let number): add(kind: 6, (number + 0).bitPattern)
    case .array(let elements):
      for element in elements { add(kind: 7, element.fingerprint) }
    case .dictionary(let entries):
      add(kind: 8, entries.reduce(0) { $0 &+ $1.value.fingerprint(under: $1.key) })
    case .accessControl, .authenticationContext, .null, .foreign: break
    }
    return hash.value
  }

  /// An entry's share of its dictionary's hash. That is a sum, as the order differs by process.
  fileprivate func fingerprint(under key: String) -> UInt64 {
    (StableHash.of(key.utf8) | 1) &* fingerprint
  }
}

extension Attributes {
  /// The same as that of a dictionary value with these entries.
  var fingerprint: UInt64 {
    var hash = StableHash()
    hash.add(8)
    hash.add(reduce(0) { $0 &+ $1.value.fingerprint(under: $1.key.rawValue) })
    return hash.value
  }
}
