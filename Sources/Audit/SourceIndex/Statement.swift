import SourceLexer

/// A Swift statement, or a `case` of a switch, whose header can bind names.
struct Statement {
  /// The keyword and what follows it before the body, less all that is inside brackets.
  let header: [Int]
  /// For a `guard`, its `else` block.
  let body: Range<Int>
  let isGuard: Bool

  static let keywords: Set<String> = ["if", "guard", "while", "for", "catch", "case", "default"]
  /// The limit keeps the pass linear.
  private static let longestHeader: Int = 400
  /// After these, a `case` is part of a condition, or only a name.
  private static let beforePatterns: Set<String> = [
    "if", "guard", "while", "for", "try", "await", ",", "(", "[", ".", "let", "var",
  ]

  /// Nil if the keyword starts nothing, as in `f(for: x)` and `repeat { … } while x`.
  init?(at keyword: Int, in source: LexedSource) {
    let isCase = Self.startsCase(at: keyword, in: source)
    guard isCase || Self.startsBlockHeader(at: keyword, in: source) else { return nil }
    isGuard = source[keyword].text == "guard"
    var header: [Int] = []
    var index = keyword
    while !Self.endsHeader(of: source[keyword].text, at: index, in: source) {
      guard header.count < Self.longestHeader, !source[index].closesGroup else { return nil }
      header.append(index)
      index = source.index(skipping: index)
    }
    self.header = header
    body = isCase ? Self.caseBody(from: index + 1, in: source) : source.inside(index)
  }

  private static func startsCase(at index: Int, in source: LexedSource) -> Bool {
    (source[index].text == "case" || source.matches("default", ":", at: index))
      && !beforePatterns.contains(source[index - 1].text)
  }

  private static func startsBlockHeader(at index: Int, in source: LexedSource) -> Bool {
    switch source[index].text {
    case "case", "default": false
    case "while": source[source.partner(of: index - 1) - 1].text != "repeat"
    default: source[index + 1].text != ":" && source[index - 1].text != "("
    }
  }

  private static func endsHeader(of keyword: String, at index: Int, in source: LexedSource) -> Bool
  {
    if keyword == "case" || keyword == "default" { return source[index].text == ":" }
    guard source[index].text == "{" else { return false }
    if keyword == "guard" { return source[index - 1].text == "else" }
    // The header goes on after a trailing closure, as in `for x in all.filter { … } {`.
    let next = source[source.index(skipping: index)]
    return next.startsLine
      || !(next.isOperator || ["{", "(", ",", ".", "where"].contains(next.text))
  }

  private static func caseBody(from start: Int, in source: LexedSource) -> Range<Int> {
    var index = start
    while index < source.tokens.count, !source[index].closesGroup,
      !startsCase(at: index, in: source)
    {
      index = source.index(skipping: index)
    }
    return start..<index
  }
}
