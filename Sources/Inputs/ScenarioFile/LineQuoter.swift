import Basics
import Foundation
import YAMLTree

/// Gives an error its line, with a gap wherever a secret could be.
struct LineQuoter {
  private typealias Line = ArraySlice<Unicode.Scalar>

  /// How much of a long line is quoted on each side of the mistake.
  private static let reach: Int = 160
  private static let punctuation: Set<Unicode.Scalar> = Set(" \t{}[],:".unicodeScalars)

  private let redaction: Redaction
  private let file: String
  private let text: String
  private let lines: [[Unicode.Scalar]]
  private let document: YAMLDocument

  init(redaction: Redaction, file: String, text: String, document: YAMLDocument) {
    self.redaction = redaction
    self.file = file
    self.text = text
    self.document = document
    lines = YAMLDocument.lines(of: text)
  }

  func quoting(_ error: InputError) -> InputError {
    var error = error
    error.message = redaction.cleared(error.message)
    error.help = error.help.map(redaction.cleared)
    guard let position = error.position, position.file == file, let number = position.line,
      lines.indices.contains(number - 1)
    else { return error }
    let column = min((position.column ?? 1) - 1, lines[number - 1].count)
    let start = column > Self.reach ? column - 40 : 0
    let line = lines[number - 1].prefix(column + Self.reach).dropFirst(start)
    let (visible, end) =
      document.root == nil
      ? (start == 0 ? visibleUnparsed(line) : [], line.endIndex) : visible(line, row: number - 1)

    var quoted = String.UnicodeScalarView()
    var caret = 0
    for index in start..<end {
      if visible.contains(index) {
        quoted.append(line[index].isPrintable ? line[index] : "?")
      } else if index == start || visible.contains(index - 1) {
        quoted += Redaction.gap.unicodeScalars
      }
      if index <= column { caret = quoted.count + (index < column ? 1 : 0) }
    }
    while quoted.last == " " { quoted.removeLast() }
    error.quotedLine = quoted.isEmpty ? nil : String(quoted)
    // The true column of something that follows a secret would give the secret's length.
    if start == 0 { error.position?.column = max(caret, 1) }
    return error
  }

  /// In a file that parsed: punctuation and revealed scalars, up to any comment.
  private func visible(_ line: Line, row: Int) -> (Set<Int>, end: Int) {
    var visible = Set(
      line.indices.filter { Self.punctuation.contains(line[$0]) || line[$0] == "-" })
    var outside = Set(line.indices)
    for span in spans(from: (row, line.startIndex)) {
      guard (span.line, span.column) < (row, line.endIndex) else { break }
      let whole = (span.line < row ? 0 : span.column)..<(span.endLine > row ? .max : span.endColumn)
      let range = whole.clamped(to: line.indices)
      let source = String(String.UnicodeScalarView(line[range]))
      let isKey = range.upperBound < line.endIndex && line[range.upperBound] == ":"
      let isPublic =
        redaction.isRevealed(span) || (isKey && (source == "<<" || Redaction.looksLikeName(source)))
      outside.subtract(range)
      if isPublic, range == whole, !redaction.isWithheld(span), redaction.cleared(source) == source
      {
        visible.formUnion(range)
      } else {
        visible.subtract(range)
      }
    }
    return (visible, outside.filter { line[$0] == "#" }.min() ?? line.endIndex)
  }

  /// The scalars that end at or after a point. They come in the order of the file.
  private func spans(from point: (Int, Int)) -> ArraySlice<YAMLSpan> {
    let spans = document.scalarSpans
    var (low, high) = (0, spans.count)
    while low < high {
      let middle = (low + high) / 2
      if (spans[middle].endLine, spans[middle].endColumn) < point {
        low = middle + 1
      } else {
        high = middle
      }
    }
    return spans[low...]
  }

  /// In a file that did not parse: known keys and their words, until something could be a secret.
  private func visibleUnparsed(_ line: Line) -> Set<Int> {
    var visible: Set<Int> = []
    var index = 0
    var key: String?
    while index < line.count {
      let end = line[index...].firstIndex(where: Self.punctuation.contains) ?? line.count
      let word = String(String.UnicodeScalarView(line[index..<end]))
      let bare = word.filter { $0 != "\"" }
      if end == index || (word == "-" && key == nil) {
        visible.insert(index)
        index += 1
        continue
      }
      let isKey = end < line.count && line[end] == ":"
      if isKey,
        Redaction.keyNames.contains(bare)
          || (end + 1 == line.count && Redaction.looksLikeName(bare))
      {
        visible.formUnion(index...end)
        if ["value", "equals", "base64"].contains(bare) { break }
        key = word
      } else if let last = key, !isKey, standsOnly(word, after: last) {
        visible.formUnion(index..<end)
        key = nil
      } else {
        break
      }
      index = end
    }
    return visible
  }

  /// A word that the file also has elsewhere, or that it gives an anchor, may be a secret there.
  private func standsOnly(_ word: String, after key: String) -> Bool {
    guard !key.hasPrefix("\""), word.first != "&", word.first != "#" else { return false }
    if word.utf8.count < SecretsReader.sizes.lowerBound { return true }
    guard text.utf8.count < 50_000 else { return false }
    let bare = word.trimmingCharacters(in: CharacterSet(charactersIn: "\"'"))
    return text.ranges(of: bare).count == text.ranges(of: "\(key): \(word)").count
  }
}
