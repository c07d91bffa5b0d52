import Basics
import CYAML

/// Turns the state of a failed libyaml parser into an error that a person can act on.
struct SyntaxProblem {
  private let problem: String
  private let context: String?
  private let contextLine: Int
  private let line: [Unicode.Scalar]
  private let column: Int
  private let position: SourcePosition

  init(_ parser: yaml_parser_t, text: String, file: String) {
    problem = parser.problem.map { String(cString: $0) } ?? "cannot be read"
    context = parser.context.map { String(cString: $0) }
    contextLine = parser.context_mark.line + 1
    let lines = YAMLDocument.lines(of: text)
    var (row, column) = (parser.problem_mark.line, parser.problem_mark.column)
    if parser.error == YAML_READER_ERROR {
      // The reader knows only a byte offset.
      let before = String(decoding: text.utf8.prefix(parser.problem_offset), as: UTF8.self)
      let linesBefore = YAMLDocument.lines(of: before)
      (row, column) = (linesBefore.count - 1, linesBefore.last?.count ?? 0)
    } else if context != nil,
      problem.contains("end of stream") || problem.contains("expected ':'")
        || row >= lines.count - 1 && lines.last?.isEmpty == true
    {
      // The mistake is where the unfinished thing began.
      (row, column) = (parser.context_mark.line, parser.context_mark.column)
    }
    row = min(row, lines.count - 1)
    line = lines[row]
    self.column = column
    position = SourcePosition(file: file, line: row + 1, column: column + 1)
  }

  var error: InputError {
    if column < line.count, line[column] == "\t" || problem.contains("tab") {
      return InputError(
        "a tab is used for indentation", at: position,
        help: "YAML indents with spaces; replace the tab")
    }
    let origin = contextLine == position.line ? "" : " that starts on line \(contextLine)"
    let message = "not valid YAML: \(problem)" + (context.map { " (\($0)\(origin))" } ?? "")
    return InputError(message, at: position, help: help)
  }

  private var help: String? {
    if line.contains("\u{FEFF}") { return "remove the invisible byte order mark from this line" }
    if line.contains("\u{A0}") { return "replace the no-break space in this line by a plain one" }
    if line.starts(with: "```".unicodeScalars) { return "remove the Markdown fence" }
    if problem.contains("control characters") { return "remove it, or escape it in double quotes" }
    if problem.contains("escape") { return "use single quotes, in which a backslash is itself" }
    if context?.contains("quoted scalar") == true { return "close the quote" }
    if context?.contains("flow") == true {
      return "close each { and [, put commas between entries, and quote text that holds , { or ["
    }
    if problem.contains("mapping values") {
      return "check the indentation, and quote text that holds ': ' or write it under '|'"
    }
    if context?.contains("block") == true { return "check the indentation and the quotes" }
    return "quote text that starts with punctuation, and put ': ' after each key"
  }
}
