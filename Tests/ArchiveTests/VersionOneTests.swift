import Archive
import Drill
import Foundation
import OSSupport
import Results
import SampleResults
import Testing

/// `fixtures/archive-v1` is what the first release wrote. Never regenerate it to make this pass.
struct VersionOneTests {
  private static let fixture: String = URL(filePath: #filePath).resolvingSymlinksInPath()
    .appending(path: "../../../fixtures/archive-v1").standardized.path

  @Test func theFirstArchiveOpensWholeAndTakesANewRun() throws {
    let root = try TemporaryFolder()
    try FileManager.default.copyItem(atPath: Self.fixture, toPath: root.path + "/artifacts")
    let archive = try Archive.open(root.path + "/artifacts")
    #expect(try archive.runs().map(\.verdict) == [.pass, .fail])
    for id in 1...2 {
      let json = try Data(contentsOf: URL(filePath: archive.folder(ofRun: id) + "/report.json"))
      var expected = try JSONDecoder().decode(RunReport.self, from: json).scenarios
      for index in expected.indices { expected[index].grid = [] }
      #expect(try archive.run(id)?.scenarios.map(\.result) == expected)
    }

    let fixed = try #require(try archive.history(comparing: [], limit: 2).comparison).fixed
    #expect(Set(fixed.map(\.check)) == [.order, .preserved])
    let id = try #require(fixed.first { $0.check == .preserved }).case
    let loss = try #require(try archive.findCase(id))
    #expect(loss.options.seed == 7 && loss.scenario.builds.map(\.id) == ["1.4", "2.0"])
    #expect(
      loss.finding.faults.map(\.kind) == [.crash]
        && loss.finding.calls.map(\.op) == ["read", "delete"])
    #expect(loss.finding.itemsBefore.contains("com.example.product/authToken"))
    #expect(loss.scenarioPath == root.path + "/session.yaml")

    try archive.record(Samples.report(), options: RunOptions())
    #expect(try archive.runs().map(\.id) == [3, 2, 1])
  }
}
