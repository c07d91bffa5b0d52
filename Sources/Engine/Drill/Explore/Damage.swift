import Basics
import DeviceModel
import Wire

/// A way in which a legacy value can be found damaged.
enum Damage: CaseIterable {
  case notUTF8
  case truncated

  var summary: String {
    switch self {
    case .notUTF8: "is damaged: it is not UTF-8"
    case .truncated: "is damaged: only its first half is left"
    }
  }

  /// `entry` damaged, and the bytes that must now survive. Nil if it holds no bytes to damage.
  func apply(to entry: Entry, holding isSecret: (SecretBytes) -> Bool) -> (Entry, SecretBytes)? {
    var remains: SecretBytes?
    func damaged(_ value: StoredValue, isWhole: Bool) -> StoredValue {
      switch value {
      case .array(let elements): return .array(elements.map { damaged($0, isWhole: false) })
      case .dictionary(let entries):
        return .dictionary(entries.mapValues { damaged($0, isWhole: false) })
      case .string(let bytes), .data(let bytes):
        guard isWhole || isSecret(bytes) else { return value }
        let result = apply(to: bytes)
        remains = result
        if case .string = value { return StoredValue.data(result).preferringText }
        return .data(result)
      default: return value
      }
    }
    guard let value = entry.value.map({ damaged($0, isWhole: true) }), let remains,
      remains.exposed.count >= 4
    else { return nil }
    guard let item = entry.item else { return (.value(value), remains) }
    let changed = KeychainItem(
      itemClass: item.itemClass, attributes: item.attributes, data: remains,
      accessControl: item.accessControl, stamp: item.stamp)
    return (.item(changed), remains)
  }

  private func apply(to bytes: SecretBytes) -> SecretBytes {
    switch self {
    case .notUTF8: return SecretBytes([0xFF, 0xFE, 0xC3] + bytes.exposed.map { $0 | 0x80 })
    case .truncated:
      var end = bytes.exposed.count / 2
      // Not in the middle of a character, or this would be the other kind of damage.
      while end > 4, bytes.exposed[end] & 0xC0 == 0x80 { end -= 1 }
      return SecretBytes(bytes.exposed.prefix(end))
    }
  }
}
