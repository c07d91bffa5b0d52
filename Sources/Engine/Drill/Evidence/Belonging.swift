import DeviceModel
import Foundation
import Masking
import Wire

/// Something that an earlier build stored and that could be a secret, though no scenario says so.
struct Belonging {
  private static let shortestSecret: Int = 8
  private static let shortestRandomText: Int = 16

  /// Its name inside the value, when that is an envelope.
  let field: String?
  let bytes: SecretBytes

  /// The whole of an item or a file, a default that looks like a secret, or such fields of any.
  static func all(in entry: Entry, at slot: Slot) -> [Belonging] {
    guard let value = entry.value, !slot.isPurgeable else { return [] }
    if let fields = fields(of: value) {
      return fields.filter { couldBeSecret($0.bytes, named: $0.field ?? "") }
    }
    guard let bytes = value.bytes, !bytes.exposed.isEmpty else { return [] }
    if case .defaults(_, let key) = slot, !couldBeSecret(bytes, named: key) { return [] }
    return [Belonging(field: nil, bytes: bytes)]
  }

  func isKept(in entries: [Entry?]) -> Bool {
    let texts = entries.flatMap { $0?.value?.texts ?? [] }
    if texts.contains(bytes) { return true }
    let pattern = SecretPattern(bytes)
    return texts.contains { pattern.isFound(in: Haystack($0)) }
  }

  /// Whether it is a field of a secret whose whole value is an envelope.
  func isPart(of secret: SecretBytes) -> Bool { isKept(in: [.value(.data(secret))]) }

  private static func couldBeSecret(_ bytes: SecretBytes, named name: String) -> Bool {
    guard bytes.exposed.count >= shortestSecret else { return false }
    guard let text = String(validating: bytes.exposed, as: UTF8.self) else {
      return bytes.exposed.count >= shortestRandomText
    }
    let isDate = text.prefixMatch(of: /\d{4}-\d\d-\d\d/) != nil
    if isDate || text.contains("://") || text.hasPrefix("/") { return false }
    if Sensitivity.isWorthKeeping(name) { return true }
    return text.count >= shortestRandomText && !text.contains(where: \.isWhitespace)
      && text.contains(where: \.isNumber) && text.contains(where: \.isLetter)
  }

  /// The text and data inside a collection, JSON or a property list. Nil for any other value.
  private static func fields(of value: StoredValue, named name: String? = nil) -> [Belonging]? {
    func flatten(_ inner: StoredValue, _ name: String?) -> [Belonging] {
      fields(of: inner, named: name) ?? inner.bytes.map { [Belonging(field: name, bytes: $0)] }
        ?? []
    }
    switch value {
    case .array(let elements): return elements.flatMap { flatten($0, name) }
    case .dictionary(let entries):
      // A keyed archive names its classes under keys that start with a dollar sign.
      return entries.filter { !$0.key.hasPrefix("$class") }.sorted { $0.key < $1.key }
        .flatMap { flatten($0.value, $0.key.hasPrefix("$") ? name : $0.key) }
    default: return value.bytes.flatMap(opened).flatMap { fields(of: $0, named: name) }
    }
  }

  private static func opened(_ bytes: SecretBytes) -> StoredValue? {
    let data = Data(bytes.exposed)
    let object =
      bytes.exposed.isPropertyList
      ? try? PropertyListSerialization.propertyList(from: data, format: nil)
      : try? JSONSerialization.jsonObject(with: data)
    return object is [Any] || object is [String: Any] ? object.map(stored) : nil
  }

  private static func stored(_ object: Any) -> StoredValue {
    switch object {
    case let text as String: .text(text)
    case let data as Data: .data(SecretBytes(data))
    case let elements as [Any]: .array(elements.map(stored))
    case let entries as [String: Any]: .dictionary(entries.mapValues(stored))
    default: .null
    }
  }
}

extension [UInt8] {
  var isPropertyList: Bool { ["bplist", "<?xml"].contains { starts(with: $0.utf8) } }
}
