import Basics

/// Why some bytes are not in the format expected. The cause never quotes them: they may be secret.
package struct Malformed: Error, Hashable, Sendable {
  package var cause: String
  package var line: Int?
  package var help: String?

  package init(_ cause: String, line: Int? = nil, help: String? = nil) {
    self.cause = cause
    self.line = line
    self.help = help
  }

  /// Runs a reader, and blames `file` for what it throws.
  package static func blaming<Value>(
    _ file: String, _ read: () throws -> Value
  ) throws(InputError) -> Value {
    do {
      return try read()
    } catch let error as InputError {
      throw error
    } catch {
      let problem = error as? Malformed ?? Malformed("cannot be read")
      let position = SourcePosition(file: file, line: problem.line)
      throw InputError(problem.cause, at: position, help: problem.help)
    }
  }
}
