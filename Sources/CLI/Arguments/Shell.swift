/// A shell for which completions are generated from the definitions that the parser uses.
package enum Shell: String, CaseIterable, Sendable {
  case bash
  case zsh
  case fish

  package func completions(for commands: [Command]) -> String {
    switch self {
    case .bash: Self.bash(commands)
    case .zsh: Self.zsh(commands)
    case .fish: Self.fish(commands)
    }
  }

  private static func bash(_ commands: [Command]) -> String {
    let choices = commands.flatMap { command in
      command.options.filter { !$0.choices.isEmpty }.map {
        "    \(quoted("\(command.name) \($0.name)"))) words=\(quoted($0.choices.joined(separator: " "))) ;;"
      }
    }
    let options = commands.map { command in
      let names = (command.options.map(\.name) + ["--help"]).joined(separator: " ")
      return "    \(quoted(command.name + " "))*) [[ $word == -* ]] && words=\(quoted(names)) ;;"
    }
    return """
      _keydrill() {
        local word=${COMP_WORDS[COMP_CWORD]} words=
        case "${COMP_WORDS[1]} ${COMP_WORDS[COMP_CWORD - 1]}" in
      \((choices + options).joined(separator: "\n"))
        esac
        ((COMP_CWORD == 1)) && words=\(quoted(commands.map(\.name).joined(separator: " ")))
        COMPREPLY=($(compgen -W "$words" -- "$word"))
      }
      complete -o default -F _keydrill keydrill

      """
  }

  private static func zsh(_ commands: [Command]) -> String {
    let cases = commands.map { command in
      let options = command.options.map { option in
        let action =
          option.choices.isEmpty ? "_files" : "(\(option.choices.joined(separator: " ")))"
        let help = option.help.filter { !"[]".contains($0) }
        return quoted("*\(option.name)[\(help)]" + (option.value == nil ? "" : ":value:\(action)"))
      }
      let arguments = (options + ["'*:file:_files'"]).joined(separator: " \\\n    ")
      return "  \(command.name)) _arguments \\\n    \(arguments) ;;"
    }
    return """
      #compdef keydrill
      if ((CURRENT == 2)); then
        local -a subcommands=(
      \(commands.map { "    " + quoted("\($0.name):\($0.summary)") }.joined(separator: "\n"))
        )
        _describe command subcommands
        return
      fi
      shift words
      ((CURRENT--))
      case $words[1] in
      \(cases.joined(separator: "\n"))
      esac

      """
  }

  private static func fish(_ commands: [Command]) -> String {
    let lines = commands.flatMap { command in
      [
        "complete -c keydrill -f -n __fish_use_subcommand -a \(command.name) -d \(quoted(command.summary))"
      ]
        + command.options.map { option in
          let flag = (option.name.hasPrefix("--") ? "-l " : "-s ") + option.name.drop { $0 == "-" }
          let choices = " -x -a \(quoted(option.choices.joined(separator: " ")))"
          let argument = option.choices.isEmpty ? " -r" : choices
          let value = option.value == nil ? "" : argument
          return "complete -c keydrill -n '__fish_seen_subcommand_from \(command.name)' "
            + "\(flag)\(value) -d \(quoted(option.help))"
        }
    }
    return lines.joined(separator: "\n") + "\n"
  }

  private static func quoted(_ text: String) -> String {
    "'" + text.replacing("'", with: "'\\''") + "'"
  }
}
