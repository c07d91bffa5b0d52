import Arguments
import Basics
import Entitlements
import Projects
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
      Option(
        "--format", value: "FORMAT", choices: ["text", "json"], help: "text (default) or json"),
    ],
    examples: [
      "keydrill entitlements Shop-1.4.ipa Shop-2.0.xcarchive",
      "keydrill entitlements old.entitlements new.entitlements --team ABCDE12345 --app com.example.shop",
    ]
  ) { arguments, console in
    let variables = try buildVariables(arguments.values("-D"))
    let (team, app) = (arguments.value("--team"), arguments.value("--app"))
    var old = EntitlementsComparison.Input(
      arguments.operands[0], team: arguments.value("--old-team") ?? team,
      app: arguments.value("--old-app") ?? app)
    var new = EntitlementsComparison.Input(arguments.operands[1], team: team, app: app)
    let targets = SigningTarget.targets(old: old.path, new: new.path)
    let origins = [
      old.complete(from: targets.old, variables), new.complete(from: targets.new, variables),
    ]
    var comparison = try EntitlementsComparison(old: old, new: new, variables: variables)
    comparison.notes += Set(origins.compactMap(\.self)).sorted()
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

extension EntitlementsComparison.Input {
  /// Takes from a target what the user did not give, and says so.
  fileprivate mutating func complete(from target: XcodeTarget?, _ variables: [String: String])
    -> String?
  {
    guard path.hasSuffix(".entitlements"), let target else { return nil }
    self.variables = target.definedVariables(inFile: path)
    guard !namesApp(given: variables), let bundleID = target.bundleID else { return nil }
    app = bundleID
    if !namesTeam(given: variables) { team = target.team }
    return "the bundle id \(bundleID) is that of the target \(target.name); --app gives another"
  }
}
