import Arguments
import Basics
import ScenarioFile

extension Command {
  static let schema: Command = Command(
    name: "schema", operands: "[scenario|settings]", operandCount: 0...1,
    summary: "Print the JSON Schema of scenario files or of .keydrill.yml, for editors",
    examples: [
      "keydrill schema > scenario.schema.json", "keydrill schema settings > settings.schema.json",
    ]
  ) { arguments, console in
    let name = arguments.operands.first ?? FileSchema.scenario.rawValue
    guard let schema = FileSchema(rawValue: name) else {
      let known = FileSchema.allCases.map(\.rawValue).joined(separator: ", ")
      throw InputError("there is no schema '\(name)'", help: "use one of: " + known)
    }
    console.output(try schema.text())
    return .pass
  }
}
