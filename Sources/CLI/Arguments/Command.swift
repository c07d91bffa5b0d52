/// A subcommand. The parser, `--help` and the shell completions all read this one definition.
package struct Command: Sendable {
  package var name: String
  /// The operands as usage shows them, such as `OLD NEW`.
  package var operands: String
  package var operandCount: ClosedRange<Int>
  package var summary: String
  package var options: [Option]
  package var examples: [String]
  /// Throws `InputError` or `InputErrors` for exit 2, and `NoVerdict` for exit 3.
  package var action: @Sendable (ParsedArguments, Console) throws -> ExitCode

  package init(
    name: String, operands: String = "", operandCount: ClosedRange<Int> = 0...0, summary: String,
    options: [Option] = [], examples: [String],
    run: @escaping @Sendable (ParsedArguments, Console) throws -> ExitCode
  ) {
    self.name = name
    self.operands = operands
    self.operandCount = operandCount
    self.summary = summary
    self.options = options
    self.examples = examples
    self.action = run
  }
}

package struct Option: Sendable {
  /// As typed: `--depth` or `-D`.
  package var name: String
  /// The value as usage shows it, or nil for a switch.
  package var value: String?
  /// The only values allowed, if there is such a list.
  package var choices: [String]
  package var help: String

  package init(_ name: String, value: String? = nil, choices: [String] = [], help: String) {
    self.name = name
    self.value = value
    self.choices = choices
    self.help = help
  }
}

package enum ExitCode: Int32, Sendable {
  case pass = 0
  case failed = 1
  case badInput = 2
  case noVerdict = 3
}
