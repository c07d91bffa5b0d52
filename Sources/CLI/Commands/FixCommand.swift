import Apps
import Arguments
import Basics
import Checking
import Fixing
import Gate
import OSSupport
import Reports

extension Command {
  static let fix: Command = Command(
    name: "fix", operands: "[CAUSE] [PATH]", operandCount: 0...2,
    summary: "Print a patch that ends the errors of 'check', and has passed it",
    options: [Option("--write", help: "Change the files too")] + Option.project
      + Option.drill.filter { ["--unconfined", "--depth", "--jobs"].contains($0.name) },
    examples: ["keydrill fix | git apply", "keydrill fix --write", "keydrill fix authToken ios"]
  ) { arguments, console in
    var operands = arguments.operands
    let hasPath = operands.count == 2 || operands.first.map(Paths.exists) == true
    let options = try CheckOptions(
      arguments, path: hasPath ? operands.removeLast() : ".", environment: console.environment)
    var gate = try Gate(arguments, console: console)
    guard gate.drill.options.depth != 0 else {
      throw InputError("a patch is tried under faults, so --depth must be 1 or more")
    }
    let app = try CheckedApp(options.choice, environment: console.environment)
    let progress = ProgressLine(console: console)
    progress.follow(&gate)
    defer { progress.clear() }
    var repair = Repair(app, options: options, gate: gate) { summary in
      progress.clear()
      console.error("Checking a patch that \(summary.harmless)\n")
    }
    let outcome = try repair.run(cause: operands.first)
    progress.clear()
    guard case .patch(let patch, let remaining) = outcome else {
      guard let cause = operands.first else {
        console.error("The check passes, so there is nothing to fix.\n")
        return .pass
      }
      throw InputError(
        "no error of the check is '\(cause)'",
        help: "give the id from a finding's replay line, a secret's name or a defect's")
    }
    try console.deliver(patch, besides: remaining, writes: arguments.has("--write"))
    return .pass
  }
}

extension Console {
  /// Standard output gets the patch alone, so that it can be piped.
  fileprivate func deliver(_ patch: Patch, besides remaining: [String], writes: Bool) throws {
    if writes { try patch.write() }
    output(patch.diff(environment: environment))
    let verdict =
      remaining.isEmpty
      ? ["With this patch the check passes."]
      : ["This patch ends that error and adds none. The check still says:"]
        + remaining.map { "  " + $0 }
    let deed =
      writes
      ? "Changed \(counted(patch.paths.count, "file"))."
      : "No file was changed: pipe it to 'git apply', or pass --write."
    error((verdict + [deed]).map { $0.harmless + "\n" }.joined())
  }
}
