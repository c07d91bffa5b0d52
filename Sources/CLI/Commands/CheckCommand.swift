import Apps
import Archive
import Arguments
import Basics
import Checking
import Fixing
import Gate
import Reports
import Results

extension Option {
  fileprivate static let verbose: Option = Option(
    "--verbose", help: "List each call that was tried, and what came of it")
}

extension Command {
  static let check: Command = Command(
    name: "check", operands: "[PATH]", operandCount: 0...1,
    summary: "Check that this code can read all that the last release saved",
    options: Option.project + [.since, .verbose] + Option.drill,
    examples: [
      "keydrill check", "keydrill check ios/Shop.xcworkspace --target Shop --format sarif",
      "keydrill check --releases 3", "keydrill check --since origin/main --fetch",
    ]
  ) { arguments, console in
    var gate = try Gate(arguments, console: console)
    var options = try CheckOptions(
      arguments, path: arguments.operands.first ?? ".", environment: console.environment)
    if arguments.has(Option.verbose.name) {
      options.explain = { console.error($0.harmlessLines.map { $0 + "\n" }.joined()) }
    }
    let finder = try ScenarioFinder(arguments)
    let apps = try CheckedApp.all(options.choice, environment: console.environment)
    let archive = try Archive.openForNewRun(arguments.archiveFolder)

    let progress = ProgressLine(console: console)
    progress.follow(&gate)
    let recorder = StoryRecorder(archive: archive, finder: finder, onBegin: progress.beginScenario)
    let wantsMore = arguments.has("--save-snapshot") || arguments.has("--require")
    let memory =
      wantsMore ? nil : ReportMemory(for: apps, options: options, gate: gate, recorder: recorder)
    if let report = try memory?.recall(into: archive) {
      try console.publish(report, options: gate.drill.options, arguments: arguments, to: archive)
      return ExitCode(report.scenarios)
    }
    let checks = try apps.map { app in
      defer { progress.clear() }
      return try UpdateCheck(app, options: options, gate: gate, record: recorder)
    }
    guard !recorder.hasWritten || !recorder.tagged.isEmpty else {
      throw InputError("no scenario is left after --tag and --skip-tag")
    }
    let snapshot = try arguments.snapshotPath(forScenarios: recorder.tagged.count)
    let missing = arguments.missingEnvironments(in: checks.flatMap(\.results))
    var report = RunReport(checks, besides: missing, options: gate.drill.options)
    report.offerFixes(for: checks)
    if gate.drill.stopRequest() == nil { memory?.keep(report, from: recorder) }
    try console.publish(report, options: gate.drill.options, arguments: arguments, to: archive)
    if let snapshot { try gate.saveSnapshot(ofFirstBuildIn: recorder.tagged[0], to: snapshot) }
    return ExitCode(report.scenarios)
  }
}
