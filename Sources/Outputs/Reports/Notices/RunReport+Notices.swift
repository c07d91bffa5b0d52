import Drill
import Results

extension Rule {
  static let scenario: Rule = Rule(
    id: "scenario", summary: "A scenario needs attention",
    meaning: "A scenario has no verdict, or something other than its findings needs attention.",
    help: "Follow the message, then run keydrill again. A scenario with no verdict has not passed.")

  static let forRuns: [Rule] =
    Check.allCases.map {
      Rule(
        id: $0.rawValue, summary: $0.wording.summary, meaning: $0.wording.meaning,
        help: $0.wording.remedy)
    } + [.scenario]
}

extension RunReport {
  func notices(artifacts: String?) -> [Notice] {
    scenarios.flatMap { scenario in
      entries(of: scenario).filter { $0.standing != .known }
        .map { scenario.notice(of: $0, artifacts: artifacts) }
        + scenario.obstacles(strict: strict).map { scenario.notice(of: $0, severity: .error) }
        + scenario.notes.map { scenario.notice(of: $0, severity: .note) }
    }
  }
}

extension ScenarioResult {
  /// The problems, and never none when nothing else would show that the scenario did not pass.
  func obstacles(strict: Bool) -> [Problem] {
    guard problems.isEmpty, verdict != .pass else { return problems }
    guard verdict == .fail else { return [Problem("the scenario has no verdict")] }
    return findings(.error, strict: strict).isEmpty ? [Problem("the scenario failed")] : []
  }

  /// The name, and the environment unless that is the model.
  var title: String { name.harmless + (environment == .model ? "" : " (\(environment.rawValue))") }

  func notice(of entry: CauseEntry, artifacts: String?) -> Notice {
    let (finding, standing) = (entry.finding, entry.standing)
    let isAccepted = standing == .allowed || standing == .reproduced
    let text = FindingText(entry: entry, artifacts: artifacts)
    let severity: Notice.Severity =
      switch standing {
      case .error: .error
      case .warning: .warning
      case .known, .allowed, .reproduced: .note
      }
    return Notice(
      ruleID: finding.check.rawValue,
      severity: severity,
      message: (isAccepted ? standing.rawValue + ": " : "") + finding.headline,
      file: finding.location.file.text, line: finding.location.line,
      details: ["  scenario: " + title] + text.details, identity: finding.case,
      suppression: isAccepted ? finding.allowed?.text ?? "the scenario reproduces a known bug" : nil
    )
  }

  func notice(of problem: Problem, severity: Notice.Severity) -> Notice {
    Notice(
      ruleID: Rule.scenario.id, severity: severity, message: problem.message.text,
      file: (problem.location?.file ?? file).text, line: problem.location?.line,
      details: ["  scenario: " + title])
  }
}
