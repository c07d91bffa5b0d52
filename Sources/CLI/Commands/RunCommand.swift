import Archive
import Arguments
import Basics
import Gate
import Masking
import OSSupport
import Results

extension Command {
  static let run: Command = Command(
    name: "run", operands: "[PATH…]", operandCount: 0...Int.max,
    summary: "Judge the scenarios in files or folders (default: scenarios)",
    options: Option.drill + [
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
    var gate = try Gate(arguments, console: console)
    gate.device = arguments.value("--device")
    let files = try ScenarioFinder(arguments).files(at: arguments.scenarioPaths)
    if arguments.has("--save-snapshot"), files.count != 1 {
      throw InputError("--save-snapshot takes one scenario, not \(files.count)")
    }
    let archive = try Archive.openForNewRun(arguments.archiveFolder)

    let progress = ProgressLine(console: console, total: files.count)
    progress.follow(&gate)
    let judgements = files.map { file in
      progress.beginScenario()
      let judgement = gate.examine(file)
      progress.clear()
      for error in judgement.inputErrors { console.error("\(error)\n") }
      return judgement
    }
    var results = judgements.map(\.result)
    results += missingEnvironments(arguments.values("--require"), in: results)
    try console.publish(
      results, of: judgements, options: gate.drill.options, arguments: arguments, to: archive)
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
