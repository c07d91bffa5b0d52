import Foundation
import Masking
import Scenarios

/// Turns bytes into a template in which each secret, however it is spelled, is a named placeholder.
struct SecretFinder {
  private var spellings: [(bytes: Data, piece: Template.Piece)] = []

  init(_ secrets: [SecretPlacement]) {
    let chains: [[Codec]] = [
      [], [.utf16LittleEndian], [.utf16BigEndian], [.hex], [.upperHex], [.jsonEscaped],
      [.jsonEscapedWithSlashes],
      [.jsonEscaped, .jsonEscaped], [.jsonEscapedWithSlashes, .jsonEscapedWithSlashes],
      [.xmlEscaped], [.percentEscaped],
      [.sha256], [.sha256, .hex], [.sha256, .upperHex],
    ]
    // The longest first, in case one secret holds another.
    for secret in secrets.sorted(by: { $0.value.exposed.count > $1.value.exposed.count }) {
      var seen: Set<[UInt8]> = [[]]
      for chain in chains {
        let piece = chain.reduce(Template.Piece.placeholder(.secret(secret.name))) {
          .encoded($1, Template(pieces: [$0]))
        }
        let bytes = Template(pieces: [piece]).bytes { _ in secret.value.exposed }
        if seen.insert(bytes).inserted { spellings.append((Data(bytes), piece)) }
      }
    }
  }

  func template(_ bytes: [UInt8]) -> Template { Template(pieces: pieces(bytes, depth: 0)) }

  private func pieces(_ bytes: [UInt8], depth: Int) -> [Template.Piece] {
    var pieces: [Template.Piece] = [.literal(bytes)]
    for spelling in spellings {
      pieces = Self.rewritingLiterals(pieces) { literal in
        let parts = literal.split(separator: spelling.bytes, omittingEmptySubsequences: false)
        return Array(
          parts.map { [Template.Piece.literal(Array($0))] }.joined(separator: [spelling.piece]))
      }
    }
    guard depth < 3 else { return pieces }
    return Self.rewritingLiterals(pieces) { literal in
      decoded(literal, depth: depth).map { [$0] } ?? runs(in: literal, depth: depth)
    }
  }

  /// Looks into each run of Base64 characters, at every alignment.
  private func runs(in bytes: [UInt8], depth: Int) -> [Template.Piece] {
    var pieces: [Template.Piece] = []
    var done = 0
    for run in bytes.split(whereSeparator: { !ASCII.isBase64($0) }) where run.count >= 11 {
      let padded =
        run.endIndex + bytes[run.endIndex...].prefix(2).prefix { $0 == UInt8(ascii: "=") }.count
      // Text that is no part of the encoding may cling to either end.
      let starts = (0..<4).map { run.startIndex + $0 }
      let ends = Array(stride(from: padded, through: run.endIndex - 3, by: -1))
      search: for start in starts {
        for end in ends {
          guard let piece = decoded(Array(bytes[start..<end]), depth: depth) else { continue }
          pieces += [.literal(Array(bytes[done..<start])), piece]
          done = end
          break search
        }
      }
    }
    return pieces + [.literal(Array(bytes[done...]))]
  }

  private func decoded(_ text: [UInt8], depth: Int) -> Template.Piece? {
    guard text.count >= 11, let (codec, bytes) = Codec.decoding(text) else { return nil }
    let inner = Template(pieces: pieces(bytes, depth: depth + 1))
    return inner.placeholders.isEmpty ? nil : .encoded(codec, inner)
  }

  private static func rewritingLiterals(
    _ pieces: [Template.Piece], _ rewrite: ([UInt8]) -> [Template.Piece]
  ) -> [Template.Piece] {
    pieces.flatMap { piece in
      if case .literal(let bytes) = piece, bytes.count >= 8 { rewrite(bytes) } else { [piece] }
    }
  }
}
