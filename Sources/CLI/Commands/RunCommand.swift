import Archive
import Arguments
import Gate
import Results

extension Command {
  static let run: Command = Command(
    name: "run", operands: "[PATH…]", operandCount: 0...Int.max,
    summary: "Judge the scenarios in files or folders (default: scenarios)",
    options: Option.drill,
    examples: [
      "keydrill run", "keydrill run scenarios/login.yaml --depth all",
      "keydrill run --format junit --skip-tag simulator > keydrill.xml",
    ]
  ) { arguments, console in
    var gate = try Gate(arguments, console: console)
    let files = try ScenarioFinder(arguments).files(at: arguments.scenarioPaths)
    let snapshot = try arguments.snapshotPath(forScenarios: files.count)
    let archive = try Archive.openForNewRun(arguments.archiveFolder)

    let progress = ProgressLine(console: console, showsCauses: true)
    progress.follow(&gate)
    let judgements = files.map { file in
      progress.beginScenario(of: files.count)
      let judgement = gate.examine(file)
      progress.clear()
      for error in judgement.inputErrors { console.error("\(error)\n") }
      return judgement
    }
    var results = judgements.map(\.result)
    results += arguments.missingEnvironments(in: results)
    let options = gate.drill.options
    try console.publish(
      RunReport(seed: options.seed, strict: options.strict, scenarios: results),
      files: judgements.reduce(into: [:]) { $0.merge($1.files) { $1 } }, options: options,
      arguments: arguments, to: archive)
    if let snapshot, results[0].verdict != .error {
      try gate.saveSnapshot(ofFirstBuildIn: files[0], to: snapshot)
    }
    return ExitCode(results)
  }
}
