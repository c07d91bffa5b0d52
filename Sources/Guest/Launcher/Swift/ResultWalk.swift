import Foundation
import Wire

/// Finds the text, data and numbers in a value by reflection, which runs none of the app's code.
struct ResultWalk {
  private static let deepestPart: Int = 10
  private static let mostValues: Int = 2_000

  private(set) var parts: [ResultPart] = []
  private var seen: Set<ObjectIdentifier> = []
  private var valuesLeft: Int = Self.mostValues

  init(_ value: Any?) {
    if let value { walk(value, path: [], depth: 0) }
  }

  private mutating func walk(_ value: Any, path: [String], depth: Int) {
    valuesLeft -= 1
    // The defaults know what is stored without any of the app's code having read it.
    guard depth <= Self.deepestPart, valuesLeft > 0, !(value is UserDefaults) else { return }
    let mirror = Mirror(reflecting: value)
    if mirror.displayStyle != .optional, let bytes = Self.bytes(of: value) {
      guard !bytes.isEmpty else { return }
      return parts.append(ResultPart(path: path.joined(separator: "."), value: SecretBytes(bytes)))
    }
    if mirror.displayStyle == .class, !seen.insert(ObjectIdentifier(value as AnyObject)).inserted {
      return
    }
    if let entries = value as? [String: Any], mirror.displayStyle != .optional {
      for (key, entry) in entries.sorted(by: { $0.key < $1.key }) {
        walk(entry, path: path + [key], depth: depth + 1)
      }
      return
    }
    let isTransparent = [.optional, .collection, .set].contains(mirror.displayStyle)
    for child in sequence(first: mirror, next: \.superclassMirror).flatMap(\.children) {
      // Wrappers and `@Observable` put an underscore before the name of a property.
      let name = isTransparent ? nil : child.label.map { String($0.drop { "_.".contains($0) }) }
      walk(child.value, path: path + [name].compactMap(\.self), depth: depth + 1)
    }
  }

  private static func bytes(of value: Any) -> Data? {
    let kind = type(of: value)
    switch value {
    case let text as String: return Data(text.utf8)
    case let text as Substring: return Data(text.utf8)
    case let data as Data: return data
    case let id as UUID: return Data(id.uuidString.utf8)
    case let url as URL: return Data(url.absoluteString.utf8)
    case let date as Date: return Data("Date(\(date.timeIntervalSince1970))".utf8)
    // With the name of its type, a number is long enough not to turn up by chance.
    case is Bool, is any BinaryInteger, is any BinaryFloatingPoint:
      return Data("Swift.\(kind)(\(value))".utf8)
    case let bytes as any ContiguousBytes: return bytes.withUnsafeBytes { Data($0) }
    default: return nil
    }
  }
}
