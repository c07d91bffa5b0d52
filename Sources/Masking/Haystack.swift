import Foundation
import Wire

/// Bytes to search for secrets, together with what they become once their escapes are undone.
package struct Haystack: Sendable, CustomReflectable {
  private(set) var layers: [[UInt8]]

  package init(_ bytes: SecretBytes) {
    layers = [bytes.exposed]
    // JSON inside a JSON string is escaped twice.
    while layers.count < 4, let last = layers.last, last.contains(0x5C) {
      let unescaped = Self.undoingJSONEscapes(last)
      if unescaped == last { break }
      layers.append(unescaped)
    }
    // An XML property list escapes markup, and breaks Base64 into lines.
    if bytes.exposed.contains(where: { $0 == 0x0A || $0 == 0x26 }) {
      layers.append(Self.undoingXMLEscapes(bytes.exposed))
      layers.append(bytes.exposed.filter { $0 != 0x0A && $0 != 0x0D && $0 != 0x09 })
    }
  }

  package var customMirror: Mirror { Mirror(self, children: []) }

  private static func undoingXMLEscapes(_ bytes: [UInt8]) -> [UInt8] {
    let entities = [
      ("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'"), ("&amp;", "&"),
    ]
    let text = entities.reduce(String(decoding: bytes, as: UTF8.self)) {
      $0.replacingOccurrences(of: $1.0, with: $1.1)
    }
    return Array(text.utf8)
  }

  private static func undoingJSONEscapes(_ bytes: [UInt8]) -> [UInt8] {
    let controls: [UInt8: UInt8] = [0x62: 8, 0x66: 12, 0x6E: 10, 0x72: 13, 0x74: 9]
    var result: [UInt8] = []
    var index = 0
    while index < bytes.count {
      var units: [UInt16] = []
      while let unit = codeUnit(in: bytes, at: index) {
        units.append(unit)
        index += 6
      }
      if !units.isEmpty {
        result += String(decoding: units, as: UTF16.self).utf8
      } else if bytes[index] == 0x5C, index + 1 < bytes.count {
        result.append(controls[bytes[index + 1]] ?? bytes[index + 1])
        index += 2
      } else {
        result.append(bytes[index])
        index += 1
      }
    }
    return result
  }

  private static func codeUnit(in bytes: [UInt8], at index: Int) -> UInt16? {
    guard index + 6 <= bytes.count, bytes[index] == 0x5C, bytes[index + 1] == 0x75 else {
      return nil
    }
    return UInt16(String(decoding: bytes[index + 2..<index + 6], as: UTF8.self), radix: 16)
  }
}
