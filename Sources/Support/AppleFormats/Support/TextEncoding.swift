import Foundation

/// Brings text to UTF-8 from the encodings that editors and shells save.
package enum TextEncoding {
  /// `data` as UTF-8 with no byte-order mark. Bytes that are not UTF-16 or UTF-32 pass unchanged.
  package static func utf8(_ data: Data) -> [UInt8] {
    let mark: [UInt8] = [0xEF, 0xBB, 0xBF]
    let text = wideEncoding(of: Array(data.prefix(4))).flatMap { String(data: data, encoding: $0) }
    var bytes = (text.map { Array($0.utf8) } ?? Array(data))[...]
    while bytes.starts(with: mark) { bytes = bytes.dropFirst(mark.count) }
    return Array(bytes)
  }

  /// The lines of `bytes`, whichever way they end.
  package static func lines(_ bytes: [UInt8]) -> [String] {
    String(decoding: bytes, as: UTF8.self)
      .split(omittingEmptySubsequences: false) { $0 == "\n" || $0 == "\r\n" || $0 == "\r" }
      .map(String.init)
  }

  private static func wideEncoding(of start: [UInt8]) -> String.Encoding? {
    guard start.count == 4 else { return nil }
    switch (start[0], start[1], start[2], start[3]) {
    case (0xFF, 0xFE, 0, 0), (1..., 0, 0, 0): return .utf32LittleEndian
    case (0, 0, 0xFE, 0xFF), (0, 0, 0, 1...): return .utf32BigEndian
    case (0xFF, 0xFE, _, _), (1..., 0, 1..., 0): return .utf16LittleEndian
    case (0xFE, 0xFF, _, _), (0, 1..., 0, 1...): return .utf16BigEndian
    default: return nil
    }
  }
}
