import Declarations
import Foundation
import SyntaxFacts

/// A file's text, and the edits that keep to its layout.
///
/// The code that it is given is indented by four spaces a level, and from the margin.
struct SourceText {
  private static let standardUnit: String = "    "

  let path: String
  let text: String
  private let bytes: [UInt8]
  /// One level of the file's own indentation.
  private let unit: String

  init(path: String, text: String) {
    self.path = path
    self.text = text
    bytes = Array(text.utf8)
    let lines = text.split(separator: "\n")
    let steps = zip(lines, lines.dropFirst()).compactMap { outer, inner -> String? in
      let step = Self.indentation(of: inner).dropFirst(Self.indentation(of: outer).count)
      return outer.hasSuffix("{") && !step.isEmpty ? String(step) : nil
    }
    let counts = Dictionary(grouping: steps, by: \.self).mapValues(\.count)
    unit = counts.max { ($0.value, $0.key) < ($1.value, $1.key) }?.key ?? Self.standardUnit
  }

  init(_ file: CatalogFile) {
    self.init(path: file.source.path, text: file.source.text)
  }

  subscript(range: Range<Int>) -> String { String(decoding: bytes[range], as: UTF8.self) }

  /// That of the line which holds an offset.
  func indentation(at offset: Int) -> String {
    String(Self.indentation(of: self[lineStart(of: offset)..<lineEnd(of: offset)][...]))
  }

  /// A statement's text as code to give back, moved out to the margin.
  func code(of range: Range<Int>) -> String {
    let margin = indentation(at: range.lowerBound)
    return self[range].split(separator: "\n", omittingEmptySubsequences: false).map { line in
      var rest = line.trimmingPrefix(margin)
      var levels = ""
      while rest.hasPrefix(unit) {
        rest = rest.dropFirst(unit.count)
        levels += Self.standardUnit
      }
      return levels + rest
    }.joined(separator: "\n")
  }

  func replacing(_ range: Range<Int>, with code: String) -> TextEdit {
    let margin = indentation(at: range.lowerBound)
    return TextEdit(range, String(laidOut(code, at: margin).dropFirst(margin.count)))
  }

  /// Takes its lines with it if it has them to itself.
  func removing(_ range: Range<Int>) -> TextEdit {
    let (start, end) = (lineStart(of: range.lowerBound), lineEnd(of: range.upperBound))
    let after = self[range.upperBound..<end].trimmingCharacters(in: .whitespaces)
    let isAlone = startsLine(range.lowerBound) && (after.isEmpty || after.hasPrefix("//"))
    return TextEdit(isAlone ? start..<min(end + 1, bytes.count) : range, "")
  }

  /// Makes `code` the first statement of a body. `givesValue` says that a lone expression is its result.
  func prepending(_ code: String, to body: StatementBlock, givesValue: Bool) -> [TextEdit] {
    guard let first = body.statements.first else { return [] }
    let isResult = givesValue && body.statements.count == 1 && first.form == .value
    let keyword = isResult ? "return " : ""
    let start = first.range.lowerBound
    guard startsLine(start) else {
      let margin = indentation(at: body.range.lowerBound)
      let lines = code + "\n" + keyword + self[body.range].trimmingCharacters(in: .whitespaces)
      return [TextEdit(body.range, "\n" + laidOut(lines, at: margin + unit) + "\n" + margin)]
    }
    let line = "\n" + laidOut(code, at: indentation(at: start))
    return [
      TextEdit(inserting: line, at: lineEnd(of: body.range.lowerBound)),
      TextEdit(inserting: keyword, at: start),
    ]
  }

  /// Adds statements after another.
  func adding(_ code: String, below statement: Range<Int>) -> TextEdit {
    let text = "\n" + laidOut(code, at: indentation(at: statement.lowerBound))
    let end = lineEnd(of: statement.upperBound)
    let hasMoreCode = self[statement.upperBound..<end].contains("}")
    return TextEdit(inserting: text, at: hasMoreCode ? statement.upperBound : end)
  }

  /// Adds a member at the end of a type.
  func appending(_ code: String, toMembersOf type: Entity) -> TextEdit {
    let brace = type.range.upperBound - 1
    let margin = indentation(at: type.detail.keywordOffset)
    let member = "\n" + laidOut(code, at: margin + unit) + "\n"
    return startsLine(brace)
      ? TextEdit(inserting: member, at: lineStart(of: brace))
      : TextEdit(inserting: member + margin, at: brace)
  }

  /// Adds a declaration after the one at the top of the file that holds `entity`, and so in its `#if`.
  func adding(_ code: String, after entity: Entity) -> TextEdit {
    let top = sequence(first: entity, next: \.parent).reduce(entity) { $1 }
    let text = "\n\n" + laidOut(code, at: indentation(at: top.range.lowerBound))
    return TextEdit(inserting: text, at: lineEnd(of: top.range.upperBound))
  }

  /// Adds a declaration at the end of the file.
  func appending(_ code: String) -> TextEdit {
    let gap = text.hasSuffix("\n") ? "\n" : "\n\n"
    return TextEdit(inserting: gap + laidOut(code, at: "") + "\n", at: bytes.count)
  }

  /// For those of the modules that the file does not import yet.
  func importing(_ modules: [String], into file: CatalogFile) -> [TextEdit] {
    let code = modules.filter { !file.imports.contains($0) }.map { "import " + $0 }.joined(
      separator: "\n")
    guard !code.isEmpty else { return [] }
    // A later import may stand in an `#if` that the rest of the file is not in.
    guard let first = file.source.outline.imports.first else {
      return [TextEdit(inserting: code + "\n\n", at: 0)]
    }
    return [adding(code, below: first.range)]
  }

  private func laidOut(_ code: String, at margin: String) -> String {
    code.split(separator: "\n", omittingEmptySubsequences: false).map { line in
      let levels = line.prefix { $0 == " " }.count / Self.standardUnit.count
      let rest = line.dropFirst(levels * Self.standardUnit.count)
      return line.isEmpty ? "" : margin + String(repeating: unit, count: levels) + rest
    }.joined(separator: "\n")
  }

  private func startsLine(_ offset: Int) -> Bool {
    self[lineStart(of: offset)..<offset].allSatisfy(\.isWhitespace)
  }

  private func lineStart(of offset: Int) -> Int { (bytes[..<offset].lastIndex(of: 0x0A) ?? -1) + 1 }

  private func lineEnd(of offset: Int) -> Int {
    bytes[offset...].firstIndex(of: 0x0A) ?? bytes.count
  }

  private static func indentation(of line: Substring) -> Substring {
    line.prefix { $0 == " " || $0 == "\t" }
  }
}
