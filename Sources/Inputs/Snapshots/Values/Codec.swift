import AppleFormats
import Foundation
import Masking
import OSSupport

/// A way in which an app spells bytes. The raw values are part of the snapshot format.
enum Codec: String, CaseIterable, Sendable {
  case hex
  case upperHex = "hex-upper"
  case base64
  case unpaddedBase64 = "base64-unpadded"
  case base64URL = "base64url"
  case paddedBase64URL = "base64url-padded"
  case base64LF64 = "base64-lf64"
  case base64LF76 = "base64-lf76"
  case base64CRLF64 = "base64-crlf64"
  case base64CRLF76 = "base64-crlf76"
  case utf16LittleEndian = "utf16le"
  case utf16BigEndian = "utf16be"
  case jsonEscaped = "json-escaped"
  case jsonEscapedWithSlashes = "json-escaped-slashes"
  case xmlEscaped = "xml-escaped"
  case percentEscaped = "percent-escaped"
  case sha256

  func encode(_ bytes: [UInt8]) -> [UInt8] {
    var text: String { String(decoding: bytes, as: UTF8.self) }
    switch self {
    case .hex: return Hex.encode(bytes)
    case .upperHex: return Hex.encode(bytes).map { $0 >= 0x61 ? $0 - 0x20 : $0 }
    case .base64: return Array(Data(bytes).base64EncodedData())
    case .unpaddedBase64: return Codec.base64.encode(bytes).filter { $0 != 0x3D }
    case .base64URL: return Codec.paddedBase64URL.encode(bytes).filter { $0 != 0x3D }
    case .paddedBase64URL:
      return Self.replacing(["+": "-", "/": "_"], in: Codec.base64.encode(bytes))
    case .base64LF64: return Self.base64Lines(bytes, width: 64, ending: [0x0A])
    case .base64LF76: return Self.base64Lines(bytes, width: 76, ending: [0x0A])
    case .base64CRLF64: return Self.base64Lines(bytes, width: 64, ending: [0x0D, 0x0A])
    case .base64CRLF76: return Self.base64Lines(bytes, width: 76, ending: [0x0D, 0x0A])
    case .utf16LittleEndian: return text.utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] }
    case .utf16BigEndian: return text.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 0xFF)] }
    case .jsonEscaped: return Array(text.quotedForJSON.utf8.dropFirst().dropLast())
    case .jsonEscapedWithSlashes:
      return Self.replacing(["/": "\\/"], in: Codec.jsonEscaped.encode(bytes))
    case .xmlEscaped: return Self.replacing(["&": "&amp;", "<": "&lt;", ">": "&gt;"], in: bytes)
    case .percentEscaped:
      return bytes.flatMap {
        ASCII.isAlphanumeric($0) || "-._~".utf8.contains($0)
          ? [$0] : [0x25] + Codec.upperHex.encode([$0])
      }
    case .sha256: return SHA256Digest.bytes(Data(bytes))
    }
  }

  /// The hex or Base64 codec that gives exactly `text`, and the bytes that it was given.
  static func decoding(_ text: [UInt8]) -> (codec: Codec, bytes: [UInt8])? {
    guard text.allSatisfy({ ASCII.isBase64($0) || $0 == 0x3D || $0 == 0x0A || $0 == 0x0D }) else {
      return nil
    }
    if let bytes = Hex.decode(text),
      let codec = [hex, upperHex].first(where: { $0.encode(bytes) == text })
    {
      return (codec, bytes)
    }
    var plain = replacing(["-": "+", "_": "/"], in: text.filter(ASCII.isBase64))
    plain += repeatElement(0x3D, count: (4 - plain.count % 4) % 4)
    guard let bytes = Data(base64Encoded: Data(plain)).map(Array.init) else { return nil }
    let codec = allCases.first { $0.rawValue.hasPrefix("base64") && $0.encode(bytes) == text }
    return codec.map { ($0, bytes) }
  }

  private static func replacing(_ table: [Unicode.Scalar: String], in bytes: [UInt8]) -> [UInt8] {
    bytes.flatMap { byte in table[Unicode.Scalar(byte)].map { Array($0.utf8) } ?? [byte] }
  }

  private static func base64Lines(_ bytes: [UInt8], width: Int, ending: [UInt8]) -> [UInt8] {
    let text = base64.encode(bytes)
    let lines = stride(from: 0, to: text.count, by: width).map { text[$0...].prefix(width) }
    return Array(lines.joined(separator: ending))
  }
}
