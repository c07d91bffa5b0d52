import Arguments
import Basics
import Checking
import Scenarios

extension Option {
  /// Those that say which code `check`, `init` and `fix` look at, and what they compare it with.
  static let project: [Option] = [
    Option(
      "--baseline", value: "REF",
      help: "Update from this git ref or folder, or 'none'; may be repeated"),
    Option("--releases", value: "N", help: "Update from each of the last N releases (default: 1)"),
    Option("--target", value: "NAME", help: "The target, where more than one could be meant"),
    Option(
      "--configuration", value: "NAME",
      help: "The build configuration (default: the one that is archived)"),
    Option("--checkouts", value: "DIR", help: "Look for dependencies here too; may be repeated"),
    Option("--fetch", help: "Clone the absent dependencies that storage code uses"),
    Option("--launch", value: "CODE", help: "Run this Swift in place of the app's launch"),
    Option(
      "--skip", value: "NAME",
      help: "Pass over the calls of this function, type or module; may be repeated"),
    Option(
      "--start", value: "HOW", choices: Start.allCases.map(\.rawValue),
      help: "background if migrations can run before the first unlock, foreground if not"),
  ]

  static let since: Option = Option(
    "--since", value: "REF", help: "Fail only on what is new since this base of a pull request")
}

extension CheckOptions {
  /// What the command line says, and for the rest what the project's settings do.
  init(_ arguments: ParsedArguments, path: String, environment: [String: String]) throws {
    self.init()
    choice.path = path
    choice.target = arguments.value("--target")
    choice.configuration = arguments.value("--configuration")
    choice.checkouts = arguments.values("--checkouts")
    choice.skip = arguments.values("--skip")
    baselines = arguments.values("--baseline")
    releases = try arguments.integer("--releases", in: 1...1000) ?? releases
    since = arguments.value(Option.since.name)
    launch = arguments.value("--launch")
    start = arguments.value("--start").flatMap(Start.init)
    fetches = arguments.has("--fetch")
    let namesReleases = arguments.has("--baseline") || arguments.has("--releases")
    try adoptSettings(keepingBaselines: namesReleases, environment: environment)
  }
}
