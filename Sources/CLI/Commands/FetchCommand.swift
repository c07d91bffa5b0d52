import Apps
import Arguments
import Basics
import Checking
import Reports
import SwiftHost

extension Command {
  static let fetch: Command = Command(
    name: "fetch", operands: "[PATH]", operandCount: 0...1,
    summary: "Clone the dependencies that storage code uses, as each release pins them",
    options: [
      Option("--module", value: "NAME", help: "Fetch this module or library; may be repeated"),
      Option("--all", help: "Fetch every absent dependency"),
      Option("--target", value: "NAME", help: "The target, where more than one could be meant"),
      Option("--configuration", value: "NAME", help: "The build configuration"),
      Option("--checkouts", value: "DIR", help: "Look for dependencies here too; may be repeated"),
      Option("--baseline", value: "REF", help: "A git ref, a folder or none; may be repeated"),
      Option("--releases", value: "N", help: "Fetch for each of the last N releases (default: 1)"),
      .unconfined,
    ],
    examples: ["keydrill fetch", "keydrill fetch ios --module KeychainAccess --baseline 2.0"]
  ) { arguments, console in
    let named = Set(arguments.values("--module"))
    guard named.isEmpty || !arguments.has("--all") else {
      throw InputError("--all and --module cannot be used together")
    }
    var options = HostOptions(environment: console.environment)
    options.requiresConfinement = true
    options.isUnconfined = arguments.has(Option.unconfined.name)
    var failures: [NoVerdict] = []
    var hasFetched = false
    for app in try versionsToFetch(arguments, console: console) {
      var modules: Set<String>?
      if !arguments.has("--all") {
        modules = try named.isEmpty ? app.storageImports(options: options) : named
      }
      let fetched = try app.fetch(
        modules: modules, environment: console.environment, options: options)
      for library in fetched.libraries { console.output("Fetched \(library.harmless).\n") }
      hasFetched = hasFetched || !fetched.libraries.isEmpty
      failures += fetched.failures.filter { !failures.contains($0) }
    }
    for failure in failures { console.error(failure.description.harmless + "\n") }
    guard failures.isEmpty else { return .noVerdict }
    if !hasFetched { console.output("There is nothing to fetch.\n") }
    return .pass
  }

  /// Each app, in the work tree and at its baselines.
  private static func versionsToFetch(_ arguments: ParsedArguments, console: Console) throws
    -> [CheckedApp]
  {
    let environment = console.environment
    let options = try CheckOptions(
      arguments, path: arguments.operands.first ?? ".", environment: environment)
    return try CheckedApp.all(options.choice, environment: environment).flatMap { app in
      switch try BaselineSearch(
        for: app, named: options.baselines, releases: options.releases, fetches: true,
        environment: environment)
      {
      case .found(let baselines):
        return try [app] + baselines.map { try app.version(at: $0, environment: environment) }
      case .declined: return [app]
      case .unreadable(let reason, _):
        console.error("keydrill: note: nothing is fetched for a baseline: \(reason.harmless)\n")
        return [app]
      }
    }
  }
}
