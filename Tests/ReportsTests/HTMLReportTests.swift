import Reports
import Results
import SampleResults
import Testing

struct HTMLReportTests {
  @Test func namesStayTextAndNothingIsFetched() {
    let page = HTMLReport.render(Samples.hostileReport)
    #expect(page.contains("&lt;script&gt;"))
    for sign in ["<script", "src=", "url(", "http:", "https:", "@import"] {
      #expect(!page.contains(sign))
    }
    #expect(!page.unicodeScalars.contains("\u{202E}") && !page.utf8.contains("<\u{338}".utf8))
  }

  @Test func eachRepairLinksToItsFinding() {
    let page = HTMLReport.render(
      Samples.report(Samples.scenario(), Samples.scenario([Samples.loss()])))
    #expect(page.contains("This update can lose a secret."))
    #expect(page.contains(##"href="#s2f1""##) && page.contains(#"<article id="s2f1">"#))
    #expect(page.contains(#"id="s2" open>"#) && page.contains(#"id="s1">"#))
  }

  @Test func theTimelineShowsWhenNoPlaceHoldsTheSecret() {
    let page = HTMLReport.render(Samples.report(Samples.scenario([Samples.loss()])))
    #expect(
      page.ranges(of: #"class="held""#).count == 2 && page.ranges(of: ">none</td>").count == 2)
  }

  @Test func aLongGridFoldsItsSafeCallsOnly() {
    var scenario = Samples.scenario()
    scenario.grid = (1...100).map { call in
      var row = GridRow(call: call, op: "read", place: "p")
      row.outcomes = [.crash: call == 50 ? .lost : .safe, .lock: call == 51 ? .stranded : .safe]
      return row
    }
    let page = HTMLReport.render(Samples.report(scenario))
    #expect(page.contains(#"title="crash: lost">✕"#) && page.contains(#"title="lock: stranded">!"#))
    #expect(page.ranges(of: "47 calls with no loss").count == 2)
  }

  @Test func aCheckOpensOnItsTableAndShowsTheChangedLine() throws {
    var finding = Samples.loss()
    (finding.previousLine, finding.sourceLine) = ("let service = old", "let service = <new>")
    (finding.saved, finding.asked) = ("old/token", "new/token")
    var record = StorageRecord(secret: try #require(finding.secret), status: .judged)
    (record.app, record.place, record.outcome) = ("Shop", "old/token", .unreadable)
    var report = Samples.report(Samples.scenario([finding]))
    report.apps = [AppRecord(name: "Shop", bundleID: nil, configuration: nil, comparison: "1.0")]
    report.storage = [record]
    let page = HTMLReport.render(report)
    let top = try #require(page.split(separator: "What to fix").first)
    #expect(top.contains("old/token") && top.contains("new/token") && top.contains("#s1f1"))
    #expect(page.contains("let service = old</del>") && page.contains("&lt;new&gt;</ins>"))
  }

  @Test func aFailureThatNeedsNoFaultHasNoGrid() {
    var row = GridRow(call: 1, op: "delete", place: "only/in/the/grid")
    row.outcomes = [.crash: .lost]
    var scenario = ScenarioResult(name: "update", file: "drill.yaml", verdict: .fail)
    (scenario.grid, scenario.findings) = ([row], [Samples.loss()])
    #expect(HTMLReport.render(Samples.report(scenario)).contains("only/in/the/grid"))
    scenario.findings[0].faults = []
    #expect(!HTMLReport.render(Samples.report(scenario)).contains("only/in/the/grid"))
  }
}
