/// A mistake in a file or an argument that the user gave: exit 2.
package struct InputError: Error, Hashable, Sendable, CustomStringConvertible {
  package var message: String
  package var position: SourcePosition?
  /// The offending line, which whoever read the file has already cleared of secrets.
  package var quotedLine: String?
  package var help: String?

  package init(
    _ message: String, at position: SourcePosition? = nil, quotedLine: String? = nil,
    help: String? = nil
  ) {
    self.message = message
    self.position = position
    self.quotedLine = quotedLine
    self.help = help
  }

  package var description: String {
    var lines = ["\(position?.description ?? "keydrill"): error: \(message)"]
    if let quotedLine {
      lines.append("  " + quotedLine)
      if let column = position?.column, column >= 1, column <= quotedLine.count + 1 {
        lines.append("  " + String(repeating: " ", count: column - 1) + "^")
      }
    }
    if let help { lines.append("  help: " + help) }
    return lines.joined(separator: "\n")
  }
}

/// Every mistake that one pass over some input found.
package struct InputErrors: Error, Sendable, CustomStringConvertible {
  package var errors: [InputError]

  package init(_ errors: [InputError]) {
    self.errors = errors
  }

  package var description: String { errors.map(\.description).joined(separator: "\n") }
}
