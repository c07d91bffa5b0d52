import Drill
import Foundation
import Reports
import Results
import SampleResults
import Testing

#if canImport(FoundationXML)
  import FoundationXML
#endif

private typealias Object = [String: Any]

struct MachineFormatTests {
  private let failing: RunReport = Samples.report(Samples.scenario([Samples.loss()]))

  private func render(_ format: ReportFormat, _ report: RunReport) -> String {
    format.render(report, colour: false, directory: "/repo")
  }

  /// The value at a path of keys, taking the first element of each array on the way.
  private func value(_ path: String, in json: String) throws -> Any? {
    try path.split(separator: ".").reduce(
      JSONSerialization.jsonObject(with: Data(json.utf8)) as Any?
    ) {
      ((($0 as? [Any])?.first ?? $0) as? Object)?[String($1)]
    }
  }

  @Test func jsonHasEveryDocumentedFieldAndReadsBack() throws {
    var finding = Samples.loss()
    finding.secret = nil
    let report = RunReport(seed: .max, strict: false, scenarios: [Samples.scenario([finding])])
    let json = JSONReport.render(report)
    let fields = [
      "": "format verdict seed", "scenarios": "name file environment verdict checks.order",
      "scenarios.explored": "launches states depth closed",
      "scenarios.findings":
        "check severity secret case message location.file location.line path assumes",
      "scenarios.findings.faults": "launch call kind status",
      "scenarios.findings.calls": "launch op place status",
    ]
    for (parent, names) in fields {
      for name in names.split(separator: " ") {
        #expect(try value("\(parent).\(name)", in: json) != nil, "\(parent).\(name)")
      }
    }
    #expect(try JSONDecoder().decode(RunReport.self, from: Data(json.utf8)) == report)
  }

  @Test func junitKeepsToTheSchema() throws {
    var report = Samples.hostileReport
    report.scenarios += [
      Samples.scenario(name: "a.b"), Samples.scenario(verdict: .error, name: "a.b"),
    ]
    let document = try XMLDocument(data: Data(render(.junit, report).utf8))
    let allowed: [String: Set<String>] = [
      "testsuites": ["name", "tests", "failures", "errors", "time"],
      "testsuite": ["name", "tests", "failures", "errors", "skipped", "time"],
      "testcase": ["classname", "name", "time"], "failure": ["message", "type"],
      "error": ["message", "type"], "skipped": [], "system-out": [],
    ]
    func elements(_ path: String) throws -> [XMLElement] {
      try document.nodes(forXPath: path).compactMap { $0 as? XMLElement }
    }
    for element in try elements("//*") {
      #expect(Set((element.attributes ?? []).compactMap(\.name)) == allowed[element.name ?? ""])
    }
    for (attribute, path) in [
      ("tests", "//testcase"), ("failures", "//failure"), ("errors", "//error"),
    ] {
      let count = try elements(path).count
      #expect(
        count > 0
          && document.rootElement()?.attribute(forName: attribute)?.stringValue == String(count))
    }
    let names = try elements("//testcase").map { ($0.attributes ?? []).compactMap(\.stringValue) }
    #expect(Set(names).count == names.count)
    #expect(try elements("//testcase[count(failure|error|skipped) > 1]").isEmpty)
  }

  @Test(arguments: [Verdict.fail, .incomplete, .error])
  func whatDidNotPassIsAnErrorEvenWithNoFinding(verdict: Verdict) {
    let report = Samples.report(Samples.scenario(verdict: verdict))
    #expect(render(.junit, report).contains(verdict == .fail ? "<failure " : "<error "))
    #expect(render(.sarif, report).contains(#""level" : "error""#))
    #expect(render(.github, report).hasPrefix("::error "))
    #expect(render(.xcode, report).hasPrefix("/repo/scenarios/session.yaml: error: "))
  }

  @Test func sarifHasWhatCodeScanningRequires() throws {
    let sarif = render(.sarif, failing)
    let place = "runs.results.locations.physicalLocation"
    let texts = [
      "$schema", "version", "runs.tool.driver.name", "runs.automationDetails.id",
      "runs.results.message.text", "runs.results.partialFingerprints.keydrill/v1",
    ]
    for path in texts { #expect(try (value(path, in: sarif) as? String)?.isEmpty == false) }
    for name in ["startLine", "startColumn", "endLine", "endColumn"] {
      #expect(try (value("\(place).region.\(name)", in: sarif) as? Int ?? 0) > 0)
    }
    let rules = try #require(try value("runs.tool.driver.rules", in: sarif) as? [Object])
    #expect(
      Set(rules.compactMap { $0["id"] as? String }).isSuperset(of: Check.allCases.map(\.rawValue)))
    for rule in rules {
      for name in ["shortDescription", "fullDescription", "help"] {
        #expect((1...1024).contains(((rule[name] as? Object)?["text"] as? String)?.count ?? 0))
      }
    }
  }

  @Test(arguments: [
    ("/repo/My App/é.swift", "My%20App/%C3%A9.swift"),
    ("scenarios/../App/a:b.swift", "App/a%3Ab.swift"),
    ("/repository/A.swift", "file:///repository/A.swift"),
  ])
  func sarifPathsAreURIsFromTheCheckout(file: String, uri: String) throws {
    let notice = Notice(ruleID: "r", severity: .error, message: "m", file: file)
    let sarif = SARIFReport.render([notice], rules: [], category: "c", directory: "/repo")
    #expect(
      try value("runs.results.locations.physicalLocation.artifactLocation.uri", in: sarif)
        as? String == uri)
  }

  @Test func sarifLeavesOutWhatWasAccepted() {
    let notices = [nil, "on purpose"].map {
      Notice(ruleID: "r", severity: .note, message: $0 ?? "open", file: "f", suppression: $0)
    }
    let sarif = SARIFReport.render(notices, rules: [], category: "c", directory: "/repo")
    #expect(sarif.contains("open") && !sarif.contains("on purpose"))
  }

  @Test func anAnnotationIsOneEscapedLine() {
    let notice = Notice(
      ruleID: "r", severity: .note, message: "50%\n::error::x", file: "a,b:c.swift", line: 3,
      column: 2)
    #expect(
      GitHubAnnotations.render([notice], directory: "/repo")
        == "::notice file=a%2Cb%3Ac.swift,line=3,col=2,title=keydrill r::50%25%0A::error::x\n")
  }

  @Test func xcodeGetsAbsolutePathsThatItCanParse() {
    #expect(
      render(.xcode, failing).hasPrefix(
        "/repo/SessionStore.swift:31: error: 'token' is lost [preserved]\n"))
    let notice = Notice(ruleID: "r", severity: .warning, message: "m", file: "it's.swift", line: 3)
    #expect(
      XcodeLines.render([notice], directory: "/repo") == "warning: m [r] (/repo/it's.swift:3)\n")
  }

  @Test func theJobSummaryKeepsNamesAsTextAndFitsItsLimit() {
    let prose = JobSummary.render(Samples.hostileReport).split(separator: "\n").filter {
      !$0.hasPrefix("    ")
    }
    #expect(!prose.joined().unicodeScalars.contains("<") && !prose.joined().contains("x|"))
    let notice = Notice(
      ruleID: "r", severity: .error, message: "m", file: "f",
      details: [String(repeating: "x", count: 100_000)])
    let summary = JobSummary.render(Array(repeating: notice, count: 11), title: "t")
    #expect(summary.utf8.count < 1 << 20 && summary.contains("too long"))
  }
}
