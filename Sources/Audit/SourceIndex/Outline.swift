import SourceLexer

/// What one pass over a file's tokens finds.
package struct Outline: Sendable {
  /// In the order of the source.
  package internal(set) var declarations: [Declaration] = []
  package internal(set) var types: [TypeOutline] = []
  /// `typealias` names and what they stand for.
  package internal(set) var aliases: [String: String] = [:]
  /// The token that names each call, by that name. An Objective-C message has its first keyword's.
  package internal(set) var calls: [String: [Int]] = [:]
  /// For each Objective-C message: its `[` by its first keyword, and that keyword by its `]`.
  var messages: [Int: Int] = [:]

  init(_ source: LexedSource) {
    if source.language == .swift {
      var reader = SwiftOutliner(source: source, outline: self)
      self = reader.read()
    } else {
      var reader = ObjectiveCOutliner(source: source, outline: self)
      self = reader.read()
    }
    declarations.sort { $0.token < $1.token }
  }
}

extension LexedSource {
  /// The ranges between the commas of the group that opens at `index`.
  package func elements(ofGroup index: Int) -> [Range<Int>] {
    let end = partner(of: index)
    var elements: [Range<Int>] = []
    var (start, position) = (index + 1, index + 1)
    while position < end {
      if self[position].text == "," {
        elements.append(start..<position)
        start = position + 1
      }
      position = self.index(skipping: position)
    }
    return start < end ? elements + [start..<end] : elements
  }

  /// The expression that starts at `start`, without a trailing closure.
  package func expression(from start: Int) -> Range<Int> {
    var index = start
    while index < tokens.count {
      let token = tokens[index]
      if token.closesGroup || token.text == "," || token.text == ";" { break }
      if index > start {
        if token.text == "else" || (token.text == "{" && self[index - 1].text != "@") { break }
        if language == .swift, token.startsLine, !continuesLine(at: index) { break }
      }
      index = self.index(skipping: index)
    }
    return start..<max(start, index)
  }

  /// Whether the token at the start of a line carries on the expression of the line before.
  package func continuesLine(at index: Int) -> Bool {
    let (previous, token) = (self[index - 1], self[index])
    let isPostfix = self[index - 2].bytes.upperBound == previous.bytes.lowerBound
    let startsWithOperator = token.text == "." || (token.isOperator && token.text != "!")
    return startsWithOperator || (previous.isOperator && !isPostfix)
  }
}

extension Token {
  package var isOperator: Bool {
    kind == .symbol && text.utf8.first.map { "=+-*/%<>!&|^?~".utf8.contains($0) } == true
  }
}
