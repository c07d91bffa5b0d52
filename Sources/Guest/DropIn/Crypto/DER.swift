import Foundation

public enum CryptoKitASN1Error: Error, Hashable {
  case invalidASN1Object
  case invalidPEMDocument
}

/// As much of DER and PEM as keys and signatures need.
struct DER {
  let tag: UInt8
  let content: [UInt8]

  static func sequence(_ children: DER...) -> DER {
    DER(tag: 0x30, content: children.flatMap(\.bytes))
  }

  static func integer(_ magnitude: some Collection<UInt8>) -> DER {
    let digits = Array(magnitude.drop { $0 == 0 })
    return DER(tag: 0x02, content: (digits.first ?? 0x80) >= 0x80 ? [0] + digits : digits)
  }

  static func bitString(_ bytes: [UInt8]) -> DER { DER(tag: 0x03, content: [0] + bytes) }
  static func octetString(_ bytes: [UInt8]) -> DER { DER(tag: 0x04, content: bytes) }
  static func identifier(_ bytes: [UInt8]) -> DER { DER(tag: 0x06, content: bytes) }

  var bytes: [UInt8] {
    guard content.count >= 0x80 else { return [tag, UInt8(content.count)] + content }
    let length = withUnsafeBytes(of: content.count.bigEndian) { Array($0.drop { $0 == 0 }) }
    return [tag, 0x80 | UInt8(length.count)] + length + content
  }

  /// A non-negative integer's digits, or nil for anything else.
  var magnitude: [UInt8]? {
    guard tag == 0x02, let first = content.first, first < 0x80 else { return nil }
    return Array(content.drop { $0 == 0 })
  }

  /// The members of the one sequence that fills `bytes`.
  static func members(ofSequence bytes: [UInt8]) -> [DER]? {
    guard let outer = elements(bytes), outer.count == 1, outer[0].tag == 0x30 else { return nil }
    return elements(outer[0].content)
  }

  private static func elements(_ bytes: [UInt8]) -> [DER]? {
    var rest = bytes[...]
    var elements: [DER] = []
    while let tag = rest.popFirst() {
      guard var length = rest.popFirst().map(Int.init) else { return nil }
      if length >= 0x80 {
        let width = length - 0x80
        guard (1...3).contains(width), rest.count >= width else { return nil }
        length = rest.prefix(width).reduce(0) { $0 << 8 | Int($1) }
        rest = rest.dropFirst(width)
      }
      guard rest.count >= length else { return nil }
      elements.append(DER(tag: tag, content: Array(rest.prefix(length))))
      rest = rest.dropFirst(length)
    }
    return elements
  }

  static func pem(_ der: Data, label: String) -> String {
    let body = der.base64EncodedString(options: [.lineLength64Characters, .endLineWithLineFeed])
    return "-----BEGIN \(label)-----\n\(body)\n-----END \(label)-----"
  }

  static func contents(ofPEM text: String, labels: [String]) throws -> Data {
    let lines = text.split(whereSeparator: \.isNewline)
    let isFramed = labels.contains {
      lines.first == "-----BEGIN \($0)-----" && lines.last == "-----END \($0)-----"
    }
    guard isFramed, let der = Data(base64Encoded: lines.dropFirst().dropLast().joined()) else {
      throw CryptoKitASN1Error.invalidPEMDocument
    }
    return der
  }
}
