import Archive
import Arguments
import Basics
import Foundation
import Gate
import Masking
import OSSupport
import Reports
import Results

extension Command {
  static let run: Command = Command(
    name: "run", operands: "[PATH…]", operandCount: 0...Int.max,
    summary: "Judge the scenarios in files or folders (default: scenarios)",
    options: [
      .reportFormat,
      .artifacts,
      .container,
      Option("--depth", value: "N|all", help: "The most faults in one story (default: 2)"),
      Option("--seed", value: "N", help: "Draws the secret values and all randomness (default: 0)"),
      Option("--jobs", value: "N", help: "Swift launches at once (default: one for each core)"),
      Option(
        "--max-launches", value: "N",
        help: "Give up on a scenario after N launches (default: \(RunOptions().maxLaunches))"),
      Option("--timeout", value: "SECONDS", help: "How long one launch may take (default: 10)"),
      Option("--strict", help: "Fail on warnings too"),
      Option("--tag", value: "TAG", help: "Run only scenarios with this tag; may be repeated"),
      Option(
        "--skip-tag", value: "TAG", help: "Leave out scenarios with this tag; may be repeated"),
      Option("--shard", value: "I/N", help: "Run the Ith of N equal shares of the scenarios"),
      Option(
        "--save-snapshot", value: "FILE",
        help: "Also write the state that the one scenario's first build leaves"),
      Option("--device", value: "ID", help: "Run simulator builds on this device instead"),
      Option(
        "--require", value: "WHERE", choices: Environment.allCases.map(\.rawValue),
        help: "Do not pass unless a scenario ran on the model, a simulator or a device"),
    ],
    examples: [
      "keydrill run", "keydrill run scenarios/login.yaml --depth all",
      "keydrill run --format junit --skip-tag simulator > keydrill.xml",
    ]
  ) { arguments, console in
    let options = try RunOptions(arguments)
    var gate = Gate(options: options, environment: console.environment)
    gate.drill.jobs =
      try arguments.integer("--jobs", in: 1...256) ?? ProcessInfo.processInfo.activeProcessorCount
    gate.device = arguments.value("--device")
    let files = try ScenarioFinder(arguments).files(at: arguments.scenarioPaths)
    if arguments.has("--save-snapshot"), files.count != 1 {
      throw InputError("--save-snapshot takes one scenario, not \(files.count)")
    }
    let artifacts = arguments.value("--artifacts")
    let archive = try Archive.openForNewRun(artifacts ?? Archive.defaultFolder)

    let progress = ProgressLine(console: console, total: files.count)
    gate.progress = progress.activityWriter
    gate.drill.progress = progress.show(launches:)
    let judgements = files.map { file in
      progress.beginScenario()
      let judgement = gate.examine(file)
      progress.clear()
      for error in judgement.inputErrors { console.error("\(error)\n") }
      return judgement
    }
    var results = judgements.map(\.result)
    results += missingEnvironments(arguments.values("--require"), in: results)
    let report = RunReport(seed: options.seed, strict: options.strict, scenarios: results)

    let format = arguments.reportFormat
    console.output(format.render(report, colour: console.usesColour, artifacts: artifacts))
    if format == .github {
      try console.appendToJobSummary(JobSummary.render(report, artifacts: artifacts))
    }
    do {
      let extras = judgements.reduce(into: [:]) { $0.merge($1.files) { $1 } }
      _ = try archive.record(report, options: options, files: extras)
    } catch  where ExitCode(results) != .pass {
      // The verdict says more than the lack of a record does.
      console.error("\(error)\n")
    }
    if let path = arguments.value("--save-snapshot"), results[0].verdict != .error {
      try gate.saveSnapshot(ofFirstBuildIn: files[0], to: path)
    }
    return ExitCode(results)
  }

  private static func missingEnvironments(_ required: [String], in results: [ScenarioResult])
    -> [ScenarioResult]
  {
    Environment.allCases.filter { environment in
      required.contains(environment.rawValue) && !results.contains { $0.environment == environment }
    }.map { environment in
      let mask = Mask(secrets: [])
      var result = ScenarioResult(
        name: mask.hide("--require \(environment.rawValue)"), file: results.first?.file ?? ".",
        verdict: .incomplete
      )
      result.environment = environment
      result.problems = [Problem(mask.hide("no scenario ran on the \(environment.rawValue)"))]
      return result
    }
  }
}
