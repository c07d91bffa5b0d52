import Arguments
import ScenarioFile

extension Command {
  static let schema: Command = Command(
    name: "schema", summary: "Print the JSON Schema of scenario files, for editors",
    examples: ["keydrill schema > scenario.schema.json"]
  ) { _, console in
    console.output(try ScenarioSchema.text())
    return .pass
  }
}
