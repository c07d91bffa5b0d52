import Foundation
import Masking

extension SecretShape {
  /// The text with every part that may be a credential replaced.
  static func hidingCredentials(in text: String) -> String {
    var result = text
    for run in text.utf8.split(whereSeparator: { !isTokenByte($0) }) where run.count >= 16 {
      let whole = String(decoding: run, as: UTF8.self)
      let pieces =
        SecretShape(in: Array(run)) == nil ? whole.components(separatedBy: [".", "_"]) : []
      if pieces.isEmpty { result = result.replacingOccurrences(of: whole, with: "<hidden>") }
      for piece in pieces
      where piece.utf8.count >= 16 && looksRandom(piece) && Sensitivity(of: piece) == .silent {
        result = result.replacingOccurrences(of: piece, with: "<hidden>")
      }
    }
    return result
  }
}
