import Arguments
import Basics
import Gate
import Reports

extension Command {
  static let validate: Command = Command(
    name: "validate", operands: "[PATH…]", operandCount: 0...Int.max,
    summary: "Report every mistake in scenario files, and run nothing",
    examples: ["keydrill validate scenarios"]
  ) { arguments, console in
    let files = try ScenarioFinder().files(at: arguments.scenarioPaths)
    let mistakes = files.flatMap(Gate.mistakes(in:))
    for mistake in mistakes { console.error("\(mistake)\n") }
    guard mistakes.isEmpty else { return .badInput }
    console.output("\(counted(files.count, "scenario")): no mistakes\n")
    return .pass
  }
}
