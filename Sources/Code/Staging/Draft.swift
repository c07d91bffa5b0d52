import Basics
import SourceLexer
import SyntaxFacts

/// One file on its way to being staged, with the tokens of the branches that are compiled.
struct Draft {
  let source: LexedSource
  let options: StagingOptions
  var staged: StagedSource

  init(_ file: OutlinedFile, detail: FileDetail, options: StagingOptions) {
    var bytes = Array(file.text.utf8)
    for offset in detail.inactive.joined() where bytes[offset] != UInt8(ascii: "\n") {
      bytes[offset] = UInt8(ascii: " ")
    }
    // `#!` is only allowed on the first line, which the staged text gives to `#sourceLocation`.
    if bytes.starts(with: "#!".utf8) { bytes.replaceSubrange(0..<2, with: "//".utf8) }
    source = LexedSource(String(decoding: bytes, as: UTF8.self))
    self.options = options
    staged = StagedSource(file: file, detail: detail, bytes: bytes, lines: LineTable(bytes))
    staged.edits = detail.edits
    for edit in detail.edits where edit.text.hasSuffix("KeydrillErrorBridge()") {
      staged.features.append((edit.range.lowerBound, .errorBridge))
    }
  }

  mutating func replace(_ tokens: ClosedRange<Int>, with text: String) {
    let start = source[tokens.lowerBound].bytes.lowerBound
    staged.edits.append(TextEdit(start..<source[tokens.upperBound].bytes.upperBound, text))
  }

  mutating func refuse(at index: Int, _ message: String, help: String) {
    let offset = source[index].bytes.lowerBound
    staged.refusals.append(RefusedCode(offset: offset, message: message, help: help))
  }

  mutating func note(_ feature: StagedSource.Feature, at index: Int) {
    staged.features.append((source[index].bytes.lowerBound, feature))
  }

  mutating func noteBlindSpot(_ subject: NameUse, _ message: String) {
    let offset = subject.range.lowerBound
    let spot = BlindSpot(
      subject: subject.name, position: staged.position(at: offset), message: message)
    staged.features.append((offset, .blindSpot(spot)))
  }

  /// Whether the word at `index` is a member of something, and so not the global of that name.
  func isMember(at index: Int) -> Bool {
    source[index - 1].text == "." && !PlatformModules.isSystem(source[index - 2].text)
  }
}
