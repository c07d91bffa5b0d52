import Foundation
import Wire

/// Bytes to search for secrets, together with what they become once their escapes are undone.
package struct Haystack: Sendable, CustomReflectable {
  private(set) var layers: [[UInt8]]

  package init(_ bytes: SecretBytes) {
    layers = Self.unescaped(bytes.exposed)
    // An envelope is often encoded whole, with the secret escaped or encoded again inside it.
    var decoded = layers.flatMap(Self.base64Runs)
    for _ in 0..<2 where !decoded.isEmpty {
      let inner = decoded.flatMap(Self.unescaped)
      layers += inner
      decoded = inner.flatMap(Self.base64Runs)
    }
  }

  /// What each long stretch of Base64 in `bytes` decodes to.
  private static func base64Runs(in bytes: [UInt8]) -> [[UInt8]] {
    bytes.split { !ASCII.isBase64($0) }
      .filter { $0.count >= 16 }
      .compactMap { run in
        let standard = run.map { $0 == 0x2D ? 0x2B : $0 == 0x5F ? 0x2F : $0 }
        let padding = repeatElement(0x3D as UInt8, count: (4 - run.count % 4) % 4)
        return Data(base64Encoded: Data(standard + padding)).map(Array.init)
      }
  }

  private static func unescaped(_ bytes: [UInt8]) -> [[UInt8]] {
    var layers = [bytes]
    // JSON inside a JSON string is escaped twice.
    while layers.count < 4, let last = layers.last, last.contains(0x5C) {
      let unescaped = Self.undoingJSONEscapes(last)
      if unescaped == last { break }
      layers.append(unescaped)
    }
    // An XML property list escapes markup, and breaks Base64 into lines.
    if bytes.contains(where: { $0 == 0x0A || $0 == 0x26 }) {
      layers.append(Self.undoingXMLEscapes(bytes))
      layers.append(bytes.filter { $0 != 0x0A && $0 != 0x0D && $0 != 0x09 })
    }
    // `NSData` prints its hex in groups.
    if bytes.contains(0x20), bytes.contains(where: { $0 == 0x3C || $0 == 0x7B }) {
      layers.append(bytes.filter { $0 != 0x20 })
    }
    if bytes.contains(0x25) { layers.append(Self.undoingPercentEscapes(bytes)) }
    return layers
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

  private static func undoingPercentEscapes(_ bytes: [UInt8]) -> [UInt8] {
    var result: [UInt8] = []
    var rest = bytes[...]
    while let byte = rest.popFirst() {
      let escaped =
        byte == 0x25 && rest.count >= 2
        ? UInt8(String(decoding: rest.prefix(2), as: UTF8.self), radix: 16) : nil
      result.append(escaped ?? byte)
      if escaped != nil { rest.removeFirst(2) }
    }
    return result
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
