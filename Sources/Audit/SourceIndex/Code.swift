import SourceLexer

/// A run of tokens in a file, usually one expression.
package struct Code: Sendable {
  package var file: IndexedFile
  package var range: Range<Int>

  package var isEmpty: Bool { range.isEmpty }
  package var first: Token { file[isEmpty ? -1 : range.lowerBound] }
  package var last: Token { file[isEmpty ? -1 : range.upperBound - 1] }
  package var words: [String] { range.map { file[$0] }.filter(\.isWord).map(\.text) }

  /// The tokens as written, without the space and comments between them.
  package var spelling: String { range.map { file.source.spelling(of: file[$0]) }.joined() }

  /// The indices of the tokens that are not inside a bracket or string.
  package var topLevel: [Int] {
    guard !isEmpty else { return [] }
    return Array(
      sequence(first: range.lowerBound) { index in
        let next = file.source.index(skipping: index)
        return next < range.upperBound ? next : nil
      })
  }

  /// Whether the code is exactly one bracketed group or string.
  package var isOneGroup: Bool {
    range.count > 1 && file.source.partner(of: range.lowerBound) == range.upperBound - 1
  }

  /// The parts between the top-level occurrences of a symbol or word.
  package func split(at separator: String) -> [Code] {
    let cuts = topLevel.filter { file[$0].text == separator }
    return zip([range.lowerBound - 1] + cuts, cuts + [range.upperBound]).map { file[$0 + 1..<$1] }
  }

  /// The expression without what leaves its value alone: `try`, casts, unwrapping and parentheses.
  package var bare: Code {
    var code = self
    for _ in 0..<16 {
      guard let inner = code.unwrappedOnce else { break }
      code = inner
    }
    return code
  }

  private var unwrappedOnce: Code? {
    guard range.count > 1 else { return nil }
    if ["try", "await", "?", "return"].contains(first.text) { return file[range.dropFirst()] }
    if ["!", "?", ";"].contains(last.text) { return file[range.dropLast()] }
    if file.isSwift, let cast = topLevel.first(where: { file[$0].text == "as" }) {
      return file[range.lowerBound..<cast]
    }
    guard first.text == "(" else { return nil }
    if isOneGroup { return file[range.dropFirst().dropLast()] }
    let rest = file.source.index(skipping: range.lowerBound)
    let isCast =
      !file.isSwift && rest < range.upperBound && !file[rest].isOperator && file[rest].text != "."
    return isCast ? file[rest..<range.upperBound] : nil
  }

  /// The entries of a dictionary literal, in Swift or Objective-C; nil for any other expression.
  package var dictionaryEntries: [(key: Code, value: Code)]? {
    let literal = first.text == "@" ? file[range.dropFirst()] : self
    guard literal.isOneGroup, literal.first.text == (file.isSwift ? "[" : "{") else { return nil }
    return file.source.elements(ofGroup: literal.range.lowerBound).compactMap { element in
      guard let colon = file[element].topLevel.first(where: { file[$0].text == ":" }),
        colon > element.lowerBound
      else { return nil }
      return (file[element.lowerBound..<colon], file[colon + 1..<element.upperBound])
    }
  }

  /// The name that the expression ends in, as in `base.name`, `name(…)` or `[base name:…]`.
  package var reference: Reference? {
    guard !isEmpty else { return nil }
    let end = range.upperBound - 1
    var name = end
    if last.text == "]" {
      guard let keyword = file.outline.messages[end] else { return nil }
      name = keyword
    } else if last.text == ")" {
      let open = file.source.partner(of: end)
      let candidates = stride(from: open - 1, through: max(range.lowerBound, open - 16), by: -1)
      guard
        let callee = candidates.first(where: {
          file[$0].isWord && file.source.argumentList(after: $0) == open
        })
      else { return nil }
      name = callee
    }
    guard file[name].isWord else { return nil }
    let reference = Reference(file: file, token: name)
    return reference.extent == range ? reference : nil
  }
}
