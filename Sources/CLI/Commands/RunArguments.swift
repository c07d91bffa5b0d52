import Archive
import Arguments
import Basics
import Drill
import Foundation
import Gate
import Masking
import OSSupport
import Reports
import Results

extension Option {
  static let artifacts: Option = Option(
    "--artifacts", value: "DIR", help: "The archive's folder (default: \(Archive.defaultFolder))")
  static let reportFormat: Option = Option(
    "--format", value: "FORMAT", choices: ReportFormat.allCases.map(\.rawValue),
    help: "text (default), json, junit, sarif, github or xcode")
  static let unconfined: Option = Option(
    "--unconfined", help: "Run the app's code with no sandbox, with access to your files")
  /// Those of every command that judges scenarios.
  static let drill: [Option] = [
    .reportFormat,
    .artifacts,
    .container,
    .unconfined,
    Option("--depth", value: "N|all", help: "The most faults in one story (default: 2)"),
    Option("--seed", value: "N", help: "Draws the secret values and all randomness (default: 0)"),
    Option("--jobs", value: "N", help: "Swift launches at once (default: one for each core)"),
    Option(
      "--max-launches", value: "N",
      help: "Give up on a scenario after N launches (default: \(RunOptions().maxLaunches))"),
    Option(
      "--max-time", value: "SECONDS", help: "Stop the whole run then, and report what was found"),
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
  ]
}

extension ParsedArguments {
  var scenarioPaths: [String] { operands.isEmpty ? ["scenarios"] : operands }
  var archiveFolder: String { value("--artifacts") ?? Archive.defaultFolder }
  var reportFormat: ReportFormat { value("--format").flatMap(ReportFormat.init) ?? .text }

  func seconds(_ option: String) throws(InputError) -> Double? {
    guard let text = value(option) else { return nil }
    guard let seconds = Double(text), seconds > 0, seconds <= 86_400 else {
      throw InputError("\(option) takes a number of seconds from above 0 to 86400, not '\(text)'")
    }
    return seconds
  }

  func snapshotPath(forScenarios count: Int) throws(InputError) -> String? {
    guard has("--save-snapshot"), count != 1 else { return value("--save-snapshot") }
    throw InputError("--save-snapshot takes one scenario, not \(count)")
  }

  /// A result with no verdict for each `--require` that is not met.
  func missingEnvironments(in results: [ScenarioResult]) -> [ScenarioResult] {
    let required = values("--require")
    return Environment.allCases.filter { environment in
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

extension Gate {
  init(_ arguments: ParsedArguments, console: Console) throws(InputError) {
    self.init(options: try RunOptions(arguments), environment: console.environment)
    device = arguments.value("--device")
    isUnconfined = arguments.has(Option.unconfined.name)
    let jobs = try arguments.integer("--jobs", in: 1...256)
    drill.jobs = jobs ?? ProcessInfo.processInfo.activeProcessorCount
    let deadline = try arguments.seconds("--max-time").map { ContinuousClock.now + .seconds($0) }
    drill.stopRequest = {
      if Interrupts.isPending { return .interrupt }
      guard let deadline, deadline < .now else { return nil }
      return .timeLimit
    }
  }
}

extension RunOptions {
  init(_ arguments: ParsedArguments) throws(InputError) {
    self.init()
    if let text = arguments.value("--depth") {
      depth = Int(text)
      guard text == "all" || (depth ?? -1) >= 0 else {
        throw InputError("--depth takes a whole number of 0 or more, or 'all', not '\(text)'")
      }
    }
    timeout = try arguments.seconds("--timeout") ?? timeout
    seed = try arguments.integer("--seed", in: 0...UInt64.max) ?? seed
    maxLaunches = try arguments.integer("--max-launches", in: 1...Int.max) ?? maxLaunches
    strict = arguments.has("--strict")
  }
}

extension ScenarioFinder {
  init(_ arguments: ParsedArguments) throws(InputError) {
    self.init()
    tags = arguments.values("--tag")
    skippedTags = arguments.values("--skip-tag")
    guard let text = arguments.value("--shard") else { return }
    let parts = text.split(separator: "/", omittingEmptySubsequences: false).map { Int($0) ?? 0 }
    guard parts.count == 2, parts[0] >= 1, parts[0] <= parts[1] else {
      throw InputError("--shard takes I/N with I from 1 to N, such as 2/4, not '\(text)'")
    }
    shard = (parts[0], parts[1])
  }
}

extension ExitCode {
  /// Bad input outranks a failure, and a failure outranks the lack of a verdict.
  init(_ results: [ScenarioResult]) {
    if results.contains(where: { $0.problems.contains(where: \.isBadInput) }) {
      self = .badInput
    } else if results.contains(where: { $0.verdict == .fail }) {
      self = .failed
    } else {
      self = results.allSatisfy { $0.verdict == .pass } ? .pass : .noVerdict
    }
  }
}
