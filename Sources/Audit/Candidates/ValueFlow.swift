import SourceIndex
import SourceLexer

/// Follows values through the code of one routine, by names alone: whatever a statement binds,
/// assigns or fills takes on all that the statement uses.
struct ValueFlow {
  private static let keywords: Set<String> = [
    "if", "guard", "let", "var", "for", "while", "switch", "return", "try", "case", "else",
  ]

  let code: Code
  private var file: IndexedFile { code.file }

  /// Whether one of `names`, or what is read at one of the tokens `reads`, can reach the statement
  /// of one of the tokens `writes`.
  func carries(names: Set<String> = [], reads: Set<Int> = [], to writes: Set<Int>) -> Bool {
    guard !writes.isEmpty else { return false }
    var carriers = names
    for statement in statements {
      let usesCarrier = statement.contains { file[$0].isWord && carriers.contains(file[$0].text) }
      let ownReads = statement.filter(reads.contains)
      guard usesCarrier || !ownReads.isEmpty else { continue }
      // A call that both reads and writes is some other routine's work.
      if statement.contains(where: { writes.contains($0) && (usesCarrier || ownReads != [$0]) }) {
        return true
      }
      carriers.formUnion(namesFilled(by: statement))
    }
    return false
  }

  /// Line by line, with the lines inside a bracket or after an operator kept together.
  private var statements: [Range<Int>] {
    var starts: [Int] = []
    var endOfBracket = -1
    for index in code.range {
      let follows =
        index <= endOfBracket || file[index - 1].text == "," || file.source.continuesLine(at: index)
      if starts.isEmpty || (file[index].startsLine && !follows) { starts.append(index) }
      if ["(", "["].contains(file[index].text) {
        endOfBracket = max(endOfBracket, file.source.partner(of: index))
      }
    }
    return zip(starts, starts.dropFirst() + [code.range.upperBound]).map { $0..<$1 }
  }

  private func namesFilled(by statement: Range<Int>) -> [String] {
    var names: [String] = []
    var isInPattern = false
    for index in statement {
      let token = file[index]
      if ["=", ":", "in"].contains(token.text) { isInPattern = false }
      if token.isWord, isInPattern || file[index - 1].text == "&" { names.append(token.text) }
      if ["let", "var", "for"].contains(token.text) { isInPattern = true }
      if token.text == "{" { isInPattern = file[index..<statement.upperBound].words.contains("in") }
    }
    // As in `query[key] = value` and `list.append(value)`.
    let subject = file[statement].words.first { $0 != "self" } ?? ""
    let isVariable = !Self.keywords.contains(subject) && subject.first?.isUppercase == false
    return isVariable ? names + [subject, "$0"] : names
  }
}
