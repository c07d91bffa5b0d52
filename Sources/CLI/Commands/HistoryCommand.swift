import Archive
import Arguments
import Basics
import Reports

extension Command {
  static let history: Command = Command(
    name: "history", operands: "[FROM [TO]]", operandCount: 0...2,
    summary: "List past runs, and what is new and fixed between two of them",
    options: [
      .artifacts,
      Option(
        "--format", value: "FORMAT", choices: ["text", "json"], help: "text (default) or json"),
      Option("--limit", value: "N", help: "List the newest N runs (default: 20)"),
      Option("--prune", value: "N", help: "Delete all but the newest N runs"),
    ],
    examples: ["keydrill history", "keydrill history 3 7", "keydrill history --prune 50"]
  ) { arguments, console in
    let archive = try Archive.open(arguments.value("--artifacts") ?? Archive.defaultFolder)
    let isJSON = arguments.value("--format") == "json"
    let limit = try arguments.integer("--limit", in: 1...Int.max) ?? 20
    if let count = try arguments.integer("--prune", in: 0...Int.max) {
      guard arguments.operands.isEmpty else { throw InputError("--prune takes no runs to compare") }
      let (removed, kept) = (try archive.prune(keeping: count), try archive.runs().count)
      console.output(
        isJSON
          ? JSONReport.text(of: ["removed": removed, "kept": kept])
          : "Removed \(counted(removed, "run")) and kept \(kept).\n")
      return .pass
    }
    let history = try archive.history(comparing: arguments.operands, limit: limit)
    let empty = "No runs are archived in '\(archive.folder.harmless)'.\n"
    let text = history.runs.isEmpty ? empty : history.text
    console.output(isJSON ? JSONReport.text(of: history) : text)
    return .pass
  }
}
