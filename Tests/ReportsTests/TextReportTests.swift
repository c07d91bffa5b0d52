import Drill
import Reports
import Results
import SampleResults
import Testing

struct TextReportTests {
  private func text(_ report: RunReport) -> String { TextReport.render(report, colour: false) }

  @Test func aFindingShowsItsCallsAndFaults() {
    #expect(
      TextReport.finding(Samples.loss(), colour: false) == """
        SessionStore.swift:31: error: 'token' is lost [preserved]
           1  read    com.example.product/authToken   ok
           2  delete  com.example.product/authToken   ok      <- the only copy
              the device locks
           3  add     com.example.auth/token          -25308 errSecInteractionNotAllowed
          help: add the new item, read it back and compare, then delete the old one
          replay: keydrill replay 9f2c41d7

        """)
  }

  @Test func whatWasSavedIsAlignedWithWhatIsAsked() {
    var finding = Samples.loss()
    finding.path = ["2.0", "3.0"]
    (finding.saved, finding.asked, finding.alreadyIn) = ("old/token", "new/token", "2.0")
    #expect(
      TextReport.finding(finding, colour: false).hasPrefix(
        """
        SessionStore.swift:31: error: already in 2.0: 'token' is lost [preserved]
          2.0 saves it at   old/token
          this code asks at new/token

        """))
  }

  @Test func aCallOnAPlantedItemIsNotShown() {
    var finding = Samples.loss()
    finding.calls[0].place = "keydrill.bystander/unrelated"
    (finding.calls[0].unrelated, finding.calls[0].planted) = (true, true)
    var scenario = ScenarioResult(name: "update", file: "drill.yaml", verdict: .fail)
    scenario.findings = [finding]
    #expect(!text(Samples.report(scenario)).contains("bystander"))
  }

  @Test func theReplayLineNamesAnotherArchive() {
    let shown = TextReport.finding(Samples.loss(), colour: false, artifacts: "it's here")
    #expect(shown.hasSuffix(#"replay 9f2c41d7 --artifacts 'it'\''s here'"# + "\n"))
  }

  @Test func aPassSaysHowMuchWasExplored() {
    #expect(
      text(Samples.report(Samples.scenario())) == """
        pass  session (scenarios/session.yaml)
              3 checks passed; 149 launches, 4 states, up to 2 faults

        PASS  1 scenario: 1 passed

        """)
  }

  @Test func aLaunchThatDiesBeforeItsFirstCallIsShown() {
    var finding = Samples.loss()
    for index in finding.calls.indices {
      (finding.calls[index].launch, finding.calls[index].build) = (2, "2.0")
    }
    finding.faults = [
      FaultRecord(launch: 1, call: 1, kind: .crash, status: nil, op: "read", summary: "it dies")
    ]
    let shown = TextReport.finding(finding, colour: false)
    #expect(shown.contains("  launch 1\n      it dies\n  launch 2, build 2.0\n   1  read"))
  }

  @Test func aLongRunIsCutAroundTheCallAtFaultButNotInAReplay() {
    var finding = Samples.loss()
    finding.calls = (1...200).map {
      CallRecord(launch: 1, op: "read", place: Samples.text("p\($0)."), status: 0)
    }
    finding.calls[99].note = "here"
    finding.faults[0].call = 150
    let shown = text(Samples.report(Samples.scenario([finding])))
    for part in [" 100  read", "<- here", "... 96 calls", "locks\n 150  read", " 200  read"] {
      #expect(shown.contains(part))
    }
    #expect(!shown.contains("p50."))
    #expect(TextReport.finding(finding, colour: false).contains("p50."))
  }

  @Test func acceptedFindingsAreNotErrorsInAnyFormat() {
    var finding = Samples.loss()
    finding.allowed = "by design"
    var known = Samples.scenario([Samples.loss(), Samples.loss(check: .order)], verdict: .pass)
    known.reproduces = [.preserved]
    let report = Samples.report(Samples.scenario([finding], verdict: .pass), known)
    #expect(text(report).contains("allowed: by design") && text(report).contains("31: reproduced:"))
    for format in ReportFormat.allCases where format != .json {
      let shown = format.render(report, colour: false)
      for sign in [" error:", "::error", "<failure", #""level" : "error""#] {
        #expect(!shown.contains(sign))
      }
    }
  }

  @Test(arguments: [true, false]) func aWarningIsAnErrorOnlyWhenStrict(strict: Bool) {
    var finding = Samples.loss(check: .absence)
    finding.severity = .warning
    let scenario = Samples.scenario([finding], verdict: strict ? .fail : .pass)
    #expect(
      text(Samples.report(scenario, strict: strict)).contains(
        strict ? "31: error:" : "31: warning:"))
  }

  @Test func environmentsAreCountedApart() {
    var real = Samples.scenario(verdict: .error)
    (real.environment, real.problems) = (.simulator, [Problem("no Xcode\nhelp: get it")])
    let shown = text(Samples.report(real, Samples.scenario()))
    #expect(
      shown.hasPrefix("On the model:\n\npass") && shown.contains("error: no Xcode\n  help: get it"))
    #expect(shown.hasSuffix("NO VERDICT  2 scenarios: model 1 passed; simulator 1 could not run\n"))
  }

  @Test func colourChangesNothingElse() {
    let report = Samples.report(Samples.scenario([Samples.loss()]))
    let coloured = TextReport.render(report, colour: true)
    #expect(coloured != text(report))
    #expect(coloured.replacing(/\u{1B}\[[0-9;]*m/, with: "") == text(report))
  }

  @Test(arguments: ReportFormat.allCases) func controlCharactersNeverGetThrough(
    format: ReportFormat
  ) {
    let shown = format.render(Samples.hostileReport, colour: false).unicodeScalars
    #expect(!shown.contains { $0.value < 0x20 && $0 != "\n" })
  }
}
