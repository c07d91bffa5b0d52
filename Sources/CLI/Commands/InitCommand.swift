import Apps
import Arguments
import Audit
import Basics
import Checking
import Gate
import OSSupport
import Reports
import Results
import Scenarios

extension Command {
  static let initialize: Command = Command(
    name: "init", operands: "[FILE]", operandCount: 0...1,
    summary: "Write what 'check' runs for the project in this folder as scenarios",
    options: Option.project + [.unconfined],
    examples: ["keydrill init", "keydrill init scenarios/login.yaml --target Shop"]
  ) { arguments, console in
    let given = arguments.operands.first ?? "scenarios"
    let path = ScenarioDraft.stem(of: given) == given ? Paths.join(given, "migration.yaml") : given
    try NewFile.requireFree(path)
    var options = try CheckOptions(arguments, path: ".", environment: console.environment)
    options.stopsAtPlainLoss = false
    let gate = try Gate(arguments, console: console)
    let app =
      CheckedApp.isEmpty(options.choice)
      ? nil : try CheckedApp(options.choice, environment: console.environment)
    let check = try app.flatMap {
      try UpdateCheck(ifPossible: $0, options: options, gate: gate, console: console)
    }
    for problem in check?.results.flatMap(\.problems) ?? [] {
      console.error(TextReport.note(problem))
    }
    guard let check, check.storyCount > 0 else {
      let keys = KeyCoverage.distinct(Auditor(ProjectFiles(at: ["."])).audit().keys)
      try NewFile.write(ScenarioDraft(blanksFor: keys.map(\.secret), of: app, at: path))
      console.output("Wrote \(path.harmless)\nNo save or move of a secret was seen. ")
      console.output("Fill in its <#blanks#>, then run 'keydrill run \(path.harmless)'.\n")
      return .pass
    }
    let drafts = try (0..<check.storyCount).map { number in
      let own = number == 0 ? path : "\(ScenarioDraft.stem(of: path))-\(number + 1).yaml"
      return try check.draft(ofStory: number, at: own)
    }
    for file in drafts.flatMap(\.files.keys) { try NewFile.requireFree(file) }
    for draft in drafts { try NewFile.write(draft) }
    let written = drafts.flatMap { $0.files.keys.sorted(by: >) }.map { "Wrote \($0.harmless)\n" }
    let operand = drafts.count == 1 ? path : Paths.parent(of: path)
    let table = TextReport.storage(
      in: RunReport([check], options: gate.drill.options), colour: console.usesColour)
    console.output(table + written.joined() + "Run 'keydrill run \(operand.harmless)'.\n")
    return .pass
  }
}

extension UpdateCheck {
  /// Nil, with the reason on standard error, for code that cannot be run. Blanks can still be written.
  init?(ifPossible app: CheckedApp, options: CheckOptions, gate: Gate, console: Console) throws {
    var gate = gate
    let progress = ProgressLine(console: console)
    progress.follow(&gate)
    defer { progress.clear() }
    do {
      try self.init(app, options: options, gate: gate, record: nil)
    } catch let error as NoVerdict {
      console.error("\(error)\n")
      return nil
    }
  }
}

extension SensitiveKey {
  /// Its name, and its place unless part of the key is made at run time.
  var secret: (name: String, from: Place?) {
    (
      parts.compactMap(\.self).joined(separator: " "),
      exact.map { .defaults(key: $0, suite: domain.suiteName) }
    )
  }
}
