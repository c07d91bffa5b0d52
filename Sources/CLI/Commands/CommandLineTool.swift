import Arguments
import Basics
import Masking

/// Finds the command that the arguments name, runs it, and turns its errors into exit codes.
package enum CommandLineTool {
  package static func run(_ words: [String], console: Console) -> ExitCode {
    do {
      return try dispatch(words, console: console)
    } catch {
      let isBadInput = error is InputError || error is InputErrors
      let text = isBadInput || error is NoVerdict ? "\(error)\n" : "keydrill: error: \(error)\n"
      console.error(Mask(secrets: []).hide(text).text)
      return isBadInput ? .badInput : .noVerdict
    }
  }

  private static func dispatch(_ words: [String], console: Console) throws -> ExitCode {
    let rest = Array(words.dropFirst())
    switch words.first {
    case nil:
      console.error(Help.overview(of: Command.all))
      return .badInput
    case "--version":
      console.output("keydrill \(keydrillVersion)\n")
    case "--help", "-h", "help":
      console.output(
        try rest.first.map { Help.text(for: try command(named: $0)) }
          ?? Help.overview(of: Command.all))
    case let name?:
      let command = try command(named: name)
      guard rest.prefix(while: { $0 != "--" }).contains(where: ["--help", "-h"].contains) else {
        let arguments = try ParsedArguments(rest, for: command)
        guard arguments.has(Option.container.name) else {
          return try command.action(arguments, console)
        }
        return try command.runInContainer(arguments, console: console)
      }
      console.output(Help.text(for: command))
    }
    return .pass
  }

  private static func command(named name: String) throws(InputError) -> Command {
    if let command = Command.all.first(where: { $0.name == name }) { return command }
    let nearest = Spelling.nearest(to: name, in: Command.all.map(\.name))
    throw InputError(
      "there is no command '\(name)'",
      help: nearest.map { "did you mean '\($0)'?" } ?? "see 'keydrill --help'")
  }
}
