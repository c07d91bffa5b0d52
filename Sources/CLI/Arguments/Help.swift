/// The text of `--help`, made from the definitions that the parser uses.
package enum Help {
  package static func overview(of commands: [Command]) -> String {
    """
    keydrill answers one question before an iOS release: can this update lose a user's secret?

    Usage: keydrill COMMAND [OPTIONS]

    Commands:
    \(table(commands.map { ($0.name, $0.summary) }))

    Examples:
      keydrill init
      keydrill run scenarios
      keydrill explain preserved

    Exit codes: 0 pass, 1 a check failed, 2 bad usage or input, 3 no verdict.
    See 'keydrill COMMAND --help' for a command's options, and 'keydrill --version'.

    """
  }

  package static func text(for command: Command) -> String {
    let usage = [
      "keydrill", command.name, command.options.isEmpty ? "" : "[OPTIONS]", command.operands,
    ]
    let options = command.options.map { option in
      ([option.name, option.value].compactMap { $0 }.joined(separator: " "), option.help)
    }
    let sections = [
      command.summary + ".",
      "Usage: " + usage.filter { !$0.isEmpty }.joined(separator: " "),
      options.isEmpty ? nil : "Options:\n" + table(options),
      "Examples:\n" + command.examples.map { "  " + $0 }.joined(separator: "\n"),
    ]
    return sections.compactMap { $0 }.joined(separator: "\n\n") + "\n"
  }

  /// Breaks long lines between words, for a terminal.
  package static func wrapped(_ text: String, width: Int = 88) -> String {
    text.split(separator: "\n", omittingEmptySubsequences: false).map { line in
      guard line.count > width else { return String(line) }
      var lines: [String] = []
      for word in line.split(separator: " ") {
        if let last = lines.last, last.count + word.count < width {
          lines[lines.count - 1] += " " + word
        } else {
          lines.append(String(word))
        }
      }
      return lines.joined(separator: "\n")
    }.joined(separator: "\n")
  }

  package static func table(_ rows: [(String, String)]) -> String {
    let width = rows.map(\.0.count).max() ?? 0
    return rows.map { "  \($0)\(String(repeating: " ", count: width - $0.count + 2))\($1)" }
      .joined(separator: "\n")
  }
}
