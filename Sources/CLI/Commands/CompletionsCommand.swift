import Arguments
import Basics

extension Command {
  static let completions: Command = Command(
    name: "completions", operands: "SHELL", operandCount: 1...1,
    summary: "Print completions for bash, zsh or fish",
    examples: ["source <(keydrill completions bash)"]
  ) { arguments, console in
    guard let shell = Shell(rawValue: arguments.operands[0]) else {
      throw InputError(
        "there are completions for bash, zsh and fish, not '\(arguments.operands[0])'")
    }
    console.output(shell.completions(for: Command.all))
    return .pass
  }
}
