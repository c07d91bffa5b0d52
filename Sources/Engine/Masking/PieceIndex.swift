import Foundation
import Wire

/// Finds pieces of many secrets at once, in any case, normal form, escaping or encoding.
struct PieceIndex: Sendable {
  /// The fewest bytes that a search can ask for.
  static let shortestMatch: Int = 6
  private static let anchorLength: Int = 4

  /// One way to write a secret, in lower case.
  private struct Spelling {
    var secret: Int
    var bytes: [UInt8]
    /// How many of these bytes stand for the shortest piece of the secret that counts.
    var pieceLength: Int
  }

  private var spellings: [Spelling] = []
  /// Where each four bytes occur. Every match holds one such place, though only some are listed.
  private var anchors: [UInt32: [(spelling: Int, offset: Int)]] = [:]
  private var tooShortToAnchor: [Spelling] = []

  init(_ secrets: [SecretBytes], shortestPiece: Int) {
    for (secret, value) in secrets.enumerated() where !value.exposed.isEmpty {
      let size = value.exposed.count
      for bytes in Self.spellings(of: value) {
        let share = (min(shortestPiece, size) * bytes.count + size - 1) / size
        let pieceLength = min(max(share, Self.shortestMatch), bytes.count)
        add(Spelling(secret: secret, bytes: bytes, pieceLength: pieceLength))
      }
    }
  }

  /// Reports each match with the index of its secret and, if `text` tracks it, its place.
  /// `length` also admits any piece that takes that many bytes to write.
  func search(
    _ text: Reading, orPiecesOf length: Int = .max,
    found: (_ secret: Int, _ origin: Range<Int>?) -> Void
  ) {
    guard !spellings.isEmpty else { return }
    for decoded in text.withDecodings() {
      scan(decoded.withASCIILowercased, length, found)
      if let folded = decoded.folded { scan(folded, length, found) }
    }
  }

  private func scan(_ text: Reading, _ length: Int, _ found: (Int, Range<Int>?) -> Void) {
    var anchor: UInt32 = 0
    for (last, byte) in text.bytes.enumerated() {
      anchor = anchor << 8 | UInt32(byte)
      guard last >= Self.anchorLength - 1, let places = anchors[anchor] else { continue }
      for place in places {
        let spelling = spellings[place.spelling]
        let match = Self.extend(
          last + 1 - Self.anchorLength, in: text.bytes, spelling, place.offset)
        guard match.count >= min(length, spelling.pieceLength) else { continue }
        found(spelling.secret, text.origin(of: match))
      }
    }
    for spelling in tooShortToAnchor {
      for match in text.bytes.ranges(of: spelling.bytes) {
        found(spelling.secret, text.origin(of: match))
      }
    }
  }

  /// The match around an anchor, up to a piece's length each way. Other anchors find the rest.
  private static func extend(
    _ position: Int, in text: [UInt8], _ spelling: Spelling, _ offset: Int
  ) -> Range<Int> {
    let reach = spelling.pieceLength
    let shift = offset - position
    let lowest = max(0, -shift, position - reach)
    let highest = min(text.count, spelling.bytes.count - shift, position + reach)
    var start = position
    var end = position + anchorLength
    while start > lowest, text[start - 1] == spelling.bytes[start - 1 + shift] { start -= 1 }
    while end < highest, text[end] == spelling.bytes[end + shift] { end += 1 }
    return start..<end
  }

  private mutating func add(_ spelling: Spelling) {
    let bytes = spelling.bytes
    let step = Self.shortestMatch - Self.anchorLength + 1
    // A long secret that repeats itself would list one anchor without end.
    let canRepeat = bytes.count > 256
    var contexts: Set<ArraySlice<UInt8>> = []
    for offset in stride(from: 0, through: bytes.count - Self.anchorLength, by: step) {
      let reach = spelling.pieceLength
      let context = bytes[max(0, offset - reach)..<min(bytes.count, offset + reach)]
      if canRepeat, !contexts.insert(context).inserted { continue }
      let anchor = bytes[offset..<offset + Self.anchorLength].reduce(0) { $0 << 8 | UInt32($1) }
      anchors[anchor, default: []].append((spellings.count, offset))
    }
    if bytes.count < Self.anchorLength { tooShortToAnchor.append(spelling) }
    spellings.append(spelling)
  }

  private static func spellings(of secret: SecretBytes) -> [[UInt8]] {
    var result = SecretPattern(secret).spellings
    if let text = String(validating: secret.exposed, as: UTF8.self),
      let folded = Reading(secret.exposed).folded
    {
      // Folding cannot see into UTF-16, and leaves too little of a secret that is mostly accents.
      let forms = [text, text.uppercased(), text.lowercased()].flatMap {
        [$0, $0.precomposedStringWithCanonicalMapping, $0.decomposedStringWithCanonicalMapping]
      }
      result += forms.flatMap { [Array($0.utf8)] + SecretPattern.utf16Spellings(of: $0) }
      if folded.bytes.count >= shortestMatch { result.append(folded.bytes) }
    }
    var seen: Set<[UInt8]> = []
    return result.map { $0.map(ASCII.lowercased) }.filter { seen.insert($0).inserted }
  }
}
