import Apps
import Arguments
import Audit
import Basics
import Checking
import Foundation
import Gate
import OSSupport
import Reports
import Results
import ScenarioFile
import SwiftHost

extension Command {
  static let audit: Command = Command(
    name: "audit", operands: "PATH…", operandCount: 1...Int.max,
    summary: "Find secrets in UserDefaults, and unsafe keychain use",
    options: [
      .reportFormat,
      Option("--strict", help: "Fail on warnings too"),
      Option(
        "--exclude", value: "PATTERN",
        help: "Leave out files or folders by name or path; may be repeated"),
      Option("--baseline", value: "FILE", help: "Accept the findings that this file lists"),
      Option(
        "--write-baseline", value: "FILE", help: "Accept today's findings, and list them in FILE"),
      Option(
        "--scenarios", value: "DIR",
        help: "Show which sensitive keys a passing scenario in DIR moves"),
      Option("--write-scenarios", help: "Write a scenario in DIR for each uncovered key"),
    ],
    examples: [
      "keydrill audit App", "keydrill audit . --baseline audit-baseline.json --format sarif",
      "keydrill audit App --scenarios scenarios --write-scenarios",
    ]
  ) { arguments, console in
    if arguments.has("--write-scenarios"), !arguments.has("--scenarios") {
      throw InputError("--write-scenarios needs a folder: add --scenarios DIR")
    }
    let found = ProjectFiles(at: arguments.operands, excluding: arguments.values("--exclude"))
    var auditor = Auditor(found)
    auditor.readLibraries(
      at: arguments.operands,
      cacheFolder: HostOptions(environment: console.environment).cacheFolder,
      environment: console.environment)
    var result = auditor.audit()
    if result.fileCount == 0 {
      let nothing = InputError(
        "found no source file, property list, xcconfig file or snapshot to audit",
        help: result.notes.first)
      throw InputErrors(result.errors.isEmpty ? [nothing] : result.errors)
    }
    if let path = arguments.value("--write-baseline") {
      try Baseline.write(result.findings, to: path)
    }
    if let path = arguments.value("--write-baseline") ?? arguments.value("--baseline") {
      try Baseline.apply(path, to: &result.findings)
    }
    let strict = arguments.has("--strict")
    if let folder = arguments.value("--scenarios") {
      let mayBeNew = arguments.has("--write-scenarios") && !Paths.exists(folder)
      let files = mayBeNew ? [] : try scenarioFiles(at: folder)
      result.measureCoverage(by: files, strict: strict, environment: console.environment)
      if arguments.has("--write-scenarios") {
        let uncovered = (result.coverage ?? []).filter { $0.status == .uncovered }.map(\.key)
        try writeScenarios(for: uncovered, in: arguments.operands, to: folder, console: console)
      }
    }

    for error in result.errors { console.error("\(error)\n") }
    let format = arguments.reportFormat
    console.output(result.render(format, strict: strict, directory: Paths.absolute(".")))
    if format == .github {
      try console.appendToJobSummary(
        JobSummary.render(result.notices(strict: strict), title: "keydrill audit"))
    }
    if !result.errors.isEmpty { return .badInput }
    if result.fails(strict: strict) { return .failed }
    return result.isComplete ? .pass : .noVerdict
  }

  /// A folder with no scenario yet is not a mistake here: every key is then uncovered.
  private static func scenarioFiles(at path: String) throws -> [String] {
    Paths.isFolder(path)
      ? (try? ScenarioFinder().files(at: [path])) ?? [] : try ScenarioFinder().files(at: [path])
  }

  /// Writes the move that each key is seen to make, or blanks where no code moves it.
  private static func writeScenarios(
    for keys: [SensitiveKey], in paths: [String], to folder: String, console: Console
  ) throws {
    guard !keys.isEmpty else { return }
    var options = CheckOptions()
    options.choice = CheckedApp.Choice(around: paths[0])
    let app = try? CheckedApp(options.choice, environment: console.environment)
    let gate = Gate(options: RunOptions(), environment: console.environment)
    let check = try app.flatMap {
      try UpdateCheck(ifPossible: $0, options: options, gate: gate, console: console)
    }
    var written: Set<Int> = []
    for key in keys {
      let suite = key.domain.suiteName == nil ? "" : "-shared"
      let path = Paths.join(folder, SecretNamer.identifier(key.secret.name) + suite + ".yaml")
      guard !NewFile.isTaken(path) else {
        console.error("\(path.harmless) exists, and is left as it is\n")
        continue
      }
      let number = key.secret.from.flatMap { check?.story(movingFrom: $0) }
      guard number.map({ written.insert($0).inserted }) != false else { continue }
      let draft = try number.flatMap { try check?.draft(ofStory: $0, at: path) }
      try NewFile.write(draft ?? ScenarioDraft(blanksFor: [key.secret], of: app, at: path))
      console.error("Wrote \(path.harmless)\n")
    }
  }
}

extension AuditResult {
  /// Runs the scenarios that take a sensitive key out of UserDefaults.
  fileprivate mutating func measureCoverage(
    by files: [String], strict: Bool, environment: [String: String]
  ) {
    var moves: [KeyCoverage.Move] = []
    for path in files {
      do {
        for secret in try ScenarioFile.load(path).scenario.secrets {
          guard case .defaults(let key, let suite) = secret.from else { continue }
          let leavesDefaults = if case .keychain = secret.to { true } else { secret.isExpectedGone }
          if leavesDefaults, !secret.keepsSource {
            moves.append(KeyCoverage.Move(key: key, suite: suite, scenario: path))
          }
        }
      } catch {
        errors += error.errors
      }
    }
    var options = RunOptions()
    options.strict = strict
    let gate = Gate(options: options, environment: environment)
    coverage = KeyCoverage.table(keys: keys, moves: moves) { path in
      let result = gate.judge(path)
      // A scenario that reproduces or allows a bug passes although the move is unsafe.
      let acceptsBug = !result.reproduces.isEmpty || result.findings.contains { $0.allowed != nil }
      return switch result.verdict {
      case .pass: acceptsBug ? .failing : .covered
      case .fail: .failing
      case .incomplete, .error: .undecided
      }
    }
  }
}
