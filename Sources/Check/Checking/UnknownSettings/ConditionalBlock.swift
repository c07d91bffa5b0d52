import Basics
import SourceLexer

/// One `#if` to its `#endif`, with the branches that are not compiled.
struct ConditionalBlock {
  /// What the compiler, Xcode's Debug or a package manager answers, whatever an xcconfig says.
  private static let settled: Set<String> = [
    "true", "false", "DEBUG", "SWIFT_PACKAGE", "COCOAPODS",
  ]

  /// The custom conditions that choose among its branches.
  private(set) var flags: [String] = []
  private(set) var bytes: Range<Int>
  let line: Int
  private(set) var words: Set<String> = []
  /// Of its code, without comments and layout.
  private(set) var hash: UInt64 = 0

  static func all(in text: String) -> [ConditionalBlock] {
    let source = LexedSource(text)
    var open: [(start: Int, block: ConditionalBlock)] = []
    var found: [ConditionalBlock] = []
    for (index, token) in source.tokens.enumerated() where token.kind == .directive {
      if token.text == "#if" {
        open.append((index, ConditionalBlock(bytes: token.bytes, line: token.line)))
      }
      guard !open.isEmpty else { continue }
      if ["#if", "#elseif"].contains(token.text) {
        open[open.count - 1].block.flags += flags(after: index, in: source)
      } else if token.text == "#endif" {
        var (start, block) = open.removeLast()
        block.take(start...index, of: source)
        found.append(block)
      }
    }
    return found
  }

  private mutating func take(_ indices: ClosedRange<Int>, of source: LexedSource) {
    var code = StableHash()
    for token in source.tokens[indices] { code.add(source.bytes[token.bytes]) }
    hash = code.value
    words = Set(source.tokens[indices].filter(\.isWord).map(\.text))
    bytes = bytes.lowerBound..<source[indices.upperBound].bytes.upperBound
  }

  /// A condition ends with its line, unless an operator or a bracket carries it on.
  private static func flags(after directive: Int, in source: LexedSource) -> [String] {
    var found: [String] = []
    var index = directive + 1
    while source[index].kind != .end {
      let token = source[index]
      let isJoined = [source[index - 1], token].contains { ["&&", "||"].contains($0.text) }
      guard !token.startsLine || isJoined || source[index - 1].text == "(" else { break }
      if token.isWord, source[index + 1].text == "(", !source[index + 1].startsLine {
        // Such as `os(iOS)`.
        index = source.index(skipping: index + 1)
        continue
      }
      if token.isWord, !token.text.hasPrefix("$") { found.append(token.text) }
      index += 1
    }
    return found.filter { !settled.contains($0) }
  }
}
