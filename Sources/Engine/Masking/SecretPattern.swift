import Foundation
import Wire

/// Recognises a usable copy of a secret inside other bytes: whole, as UTF-8, UTF-16, hex, a list of
/// numbers, or Base64 at any alignment. `LeakFinder` also finds what only gives the secret away.
package struct SecretPattern: Sendable, CustomReflectable {
  package let secret: SecretBytes
  /// Byte strings whose presence shows that the secret is there.
  let spellings: [[UInt8]]

  package init(_ secret: SecretBytes) {
    self.secret = secret
    var seen: Set<[UInt8]> = [[]]
    spellings = Self.spellings(of: secret.exposed).filter { seen.insert($0).inserted }
  }

  package var customMirror: Mirror { Mirror(self, children: []) }

  package func isFound(in haystack: Haystack) -> Bool {
    haystack.layers.contains { layer in
      spellings.contains { ByteSearch.firstIndex(of: $0, in: layer) != nil }
    }
  }

  /// `bytes` with one byte of the secret changed wherever it is spelled, or nil if it is not.
  package func altered(in bytes: SecretBytes) -> SecretBytes? {
    var result = bytes.exposed
    for spelling in spellings {
      var start = 0
      while let found = ByteSearch.firstIndex(of: spelling, in: result, from: start) {
        start = found + spelling.count
        // Swapping one letter or digit for a digit keeps text, hex and Base64 well formed.
        // One in the middle also shows up a build that compares only the start or the end.
        let letters = (found..<start).filter { ASCII.isAlphanumeric(result[$0]) }
        let index = letters.isEmpty ? start - 1 : letters[letters.count / 2]
        let byte = result[index]
        let otherDigit = UInt8(ascii: byte == UInt8(ascii: "1") ? "2" : "1")
        result[index] = ASCII.isAlphanumeric(byte) ? otherDigit : byte ^ 1
      }
    }
    return result == bytes.exposed ? nil : SecretBytes(result)
  }

  static func utf16Spellings(of text: String) -> [[UInt8]] {
    [
      text.utf16.flatMap { [UInt8($0 & 0xFF), UInt8($0 >> 8)] },
      text.utf16.flatMap { [UInt8($0 >> 8), UInt8($0 & 0xFF)] },
    ]
  }

  private static func spellings(of bytes: [UInt8]) -> [[UInt8]] {
    var result = [bytes]
    if let text = String(validating: bytes, as: UTF8.self) {
      result += utf16Spellings(of: text)
    }
    for digits in [Array("0123456789abcdef".utf8), Array("0123456789ABCDEF".utf8)] {
      result.append(bytes.flatMap { [digits[Int($0 >> 4)], digits[Int($0 & 15)]] })
    }
    // `[UInt8]` as JSON writes it, and as it prints.
    result += [",", ", "].map { Array(bytes.map(String.init).joined(separator: $0).utf8) }
    for offset in 0..<3 {
      // Only the characters that the secret alone decides, whatever stands on either side.
      let encoded = Array(Data(repeatElement(0, count: offset) + bytes).base64EncodedData())
      let first = (offset * 8 + 5) / 6
      let core = Array(encoded[first..<max(first, (offset + bytes.count) * 8 / 6)])
      result.append(core)
      result.append(core.map(ASCII.urlSafeBase64))
    }
    return result
  }
}
