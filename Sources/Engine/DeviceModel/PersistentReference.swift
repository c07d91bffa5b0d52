import Wire

/// The data behind `kSecValuePersistentRef`: a class name, then the item's number.
struct PersistentReference {
  let className: String
  /// Nil for a well-formed reference that this device never gave out.
  let number: UInt64?

  /// Pads a number to the length of the UUID that a device uses.
  private static let padding: [UInt8] = Array("keydrill".utf8)

  /// Reads the 20-byte form, and the older 12-byte one.
  init?(_ value: StoredValue) {
    guard case .data(let data) = value, [12, 20].contains(data.exposed.count) else { return nil }
    let bytes = data.exposed
    className = String(decoding: bytes.prefix(4), as: UTF8.self)
    guard ItemClass(rawValue: className) != nil || className == "idnt" else { return nil }
    let isOurs = bytes.count == 12 || bytes[4..<12].elementsEqual(Self.padding)
    number = isOurs ? UInt64(bigEndianBytes: bytes.suffix(8)) : nil
  }

  static func value(className: String, number: UInt64) -> StoredValue {
    .data(SecretBytes(className.utf8 + padding + number.bigEndianBytes))
  }
}

extension KeychainItem {
  /// An item that was placed in the store directly has no serial, so its first key stands in.
  package var referenceNumber: UInt64 { stamp.serial == 0 ? key.fingerprint : stamp.serial }
}

extension StoredValue {
  /// The numbers of the persistent references in a keychain result.
  var persistentReferenceNumbers: [UInt64] {
    switch self {
    case .array(let elements): elements.flatMap(\.persistentReferenceNumbers)
    case .dictionary(let row):
      row[AttributeKey.valuePersistentReference.rawValue]?.persistentReferenceNumbers ?? []
    default: PersistentReference(self)?.number.map { [$0] } ?? []
    }
  }
}

extension UInt64 {
  init(bigEndianBytes bytes: some Sequence<UInt8>) {
    self = bytes.reduce(0) { $0 << 8 | UInt64($1) }
  }

  var bigEndianBytes: [UInt8] { withUnsafeBytes(of: bigEndian, Array.init) }
}
