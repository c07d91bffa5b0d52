import Archive
import Arguments
import Basics
import Gate
import Reports
import Results

extension Command {
  static let replay: Command = Command(
    name: "replay", operands: "CASE", operandCount: 1...1,
    summary: "Run one archived finding again and print its calls",
    options: [.artifacts, .container, .unconfined],
    examples: ["keydrill replay 9f2c41d7"]
  ) { arguments, console in
    let artifacts = arguments.value("--artifacts")
    let archive = try Archive.open(artifacts ?? Archive.defaultFolder)
    let id = arguments.operands[0].harmless
    guard let archived = try archive.findCase(id) else {
      throw InputError(
        "no run in '\(archive.folder.harmless)' has the case '\(id)'",
        help: "give the --artifacts folder of the run that printed it; see 'keydrill history'")
    }
    guard archived.scenario.environment != .device else {
      throw NoVerdict("this case ran on a device; repeat it with 'keydrill run --device ID'")
    }
    let replay = Replay(
      archived, environment: console.environment,
      isUnconfined: arguments.has(Option.unconfined.name))
    for error in replay.judgement.inputErrors { console.error("\(error)\n") }
    for change in replay.changes {
      console.output("note: \(change.harmless) since run \(archived.run.id)\n")
    }
    if let finding = replay.finding {
      console.output(TextReport.finding(finding, colour: console.usesColour, artifacts: artifacts))
      console.output("\ncase \(id) still fails\n")
      return .failed
    }
    let result = replay.judgement.result
    if let doubt = result.reasonForDoubt(about: archived.finding, from: archived.scenario) {
      let report = RunReport(seed: archived.options.seed, strict: false, scenarios: [result])
      console.output(ReportFormat.text.render(report, colour: console.usesColour))
      console.output("case \(id) cannot be judged: \(doubt.harmless)\n")
      return replay.judgement.inputErrors.isEmpty ? .noVerdict : .badInput
    }
    console.output(
      "case \(id) is fixed: the same faults no longer fail \(archived.finding.check.rawValue). "
        + "Run 'check' or 'run' again to try all the others.\n")
    return .pass
  }
}
