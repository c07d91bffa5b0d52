import Drill
import Results

/// JUnit XML in the shape that GitLab, Jenkins, Bitrise and the common GitHub actions all read.
package enum JUnitReport {
  private struct Case {
    var name: String
    var notices: [Notice] = []
    var isSkipped: Bool = false
    /// The element for notices that are errors: `error` where the test could not be carried out.
    var element: String = "failure"

    var errors: [Notice] { notices.filter { $0.severity == .error } }
  }

  private typealias Suite = (name: String, cases: [Case])

  /// A suite for each scenario, and a case for each of its checks.
  package static func render(_ report: RunReport, artifacts: String? = nil) -> String {
    let suites = report.scenarios.map { scenario -> Suite in
      let hasVerdict = scenario.verdict == .pass || scenario.verdict == .fail
      var cases = Check.allCases.compactMap { check -> Case? in
        let notices = scenario.findings.filter { $0.check == check }
          .map {
            CauseEntry(
              finding: $0, standing: scenario.standing(of: $0, strict: report.strict), others: [])
          }
          .map { scenario.notice(of: $0, artifacts: artifacts) }
        guard scenario.checks[check] != nil || !notices.isEmpty else { return nil }
        let isSkipped = scenario.checks[check] == .skipped || !hasVerdict
        return Case(name: check.rawValue, notices: notices, isSkipped: isSkipped)
      }
      let remarks =
        scenario.obstacles(strict: report.strict).map { scenario.notice(of: $0, severity: .error) }
        + scenario.notes.map { scenario.notice(of: $0, severity: .note) }
      if !remarks.isEmpty || cases.isEmpty {
        let element = hasVerdict ? "failure" : "error"
        cases.append(Case(name: Rule.scenario.id, notices: remarks, element: element))
      }
      return (scenario.title, cases)
    }
    return document(suites)
  }

  /// One suite with a case for each rule, so that a clean result is not an empty report.
  package static func render(_ notices: [Notice], rules: [Rule], suite: String) -> String {
    let ids = Set(rules.map(\.id) + notices.map(\.ruleID)).sorted()
    let cases = ids.map { id in Case(name: id, notices: notices.filter { $0.ruleID == id }) }
    return document([(suite, cases)])
  }

  private static func document(_ suites: [Suite]) -> String {
    var lines = [
      #"<?xml version="1.0" encoding="UTF-8"?>"#,
      #"<testsuites name="keydrill" \#(counts(suites.flatMap(\.cases)))>"#,
    ]
    var seen: [String: Int] = [:]
    for suite in suites {
      // Jenkins splits a class name at its last dot, and GitLab drops cases with equal names.
      let plain = suite.name.replacingScalars { $0 == "." ? "_" : nil }
      seen[plain, default: 0] += 1
      let suffix = seen[plain].map { $0 > 1 ? " (\($0))" : "" } ?? ""
      let skipped = suite.cases.count { $0.isSkipped && $0.errors.isEmpty }
      let name = (suite.name + suffix).markup
      lines.append(#"  <testsuite name="\#(name)" \#(counts(suite.cases)) skipped="\#(skipped)">"#)
      lines += suite.cases.map { element(of: $0, class: "keydrill." + plain + suffix) }
      lines.append("  </testsuite>")
    }
    return (lines + ["</testsuites>\n"]).joined(separator: "\n")
  }

  /// Times are 0, so that equal input gives equal output.
  private static func counts(_ cases: [Case]) -> String {
    let failed = cases.filter { !$0.errors.isEmpty }
    let errors = failed.count { $0.element == "error" }
    return
      #"tests="\#(cases.count)" failures="\#(failed.count - errors)" errors="\#(errors)" time="0""#
  }

  private static func element(of test: Case, class name: String) -> String {
    var children: [String] = []
    if let first = test.errors.first {
      let message = (first.message.harmlessLines.first ?? "").markup
      let attributes = #"message="\#(message)" type="\#(first.ruleID.markup)""#
      children.append("<\(test.element) \(attributes)>\(body(test.errors))</\(test.element)>")
    } else if test.isSkipped {
      children.append("<skipped/>")
    }
    let others = test.notices.filter { $0.severity != .error }
    if !others.isEmpty { children.append("<system-out>\(body(others))</system-out>") }
    let start = #"    <testcase classname="\#(name.markup)" name="\#(test.name.markup)" time="0""#
    guard !children.isEmpty else { return start + "/>" }
    return start + ">\n" + children.map { "      \($0)\n" }.joined() + "    </testcase>"
  }

  private static func body(_ notices: [Notice]) -> String {
    notices.map { notice in
      let place = notice.file.harmless + (notice.line.map { ":\($0)" } ?? "")
      return "\(place): \(notice.severity.rawValue): \(notice.fullText)"
    }.joined(separator: "\n\n").markup
  }
}
