/// How a string literal is closed.
struct StringDelimiter {
  var quotes: Int
  var hashes: Int
}

struct Interpolation {
  var string: StringDelimiter
  var openParentheses: Int = 0
}

extension Lexer {
  /// Bounds the search for a closing slash, which a long line would otherwise repeat at every slash.
  private static let longestBareRegex: Int = 1000

  private static let wordsBeforeExpression: Set<String> = [
    "return", "case", "in", "try", "await", "if", "guard", "while", "where", "switch", "throw",
  ]

  mutating func openString(hashes: Int, prefix: Int = 0) {
    let opensBlock = isSwift && runLength(of: Byte.quote, from: hashes) >= 3
    // `#"""#` is a one-line string that holds a quote.
    let isMultiline = opensBlock && (hashes == 0 || peek(hashes + 3) <= Byte.space)
    let delimiter = StringDelimiter(quotes: isMultiline ? 3 : 1, hashes: hashes)
    emit(.stringStart, length: prefix + hashes + delimiter.quotes)
    scanStringBody(delimiter)
  }

  mutating func scanParenthesis(_ byte: UInt8) {
    guard let innermost = interpolations.last else { return emit(.symbol, length: 1) }
    let opens = byte == Byte.leftParenthesis
    if opens || innermost.openParentheses > 0 {
      interpolations[interpolations.count - 1].openParentheses += opens ? 1 : -1
      return emit(.symbol, length: 1)
    }
    interpolations.removeLast()
    emit(.interpolationEnd, length: 1)
    scanStringBody(innermost.string)
  }

  mutating func scanCharacter() {
    var length = peek(1) == Byte.backslash && peek(2) >= Byte.space ? 3 : 1
    while length < 12, peek(length) >= Byte.space, peek(length) != Byte.apostrophe { length += 1 }
    let isClosed = peek(length) == Byte.apostrophe
    emit(isClosed ? .otherLiteral : .symbol, length: isClosed ? length + 1 : 1)
  }

  mutating func scanExtendedRegex(hashes: Int) {
    let (start, first) = (offset, line)
    offset += hashes + 1
    while offset < count {
      if input[offset] == Byte.slash, runLength(of: Byte.hash, from: 1) >= hashes {
        offset += hashes + 1
        break
      }
      if input[offset] == Byte.backslash { advance() }
      advance()
    }
    append(.otherLiteral, from: start, line: first)
  }

  /// The length of the `/…/` literal here, or nil when the slash is an operator.
  func bareRegexLength() -> Int? {
    guard isSwift, peek(1) > Byte.space, expectsExpression else { return nil }
    var length = 1
    var openParentheses = 0
    while length < Self.longestBareRegex, peek(length) >= Byte.tab {
      switch peek(length) {
      case Byte.lineFeed, Byte.carriageReturn: return nil
      case Byte.backslash where peek(length + 1) >= Byte.space: length += 1
      case Byte.leftParenthesis: openParentheses += 1
      case Byte.rightParenthesis:
        // As in `reduce(1, /) / 2`.
        if openParentheses == 0 { return nil }
        openParentheses -= 1
      case Byte.slash:
        let opensComment = peek(length + 1) == Byte.slash || peek(length + 1) == Byte.star
        return opensComment || peek(length - 1) == Byte.space ? nil : length + 1
      default: break
      }
      length += 1
    }
    return nil
  }

  private var expectsExpression: Bool {
    guard let last = tokens.last, last.line == line else { return true }
    switch last.kind {
    case .word: return Self.wordsBeforeExpression.contains(last.text)
    case .interpolationStart: return true
    case .symbol:
      let isPostfix = (last.text == "!" || last.text == "?") && last.bytes.upperBound == offset
      return !last.closesGroup && !isPostfix
    default: return false
    }
  }

  /// Reads up to the end of the string or the start of an interpolation. A one-line string that is
  /// never closed ends with its line.
  private mutating func scanStringBody(_ delimiter: StringDelimiter) {
    let (start, first) = (offset, line)
    var closer: (kind: Token.Kind, length: Int) = (.stringEnd, 0)
    while offset < count {
      let byte = input[offset]
      if byte == Byte.quote, closesString(delimiter) {
        closer.length = delimiter.quotes + delimiter.hashes
        break
      }
      if delimiter.quotes == 1, Byte.isLineBreak(byte) { break }
      if byte == Byte.backslash, runLength(of: Byte.hash, from: 1) >= delimiter.hashes {
        if isSwift, peek(delimiter.hashes + 1) == Byte.leftParenthesis {
          closer = (.interpolationStart, delimiter.hashes + 2)
          interpolations.append(Interpolation(string: delimiter))
          break
        }
        offset += delimiter.hashes + 1
        if peek(0) == Byte.carriageReturn, peek(1) == Byte.lineFeed { advance() }
      }
      advance()
    }
    if offset > start { append(.stringText, from: start, line: first) }
    emit(closer.kind, length: closer.length)
  }

  private func closesString(_ delimiter: StringDelimiter) -> Bool {
    (delimiter.quotes == 1 || (peek(1) == Byte.quote && peek(2) == Byte.quote))
      && runLength(of: Byte.hash, from: delimiter.quotes) >= delimiter.hashes
  }
}
