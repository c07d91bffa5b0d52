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

  private let secrets: [SecretBytes]
  private let index: PieceIndex

  package init(secrets: [SecretBytes], digests: [SecretBytes] = []) {
    self.secrets = secrets
    index = PieceIndex(secrets + digests, shortestPiece: LeakFinder.shortestPiece)
  }

  package var customMirror: Mirror { Mirror(self, children: []) }

  /// Hides all that `LeakFinder` finds, any shorter piece that is too long to be a coincidence, and
  /// what looks like a key of the project's own.
  package func hide(_ text: String) -> MaskedText {
    hide(text, piecesOf: 12)
  }

  /// For what a build printed: also hides short pieces, and numbers that could be a length,
  /// a digest or a list of bytes.
  package func hideStrictly(_ text: String) -> MaskedText {
    let hidden = hide(text, piecesOf: PieceIndex.shortestMatch).text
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
    func squeezed(_ reading: Reading) -> [UInt8] {
      (reading.folded ?? reading.withASCIILowercased).bytes.filter {
        ASCII.isAlphanumeric($0) || $0 >= 0x80
      }
    }
    func windows(of bytes: [UInt8]) -> [ArraySlice<UInt8>] {
      bytes.indices.dropLast(7).map { bytes[$0..<$0 + 8] }
    }
    let rest = Reading(Array(text.replacing(Self.placeholder, with: "").utf8))
    let shown = ([rest] + rest.withoutBackslashEscapes).map(squeezed)
    // Bytes that are no text are printed as replacement characters, between the letters.
    let pieces = Set((shown + shown.map { $0.filter(ASCII.isAlphanumeric) }).flatMap(windows))
    return secrets.contains { secret in
      let letters = squeezed(Reading(secret.exposed))
      return [letters, letters.filter(ASCII.isAlphanumeric)].flatMap(windows)
        .contains(where: pieces.contains)
    }
  }

  private func hide(_ text: String, piecesOf pieceLength: Int) -> MaskedText {
    let bytes = Array(text.utf8)
    var isHidden = [Bool](repeating: false, count: bytes.count)
    index.search(Reading(bytes, tracksOrigins: true), orPiecesOf: pieceLength) { _, origin in
      for position in origin ?? bytes.indices { isHidden[position] = true }
    }
    guard isHidden.contains(true) else { return MaskedText(masked: KeyHider.hidingKeys(in: text)) }
    var result = ""
    var position = 0
    var wasHidden = false
    for scalar in text.unicodeScalars {
      let end = position + UTF8.width(scalar)
      let isPartOfSecret = isHidden[position..<end].contains(true)
      if !isPartOfSecret {
        result.unicodeScalars.append(scalar)
      } else if !wasHidden {
        result += Self.placeholder
      }
      (position, wasHidden) = (end, isPartOfSecret)
    }
    return MaskedText(masked: KeyHider.hidingKeys(in: result))
  }
}
