import Wire

/// Text that has been through a `Mask`. Results hold no other kind, so they cannot hold a secret.
package struct MaskedText: Hashable, Sendable, Codable, CustomStringConvertible {
  package let text: String

  fileprivate init(masked text: String) {
    self.text = text
  }

  package init(from decoder: any Decoder) throws {
    text = try decoder.singleValueContainer().decode(String.self)
  }

  package func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    try container.encode(text)
  }

  package var description: String { text }
}

extension MaskedText: ExpressibleByStringLiteral {
  /// A literal in keydrill's own source, which cannot interpolate.
  package init(stringLiteral literal: StaticString) {
    text = literal.description
  }
}

/// Takes secrets out of text that passes through keydrill.
package struct Mask: Sendable, CustomReflectable {
  /// The same for every secret, so that it does not give away a length.
  package static let placeholder: String = "<secret>"

  private let patterns: [SecretPattern]
  private let lowercasedSpellings: Set<[UInt8]>

  package init(secrets: [SecretBytes], digests: [SecretBytes] = []) {
    patterns = secrets.map(SecretPattern.init)
    lowercasedSpellings = Set(
      (patterns + digests.map(SecretPattern.init)).flatMap(\.spellings).map {
        $0.map(ASCII.lowercased)
      })
  }

  package var customMirror: Mirror { Mirror(self, children: []) }

  /// Hides each secret in every spelling and case, and any piece of one too long to be a coincidence.
  package func hide(_ text: String) -> MaskedText {
    hide(text, piecesOf: 12)
  }

  /// For what a build printed: also hides short pieces, and numbers that could be a length,
  /// a digest or a list of bytes.
  package func hideStrictly(_ text: String) -> MaskedText {
    let hidden = hide(text, piecesOf: 6).text
    guard !spellsOutSecret(hidden) else { return MaskedText(masked: Self.placeholder) }
    let words = hidden.split(separator: " ", omittingEmptySubsequences: false)
    let shown = words.map { word in
      let isStatus = word.contains(/(^|[^0-9A-Za-z])-[0-9]{1,5}[^0-9A-Za-z]*$/) && word.count < 20
      let couldBeEncoded = word.contains(where: \.isNumber) && !isStatus
      return couldBeEncoded ? "#" : String(word)
    }
    return MaskedText(masked: shown.joined(separator: " ").replacing(/#( #)+/, with: "#"))
  }

  /// Whether part of a secret is there with other characters between its own, as in a list.
  private func spellsOutSecret(_ text: String) -> Bool {
    func squeezed(_ bytes: some Sequence<UInt8>) -> [UInt8] {
      bytes.filter(ASCII.isAlphanumeric).map(ASCII.lowercased)
    }
    let letters = squeezed(text.replacing(Self.placeholder, with: "").utf8)
    return patterns.contains { pattern in
      let secret = squeezed(pattern.secret.exposed)
      return secret.indices.dropLast(7).contains {
        ByteSearch.firstIndex(of: Array(secret[$0..<$0 + 8]), in: letters) != nil
      }
    }
  }

  private func hide(_ text: String, piecesOf pieceLength: Int) -> MaskedText {
    guard !patterns.isEmpty else { return MaskedText(masked: text) }
    let bytes = Array(text.utf8)
    var isHidden = [Bool](repeating: false, count: bytes.count)
    let lowercased = bytes.map(ASCII.lowercased)
    for spelling in lowercasedSpellings {
      let length = min(pieceLength, spelling.count)
      guard length <= bytes.count else { continue }
      for start in 0...(spelling.count - length) {
        let piece = Array(spelling[start..<start + length])
        var next = 0
        while let found = ByteSearch.firstIndex(of: piece, in: lowercased, from: next) {
          for index in found..<found + length { isHidden[index] = true }
          next = found + 1
        }
      }
    }
    var result: [UInt8] = []
    for (index, byte) in bytes.enumerated() {
      if !isHidden[index] {
        result.append(byte)
      } else if index == 0 || !isHidden[index - 1] {
        result += Self.placeholder.utf8
      }
    }
    return MaskedText(masked: withoutEscapedSecrets(result))
  }

  /// An escaped secret has no fixed spelling to cut out, so its whole line goes.
  private func withoutEscapedSecrets(_ bytes: [UInt8]) -> String {
    func holdsSecret(_ bytes: some Sequence<UInt8>) -> Bool {
      let haystack = Haystack(SecretBytes(bytes))
      return patterns.contains { $0.isFound(in: haystack) }
    }
    guard holdsSecret(bytes) else { return String(decoding: bytes, as: UTF8.self) }
    let text = bytes.split(separator: 0x0A, omittingEmptySubsequences: false)
      .map { holdsSecret($0) ? Self.placeholder : String(decoding: $0, as: UTF8.self) }
      .joined(separator: "\n")
    return holdsSecret(text.utf8) ? Self.placeholder : text
  }
}
