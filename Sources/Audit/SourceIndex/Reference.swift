import SourceLexer

/// One use of a name, with what it is a member of and the arguments that it is called with.
package struct Reference: Sendable {
  package struct Argument: Sendable {
    /// Empty for none.
    package var label: String
    package var value: Code
  }

  package let file: IndexedFile
  package let token: Int
  /// Nil for a plain name, and empty for an implicit member such as `.standard`.
  package private(set) var base: Code?
  /// Nil when the name is not called.
  package private(set) var arguments: [Argument]?
  package private(set) var extent: Range<Int>

  private static let keywords: Set<String> = [
    "return", "case", "in", "try", "await", "if", "guard", "else", "where", "switch", "throw",
  ]

  package init(file: IndexedFile, token: Int) {
    self.file = file
    self.token = token
    extent = token..<token + 1
    if let bracket = file.outline.messages[token] {
      readMessage(from: bracket)
      return
    }
    if file[token - 1].text == "." {
      let start = startOfBase(endingAt: token - 1)
      base = file[start..<token - 1]
      extent = start..<token + 1
    }
    guard let open = file.source.argumentList(after: token) else { return }
    extent = extent.lowerBound..<file.source.index(skipping: open)
    arguments = file.source.elements(ofGroup: open).map { range in
      let isLabelled = range.count > 1 && file[range.lowerBound + 1].text == ":"
      return Argument(
        label: isLabelled ? file[range.lowerBound].text : "",
        value: file[range.dropFirst(isLabelled ? 2 : 0)])
    }
  }

  package var name: String { file[token].text }

  package var labels: [String] { arguments?.map(\.label) ?? [] }

  /// Whether it could call a function with these labels. Arguments with defaults may be left out.
  package func fits(labels declared: [String]) -> Bool {
    var remaining = declared[...]
    return labels.allSatisfy { label in
      remaining = remaining.drop { $0 != label }
      return remaining.popFirst() != nil
    }
  }

  package subscript(label: String) -> Code? { arguments?.first { $0.label == label }?.value }

  package subscript(position: Int) -> Code? { arguments?.dropFirst(position).first?.value }

  private mutating func readMessage(from bracket: Int) {
    let end = file.source.partner(of: bracket)
    base = file[bracket + 1..<token]
    extent = bracket..<end + 1
    let keywords = file[token..<end].topLevel.filter { index in
      let followsOperand = file[index - 1].kind != .symbol || file[index - 1].closesGroup
      let isLabel = file[index].isWord && file[index + 1].text == ":"
      return isLabel && (index == token || followsOperand)
    }
    arguments = zip(keywords, keywords.dropFirst() + [end]).map { keyword, next in
      Argument(
        label: keyword == token ? "" : file[keyword].text,
        value: file[min(keyword + 2, next)..<next])
    }
  }

  /// Walks left over a chain such as `a.b(c)?.d[e]`.
  private func startOfBase(endingAt dot: Int) -> Int {
    var start = dot
    var expectsOperand = true
    for _ in 0..<64 {
      let previous = file[start - 1]
      let touches = previous.bytes.upperBound == file[start].bytes.lowerBound
      if !expectsOperand {
        guard previous.text == "." else { break }
        (start, expectsOperand) = (start - 1, true)
      } else if previous.text == "?" || previous.text == "!", touches {
        start -= 1
      } else if previous.closesGroup, previous.text != "}", touches || file[start].text == "." {
        start = min(start - 1, file.source.partner(of: start - 1))
        if previous.kind == .stringEnd { break }
      } else if previous.isWord, !Self.keywords.contains(previous.text),
        touches || file[start].text == "."
      {
        (start, expectsOperand) = (start - 1, false)
      } else {
        break
      }
    }
    return start
  }
}
