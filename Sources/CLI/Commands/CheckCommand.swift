import Archive
import Arguments
import Basics
import Drill
import Gate
import Masking
import OSSupport
import Results
import Scenarios
import Survey
import SwiftHost

extension Option {
  /// Those that say which code `check` and `init` look at.
  static let survey: [Option] = [
    Option("--target", value: "NAME", help: "The target, where more than one could be meant"),
    Option("--launch", value: "CODE", help: "Run this Swift, and search for no migration"),
    Option("--configuration", value: "NAME", help: "The build configuration (default: Release)"),
    Option("--checkouts", value: "DIR", help: "Look for dependencies here too; may be repeated"),
    Option(
      "--skip", value: "NAME",
      help: "Pass over the calls of this function, type or module; may be repeated"),
    Option(
      "--start", value: "HOW", choices: Start.allCases.map(\.rawValue),
      help: "background if migrations can run before the first unlock, foreground if not"),
  ]
}

extension SurveyedTarget.Choice {
  init(_ arguments: ParsedArguments, path: String) {
    self.init()
    self.path = path
    target = arguments.value("--target")
    configuration = arguments.value("--configuration")
    checkouts = arguments.values("--checkouts")
    skip = arguments.values("--skip")
    start = arguments.value("--start").flatMap(Start.init)
  }
}

extension Command {
  static let check: Command = Command(
    name: "check", operands: "[PATH]", operandCount: 0...1,
    summary: "Find a project's migrations and judge them, with no scenario",
    options: Option.survey + Option.drill,
    examples: [
      "keydrill check", "keydrill check ios/Shop.xcworkspace --target Shop --format sarif",
      "keydrill check --launch 'Session.shared.restore()'",
    ]
  ) { arguments, console in
    var gate = try Gate(arguments, console: console)
    let finder = try ScenarioFinder(arguments)
    let choice = SurveyedTarget.Choice(arguments, path: arguments.operands.first ?? ".")
    let target = try SurveyedTarget(choice, environment: console.environment)
    let folder = arguments.archiveFolder
    let archive = try Archive.openForNewRun(folder)

    let survey = try ProjectSurvey(
      target, launch: arguments.value("--launch"), drill: gate.drill, console: console)
    let written = try survey.writeScenarios(to: Paths.join(folder, "check"))
    let files = written.isEmpty ? [] : try finder.files(at: written)
    let snapshot = try arguments.snapshotPath(forScenarios: files.count)
    let progress = ProgressLine(console: console, total: files.count)
    progress.follow(&gate)
    let judgements = try zip(survey.migrations, written).filter { files.contains($1) }.map {
      progress.beginScenario()
      return try survey.judge($0, at: $1, with: gate)
    }
    progress.clear()
    let entitlements = EntitlementsChange(of: target, environment: console.environment)
    var results =
      judgements.map(\.result) + [try entitlements?.result(with: gate.drill)].compactMap(\.self)
    var repetitions = Repetitions()
    for index in results.indices { repetitions.fold(in: &results[index]) }
    survey.addGaps(to: &results)
    results += arguments.missingEnvironments(in: results)

    let remarks =
      (survey.migrations.isEmpty ? [] : [ProjectSurvey.caveat])
      + [entitlements?.summary].compactMap(\.self)
    if arguments.reportFormat == .text, !remarks.isEmpty {
      console.output((survey.table + remarks.map(\.harmless) + [""]).map { $0 + "\n" }.joined())
    } else if !results.isEmpty {
      results[0].notes += remarks.map { Problem(Mask(secrets: []).hide($0)) }
    }
    try console.publish(
      results, of: judgements, options: gate.drill.options, arguments: arguments, to: archive,
      showsPlaces: arguments.reportFormat != .text)
    if let snapshot, results[0].verdict != .error {
      try gate.saveSnapshot(ofFirstBuildIn: files[0], to: snapshot)
    }
    return ExitCode(results)
  }
}

extension ProjectSurvey {
  /// Shows its progress on the console.
  init(
    _ target: SurveyedTarget, launch: String?, drill: Drill = Drill(),
    console: Console
  ) throws {
    let progress = ProgressLine(console: console, total: 0)
    defer { progress.clear() }
    var options = HostOptions(timeout: drill.options.timeout, environment: console.environment)
    options.progress = progress.activityWriter
    try self.init(target, launch: launch, options: options, stopRequest: drill.stopRequest)
  }
}
