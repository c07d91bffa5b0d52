import Basics
import Foundation
import OSSupport

/// Seconds allowed for each kind of step.
package struct SimulatorDeadlines: Sendable {
  /// A first boot can take minutes on a CI machine.
  package var boot: Double = 600
  package var command: Double = 180
  /// From a launch to its status file.
  package var status: Double = 60

  package init() {}
}

/// Runs Xcode's tools, and keeps a list of what was run.
final class Xcrun {
  let environment: [String: String]
  let deadlines: SimulatorDeadlines
  /// Each step's name and exit status. Arguments and output can hold secrets, and are not kept.
  private(set) var steps: [String] = []
  private let path: String

  init(environment: [String: String], deadlines: SimulatorDeadlines) throws(NoVerdict) {
    guard let path = Subprocess.find("xcrun", environment: environment) else {
      throw Self.noXcode("'xcrun' is not on the PATH")
    }
    (self.path, self.environment, self.deadlines) = (path, environment, deadlines)
  }

  /// Runs `step` followed by `arguments`. Throws when the tool is missing or misses its deadline.
  func attempt(
    _ step: String, _ arguments: [String], adding variables: [String: String] = [:],
    timeout: Double? = nil
  ) throws -> Subprocess.Result {
    let seconds = timeout ?? deadlines.command
    let result = try Subprocess.run(
      path, step.split(separator: " ").map(String.init) + arguments,
      environment: environment.merging(variables) { _, new in new }, timeout: seconds)
    steps.append("\(step): \(result.timedOut ? "timed out" : "exit \(result.status)")")
    if result.timedOut {
      throw NoVerdict("'xcrun \(step)' did not finish within \(Int(seconds.rounded(.up))) s")
    }
    let complaint = result.errorText
    if result.status != 0,
      complaint.hasPrefix("xcrun: error:") || complaint.hasPrefix("xcode-select:")
    {
      throw Self.noXcode(complaint.split(separator: "\n").first.map(String.init) ?? "")
    }
    return result
  }

  /// As `attempt`, and throws for a failure too, unless its message contains `tolerated`.
  ///
  /// The exit codes of simctl change between releases of Xcode, while its wording does not.
  @discardableResult
  func run(
    _ step: String, _ arguments: [String], adding variables: [String: String] = [:],
    timeout: Double? = nil, tolerating tolerated: String? = nil
  ) throws -> String {
    let result = try attempt(step, arguments, adding: variables, timeout: timeout)
    guard result.status == 0 || tolerated.map(result.errorText.contains) == true else {
      throw Self.failure(step, result)
    }
    return result.outputText.trimmingCharacters(in: .whitespacesAndNewlines)
  }

  static func failure(_ step: String, _ result: Subprocess.Result) -> NoVerdict {
    let lines = result.errorText.split(separator: "\n").prefix(12)
    return NoVerdict(
      (["'xcrun \(step)' failed with exit \(result.status)"] + lines.map(String.init))
        .joined(separator: "\n"))
  }

  private static func noXcode(_ cause: String) -> NoVerdict {
    NoVerdict(
      """
      a simulator scenario needs a Mac with Xcode: \(cause)
      help: run it there, or give it 'tags: [simulator]' and pass '--skip-tag simulator'
      """)
  }
}
