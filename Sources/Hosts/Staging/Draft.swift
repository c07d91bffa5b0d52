import Basics
import SourceLexer

/// One file on its way to being staged: the edits, refusals and imports found so far.
struct Draft {
  let source: LexedSource
  let path: String
  let options: StagingOptions
  var imports: Set<String> = []
  /// Declarations to put after the last line.
  var epilogue: [String] = []
  private(set) var refusals: [Refusal] = []
  private(set) var blindSpots: [BlindSpot] = []
  private var edits: [(bytes: Range<Int>, text: String)] = []

  init(source: LexedSource, path: String, options: StagingOptions) {
    self.source = source
    self.path = path
    self.options = options
    // `#!` is only allowed on the first line, which the staged text gives to `#sourceLocation`.
    if source.bytes.starts(with: "#!".utf8) { edits.append((0..<2, "//")) }
  }

  /// The source with its edits made. Of two edits that overlap, the earlier one wins.
  var text: String {
    var result: [UInt8] = []
    var copied = 0
    for edit in edits.sorted(by: { $0.bytes.lowerBound < $1.bytes.lowerBound })
    where edit.bytes.lowerBound >= copied {
      result += source.bytes[copied..<edit.bytes.lowerBound]
      result += edit.text.utf8
      result += padding(for: edit.bytes, filled: edit.text.utf8.count)
      copied = edit.bytes.upperBound
    }
    return String(decoding: result + source.bytes[copied...], as: UTF8.self) + epilogue.joined()
  }

  mutating func replace(_ tokens: ClosedRange<Int>, with text: String) {
    let start = source[tokens.lowerBound].bytes.lowerBound
    edits.append((start..<source[tokens.upperBound].bytes.upperBound, text))
  }

  mutating func insert(_ text: String, after token: Int) {
    let end = source[token].bytes.upperBound
    edits.append((end..<end, text))
  }

  mutating func refuse(at index: Int, _ message: String, help: String) {
    refusals.append(Refusal(position: position(of: index), message: message, help: help))
  }

  /// The token at `index` is the subject.
  mutating func noteBlindSpot(at index: Int, _ message: String) {
    blindSpots.append(
      BlindSpot(subject: source[index].text, position: position(of: index), message: message))
  }

  private func position(of index: Int) -> SourcePosition {
    SourcePosition(file: path, line: source[index].line, column: source.column(of: source[index]))
  }

  /// Whether the word at `index` is a member of something, and so not the global of that name.
  func isMember(at index: Int) -> Bool {
    source[index - 1].text == "." && !PlatformModules.isSystem(source[index - 2].text)
  }

  /// Spaces for the rest of a replaced range, with its line breaks kept.
  private func padding(for range: Range<Int>, filled: Int) -> [UInt8] {
    source.bytes[range].enumerated().compactMap { position, byte in
      if byte == UInt8(ascii: "\n") || byte == UInt8(ascii: "\r") { return byte }
      return position < filled ? nil : UInt8(ascii: " ")
    }
  }
}
