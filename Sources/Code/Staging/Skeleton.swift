import SourceLexer

/// A file with its code blanked, which has the same outline and takes a fraction of the time to parse.
package struct Skeleton {
  private enum Declaration {
    case type
    case function
    /// Its braces may hold accessors, which say whether it is stored.
    case other
  }

  private static let keywords: [String: Declaration] = [
    "class": .type, "struct": .type, "enum": .type, "protocol": .type, "extension": .type,
    "actor": .type,
    "func": .function, "init": .function, "deinit": .function,
    "var": .other, "let": .other, "subscript": .other,
  ]

  private let source: LexedSource
  private var bytes: [UInt8]

  /// Every offset is as in the original.
  package var text: String { String(decoding: bytes, as: UTF8.self) }

  package init(_ text: String) {
    source = LexedSource(text)
    bytes = Array(text.utf8)
    var declaration = Declaration.other
    var index = 0
    while index < source.tokens.count {
      let token = source[index]
      guard token.text == "{" else {
        // As in `.init(…)` and `<let count: Int>`, a keyword need not start a declaration.
        if token.isWord, let started = Self.keywords[token.text],
          ![".", "<", ","].contains(source[index - 1].text)
        {
          declaration = started
        }
        index = source.index(skipping: index)
        continue
      }
      switch declaration {
      case .type: break
      case .function: blank(groupAt: index)
      case .other: blankGroups(inGroupAt: index)
      }
      index = declaration == .type ? index + 1 : source.index(skipping: index)
      declaration = .other
    }
  }

  private mutating func blankGroups(inGroupAt opening: Int) {
    var index = opening + 1
    while index < source.partner(of: opening) {
      let isBlock = source[index].text == "{"
      if isBlock { blank(groupAt: index) }
      index = isBlock ? source.index(skipping: index) : index + 1
    }
  }

  private mutating func blank(groupAt opening: Int) {
    let closing = source.partner(of: opening)
    guard closing > opening else { return }
    // The lexer leaves out a byte-order mark.
    let shift = bytes.count - source.bytes.count
    let inside =
      (source[opening].bytes.upperBound + shift)..<(source[closing].bytes.lowerBound + shift)
    bytes.replaceSubrange(inside, with: repeatElement(UInt8(ascii: " "), count: inside.count))
  }
}
