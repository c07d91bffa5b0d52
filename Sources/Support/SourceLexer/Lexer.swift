/// Splits UTF-8 into tokens. Nesting is kept on a stack, so no input can overflow the call stack.
struct Lexer {
  let input: UnsafeBufferPointer<UInt8>
  let count: Int
  let isSwift: Bool
  var offset: Int = 0
  var line: Int = 1
  var tokens: [Token] = []
  var comments: [Token] = []
  /// The strings whose interpolations enclose `offset`, innermost last.
  var interpolations: [Interpolation] = []
  private var lastTokenLine: Int = 0

  init(_ input: UnsafeBufferPointer<UInt8>, language: SourceLanguage) {
    self.input = input
    count = input.count
    isSwift = language == .swift
    tokens.reserveCapacity(count / 7)
  }

  mutating func run() {
    if peek(0) == Byte.hash, peek(1) == Byte.bang { scanLineComment() }
    while offset < count {
      let byte = input[offset]
      if byte <= Byte.space {
        advance()
      } else if isNoBreakSpace(at: offset) {
        offset += 2
      } else if Byte.isDigit(byte) {
        scanNumber()
      } else if Byte.isWordPart(byte) {
        emit(.word, length: wordLength(from: 0))
      } else {
        scanPunctuation(byte)
      }
    }
  }

  func peek(_ distance: Int) -> UInt8 { offset + distance < count ? input[offset + distance] : 0 }

  /// Steps over one byte, counting lines.
  mutating func advance() {
    guard offset < count else { return }
    let byte = input[offset]
    if byte == Byte.lineFeed || (byte == Byte.carriageReturn && peek(1) != Byte.lineFeed) {
      line += 1
    }
    offset += 1
  }

  /// Adds the next `length` bytes, which hold no line break, as a token.
  mutating func emit(_ kind: Token.Kind, length: Int) {
    let start = offset
    offset += length
    let isSpelled = kind == .word || kind == .symbol || kind == .directive || kind == .number
    append(kind, from: start, line: line, text: isSpelled ? text(start..<offset) : "")
  }

  mutating func append(_ kind: Token.Kind, from start: Int, line first: Int, text: String = "") {
    tokens.append(
      Token(
        kind: kind, text: text, bytes: start..<offset, line: first,
        startsLine: first > lastTokenLine))
    lastTokenLine = line
  }

  func runLength(of byte: UInt8, from distance: Int = 0) -> Int {
    var length = 0
    while peek(distance + length) == byte { length += 1 }
    return length
  }

  private func text(_ range: Range<Int>) -> String {
    String(decoding: UnsafeBufferPointer(rebasing: input[range]), as: UTF8.self)
  }

  /// The compiler takes it for a space, and code pasted from a web page has it.
  private func isNoBreakSpace(at index: Int) -> Bool {
    input[index] == 0xC2 && index + 1 < count && input[index + 1] == 0xA0
  }

  private func wordLength(from distance: Int) -> Int {
    var end = offset + distance
    while end < count, Byte.isWordPart(input[end]), !isNoBreakSpace(at: end) { end += 1 }
    return end - offset
  }

  private mutating func scanPunctuation(_ byte: UInt8) {
    switch byte {
    case Byte.slash where peek(1) == Byte.slash: scanLineComment()
    case Byte.slash where peek(1) == Byte.star: scanBlockComment()
    case Byte.quote: openString(hashes: 0)
    case Byte.at where !isSwift && peek(1) == Byte.quote: openString(hashes: 0, prefix: 1)
    case Byte.apostrophe where !isSwift: scanCharacter()
    case Byte.hash: scanHash()
    case Byte.backtick: scanBackticks()
    case Byte.leftParenthesis, Byte.rightParenthesis: scanParenthesis(byte)
    case Byte.dot where peek(1) == Byte.dot:
      let dots = runLength(of: Byte.dot)
      emit(.symbol, length: peek(dots) == Byte.lessThan ? dots + 1 : dots)
    default:
      if line > lastTokenLine, isAtConflictMarker {
        scanLineComment()
      } else if byte == Byte.slash, let length = bareRegexLength() {
        emit(.otherLiteral, length: length)
      } else {
        emit(.symbol, length: Byte.isOperator(byte) ? operatorLength() : 1)
      }
    }
  }

  /// As git writes one. Taken for an operator, it would join the lines on its two sides.
  private var isAtConflictMarker: Bool {
    runLength(of: peek(0)) == 7 && "<|=>".utf8.contains(peek(0)) && peek(7) <= Byte.space
  }

  /// A slash always starts a token, since it may open a comment or a regular expression.
  private func operatorLength() -> Int {
    var length = 1
    while Byte.isOperator(peek(length)), peek(length) != Byte.slash { length += 1 }
    return length
  }

  private mutating func scanNumber() {
    var length = wordLength(from: 0)
    if peek(length) == Byte.dot, Byte.isDigit(peek(length + 1)) {
      length = wordLength(from: length + 1)
    }
    emit(.number, length: length)
  }

  private mutating func scanHash() {
    let hashes = runLength(of: Byte.hash)
    if isSwift, peek(hashes) == Byte.quote {
      openString(hashes: hashes)
    } else if isSwift, peek(hashes) == Byte.slash {
      scanExtendedRegex(hashes: hashes)
    } else {
      emit(.directive, length: wordLength(from: hashes))
    }
  }

  private mutating func scanBackticks() {
    var end = offset + 1
    while end < count, input[end] != Byte.backtick, !Byte.isLineBreak(input[end]) { end += 1 }
    guard end < count, input[end] == Byte.backtick else { return emit(.symbol, length: 1) }
    let start = offset
    offset = end + 1
    append(.word, from: start, line: line, text: text(start + 1..<end))
  }

  private mutating func scanLineComment() {
    let start = offset
    while offset < count, !Byte.isLineBreak(input[offset]) { offset += 1 }
    appendComment(from: start, line: line)
  }

  private mutating func scanBlockComment() {
    let (start, first) = (offset, line)
    var depth = 1
    offset += 2
    while offset < count, depth > 0 {
      if input[offset] == Byte.star, peek(1) == Byte.slash {
        depth -= 1
        offset += 2
      } else if isSwift, input[offset] == Byte.slash, peek(1) == Byte.star {
        depth += 1
        offset += 2
      } else {
        advance()
      }
    }
    appendComment(from: start, line: first)
  }

  private mutating func appendComment(from start: Int, line first: Int) {
    comments.append(
      Token(
        kind: .comment, text: "", bytes: start..<offset, line: first,
        startsLine: first > lastTokenLine))
  }
}
