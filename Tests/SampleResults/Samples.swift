import Drill
import Masking
import Results

/// Results for the tests of what renders and archives them.
package enum Samples {
  /// Markup, terminal escapes, workflow commands, SQL, and a combining mark that hides a `<`.
  package static let hostile: String =
    "<script>a</script>&\"'\u{1B}[2J\u{0}\n::error::x|`%0A,]]><\u{338}b\u{202E}'); DROP TABLE runs;--"

  package static func text(_ text: String) -> MaskedText { Mask(secrets: []).hide(text) }

  /// A delete, a lock, and an add that fails.
  package static func loss(
    case id: String = "9f2c41d7", check: Check = .preserved, name: String? = nil
  ) -> Finding {
    let old = text(name ?? "com.example.product/authToken")
    var finding = Finding(
      check: check, severity: .error, secret: "token", case: id,
      message: text(name ?? "'token' is lost"),
      location: Location(file: text(name ?? "SessionStore.swift"), line: 31))
    finding.help = text(
      name ?? "add the new item, read it back and compare, then delete the old one")
    finding.path = ["1.4", "2.0"]
    (finding.heldBefore, finding.itemsBefore) = ([old], [old])
    finding.calls = [
      CallRecord(launch: 1, op: "read", place: old, status: 0),
      CallRecord(launch: 1, op: "delete", place: old, status: 0),
      CallRecord(launch: 1, op: "add", place: "com.example.auth/token", status: -25_308),
    ]
    finding.calls[0].held = [old]
    finding.calls[1].note = "the only copy"
    finding.calls[2].statusName = "errSecInteractionNotAllowed"
    finding.faults = [
      FaultRecord(
        launch: 1, call: 3, kind: .lock, status: nil, op: "add", summary: "the device locks")
    ]
    return finding
  }

  package static func scenario(
    _ findings: [Finding] = [], verdict: Verdict? = nil, name: String = "session",
    file: String = "scenarios/session.yaml"
  ) -> ScenarioResult {
    var result = ScenarioResult(
      name: text(name), file: text(file), verdict: verdict ?? (findings.isEmpty ? .pass : .fail))
    result.findings = findings
    result.checks = [.readable: .pass, .order: .pass, .preserved: .pass, .marker: .skipped]
    for finding in findings {
      result.checks[finding.check] = finding.severity == .error ? .fail : .warn
    }
    (result.explored.launches, result.explored.states, result.explored.depth) = (149, 4, 2)
    return result
  }

  package static func report(_ scenarios: ScenarioResult..., strict: Bool = false) -> RunReport {
    RunReport(seed: 0, strict: strict, scenarios: scenarios)
  }

  /// A report with `hostile` wherever a user's text can stand.
  package static var hostileReport: RunReport {
    let name = text(hostile)
    var finding = loss(name: hostile)
    (finding.setup, finding.assumes, finding.path) = ([name], [name], [name, name, name])
    finding.frames = [Location(file: name, line: 2, function: name)]
    (finding.calls[0].build, finding.calls[0].process, finding.calls[0].note) = (name, name, name)
    finding.faults[0].summary = name
    var allowed = loss(case: "00000001")
    allowed.allowed = name
    var result = scenario([finding, allowed], name: hostile, file: hostile)
    (result.problems, result.notes) = ([Problem(name)], [Problem(name)])
    result.builds = [BuildRecord(id: name)]
    result.grid = [GridRow(call: 1, op: "read", place: name)]
    result.grid[0].outcomes = [.crash: .lost]
    return report(result)
  }
}
