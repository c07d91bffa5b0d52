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
        let standard = run.map(ASCII.standardBase64)
        let padding = repeatElement(0x3D as UInt8, count: (4 - run.count % 4) % 4)
        return Data(base64Encoded: Data(standard + padding)).map(Array.init)
      }
  }

  private static func unescaped(_ bytes: [UInt8]) -> [[UInt8]] {
    let text = Reading(bytes)
    var layers = [bytes]
    if bytes.contains(0x5C) { layers += text.withoutBackslashEscapes.map(\.bytes) }
    // An XML property list escapes markup, and breaks Base64 into lines.
    if bytes.contains(where: { $0 == 0x0A || $0 == 0x26 }) {
      layers += [text.withoutXMLEscapes, text.withoutLineBreaks].compactMap { $0?.bytes }
    }
    // `NSData` prints its hex in groups.
    if bytes.contains(0x20), bytes.contains(where: { $0 == 0x3C || $0 == 0x7B }) {
      layers.append(bytes.filter { $0 != 0x20 })
    }
    if bytes.contains(0x25), let decoded = text.withoutPercentEscapes {
      layers.append(decoded.bytes)
    }
    return layers
  }

  package var customMirror: Mirror { Mirror(self, children: []) }
}
