/// A source file as tokens. Any text is accepted, however malformed, in time linear in its length.
package struct LexedSource: Sendable {
  package let bytes: [UInt8]
  package let language: SourceLanguage
  /// Everything but the comments.
  package let tokens: [Token]
  package let comments: [Token]
  private let partners: [Int]

  package init(_ text: String, language: SourceLanguage = .swift) {
    var utf8 = Array(text.utf8)
    if utf8.starts(with: [0xEF, 0xBB, 0xBF]) { utf8.removeFirst(3) }
    bytes = utf8
    self.language = language
    (tokens, comments) = utf8.withUnsafeBufferPointer { buffer in
      var lexer = Lexer(buffer, language: language)
      lexer.run()
      return (lexer.tokens, lexer.comments)
    }
    partners = Self.pairBrackets(in: tokens)
  }

  /// The token at `index`, or an `end` token, so that callers can look around without bounds checks.
  package subscript(index: Int) -> Token {
    if index >= 0, index < tokens.count { return tokens[index] }
    return Token(kind: .end, text: "", bytes: bytes.count..<bytes.count, line: 0, startsLine: true)
  }

  /// The other end of the bracket, string or interpolation at `index`; `index` itself if it has none.
  package func partner(of index: Int) -> Int {
    index >= 0 && index < partners.count ? partners[index] : index
  }

  /// The index after the token at `index`, or after the whole group that it opens.
  package func index(skipping index: Int) -> Int { max(index, partner(of: index)) + 1 }

  /// Whether the tokens from `index` on are spelled like `words`.
  package func matches(_ words: String..., at index: Int) -> Bool {
    words.indices.allSatisfy { self[index + $0].text == words[$0] }
  }

  /// The token exactly as written.
  package func spelling(of token: Token) -> String {
    String(decoding: bytes[token.bytes], as: UTF8.self)
  }

  /// The text of the string that starts at `index`, escapes as written; nil if it is interpolated.
  package func plainString(at index: Int) -> String? {
    guard self[index].kind == .stringStart else { return nil }
    if self[index + 1].kind == .stringEnd { return "" }
    guard self[index + 1].kind == .stringText, self[index + 2].kind == .stringEnd else {
      return nil
    }
    return spelling(of: self[index + 1])
  }

  /// Counted in bytes from 1, as the compiler does.
  package func column(of token: Token) -> Int {
    let lineBreak = bytes[..<token.bytes.lowerBound].lastIndex { $0 == 0x0A || $0 == 0x0D }
    return token.bytes.lowerBound - (lineBreak ?? -1)
  }

  private static func pairBrackets(in tokens: [Token]) -> [Int] {
    var partners = Array(tokens.indices)
    var open: [Int] = []
    for index in tokens.indices {
      if tokens[index].opensGroup {
        open.append(index)
      } else if tokens[index].closesGroup, let opener = open.popLast() {
        partners[opener] = index
        partners[index] = opener
      }
    }
    return partners
  }
}
