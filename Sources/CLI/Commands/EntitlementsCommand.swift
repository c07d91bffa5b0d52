import Arguments
import Basics
import Entitlements
import Reports

extension Command {
  static let entitlements: Command = Command(
    name: "entitlements", operands: "OLD NEW", operandCount: 2...2,
    summary: "Show the keychain access groups that a new build loses or gains",
    options: [
      Option("--team", value: "PREFIX", help: "The team prefix, for a file that states none"),
      Option("--app", value: "BUNDLE_ID", help: "The bundle id, for a file that states none"),
      Option("--old-team", value: "PREFIX", help: "The old build's team prefix, if it differs"),
      Option("--old-app", value: "BUNDLE_ID", help: "The old build's bundle id, if it differs"),
      Option("-D", value: "NAME=VALUE", help: "A build variable; may be repeated"),
      Option("--format", value: "FORMAT", choices: ["text", "json"], help: "Default text"),
    ],
    examples: [
      "keydrill entitlements Shop-1.4.ipa Shop-2.0.xcarchive",
      "keydrill entitlements old.entitlements new.entitlements --team ABCDE12345 --app com.example.shop",
    ]
  ) { arguments, console in
    let (team, app) = (arguments.value("--team"), arguments.value("--app"))
    let comparison = try EntitlementsComparison(
      old: .init(
        arguments.operands[0], team: arguments.value("--old-team") ?? team,
        app: arguments.value("--old-app") ?? app),
      new: .init(arguments.operands[1], team: team, app: app),
      variables: buildVariables(arguments.values("-D")))
    console.output(
      arguments.value("--format") == "json"
        ? JSONReport.text(of: comparison) : comparison.lines.map { $0.harmless + "\n" }.joined())
    return comparison.losesGroup ? .failed : .pass
  }

  private static func buildVariables(_ definitions: [String]) throws(InputError) -> [String: String]
  {
    var variables: [String: String] = [:]
    for definition in definitions {
      guard let equals = definition.firstIndex(of: "="), equals != definition.startIndex else {
        throw InputError(
          "-D takes NAME=VALUE, not '\(definition.harmless)'",
          help: "for an empty value, write -D NAME=")
      }
      variables[String(definition[..<equals])] = String(definition[equals...].dropFirst())
    }
    return variables
  }
}
