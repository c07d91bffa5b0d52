import SyntaxFacts

/// A text with edits made, in which every line keeps its number.
///
/// A replacement is padded to the length of what it replaces, so columns shift only after a longer one.
struct EditedText: Sendable {
  private(set) var bytes: [UInt8] = []
  /// Each edit that was made, and where its replacement and padding are in `bytes`.
  private var made: [(original: Range<Int>, edited: Range<Int>)] = []

  /// Of two edits that overlap, the one that starts first wins, and then the longer.
  init(_ original: [UInt8], edits: [TextEdit], lines: LineTable) {
    var copied = 0
    for edit in edits.sorted(by: Self.precedes) where edit.range.lowerBound >= copied {
      bytes += original[copied..<edit.range.lowerBound]
      let start = bytes.count
      bytes += edit.text.utf8
      copied = edit.range.upperBound
      let breaks = lines.line(at: copied) - lines.line(at: edit.range.lowerBound)
      let spaces =
        breaks > 0 ? lines.column(at: copied) - 1 : edit.range.count - edit.text.utf8.count
      bytes += repeatElement(UInt8(ascii: "\n"), count: breaks)
      bytes += repeatElement(UInt8(ascii: " "), count: max(0, spaces))
      made.append((edit.range, start..<bytes.count))
    }
    bytes += original[copied...]
  }

  /// An offset inside a replacement gives the start of what it replaced.
  func originalOffset(of offset: Int) -> Int {
    guard let edit = made.last(where: { $0.edited.lowerBound <= offset }) else { return offset }
    if edit.edited.contains(offset) { return edit.original.lowerBound }
    return edit.original.upperBound + offset - edit.edited.upperBound
  }

  private static func precedes(_ left: TextEdit, _ right: TextEdit) -> Bool {
    guard left.range.lowerBound == right.range.lowerBound else {
      return left.range.lowerBound < right.range.lowerBound
    }
    guard left.range.isEmpty == right.range.isEmpty else { return left.range.isEmpty }
    return left.range.count > right.range.count
  }
}
