/// Where a line of generated Swift was copied from. A comment on that line carries it.
package struct CopiedLine {
  package let function: String
  package let position: SourcePosition

  package init(function: String, position: SourcePosition) {
    self.function = function
    self.position = position
  }

  package init?(in line: String) {
    guard let match = line.firstMatch(of: /\/\* (\S+) at (.+?):(\d+) \*\//) else { return nil }
    self.init(
      function: String(match.1), position: SourcePosition(file: String(match.2), line: Int(match.3))
    )
  }

  package var comment: String { "/* \(function) at \(position.file):\(position.line ?? 1) */ " }
}
