import SyntaxFacts

/// A `catch` that keeps an error from going further.
package struct CatchClause: Sendable {
  package enum Errors: Sendable { case notFound, particular, all }

  package let line: Int
  package let takes: Errors

  fileprivate init(line: Int, pattern: String) {
    self.line = line
    if pattern.lowercased().contains("notfound") {
      takes = .notFound
    } else {
      takes = pattern.contains(/\bwhere\b|\.[a-z]/.wordBoundaryKind(.simple)) ? .particular : .all
    }
  }
}

extension StagedSource {
  /// The clauses that an error thrown at `line` may end in, innermost first.
  package func swallowingCatches(around line: Int) -> [CatchClause] {
    let attempts = functions.flatMap(\.allStatements).filter { statement in
      guard statement.form == .compound, let body = statement.blocks.first,
        firstWord(of: statement) == "do"
      else { return false }
      return (lines.line(at: body.range.lowerBound)...lines.line(at: body.range.upperBound))
        .contains(line)
    }
    return attempts.sorted { $0.range.count < $1.range.count }.flatMap(swallowingCatches(of:))
  }

  private func swallowingCatches(of attempt: Statement) -> [CatchClause] {
    zip(attempt.blocks, attempt.blocks.dropFirst()).compactMap { previous, block in
      let throwsAgain = block.allStatements.contains { firstWord(of: $0) == "throw" }
      guard !throwsAgain, previous.range.upperBound <= block.range.lowerBound else { return nil }
      let gap = previous.range.upperBound..<block.range.lowerBound
      guard let keyword = bytes[gap].firstRange(of: "catch".utf8) else { return nil }
      let pattern = bytes[keyword.upperBound..<gap.upperBound].prefix { $0 != UInt8(ascii: "{") }
      return CatchClause(
        line: lines.line(at: keyword.lowerBound), pattern: String(decoding: pattern, as: UTF8.self))
    }
  }

  private func firstWord(of statement: Statement) -> Substring {
    String(decoding: bytes[statement.range].prefix(8), as: UTF8.self).prefix(while: \.isLetter)
  }
}
