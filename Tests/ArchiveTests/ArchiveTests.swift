import Basics
import Foundation
import OSSupport
import Reports
import Results
import SampleResults
import Testing

@testable import Archive

struct ArchiveTests {
  private let root: TemporaryFolder
  private let archive: Archive
  private let failing: RunReport = Samples.report(Samples.scenario([Samples.loss()]))

  init() throws {
    root = try TemporaryFolder()
    archive = try Archive.open(root.path + "/app/artifacts")
    try AtomicFile.write(Data(), to: root.path + "/app/scenarios/session.yaml")
  }

  @discardableResult private func record(_ report: RunReport, files: [String: Data] = [:]) throws
    -> String
  {
    try archive.record(report, options: RunOptions(), files: files, directory: root.path + "/app")
  }

  private func contents(_ path: String) -> Data? { FileManager.default.contents(atPath: path) }

  @Test func readingCreatesNothing() throws {
    #expect(try archive.runs().isEmpty && archive.findCase("9f2c41d7") == nil)
    #expect(try archive.prune(keeping: 0) == 0 && !Paths.exists(archive.folder))
  }

  @Test func aRunHasAFolderAndItsReportsAreOnTop() throws {
    let first = try record(failing, files: ["logs/app.log": Data("log".utf8)])
    let second = try record(Samples.report(Samples.scenario()))
    #expect(Paths.names(in: first) == ["logs", "report.html", "report.json"])
    #expect(contents(first + "/report.json") == Data(JSONReport.render(failing).utf8))
    for name in ["report.json", "report.html"] {
      #expect(contents(archive.path(name)) == contents(second + "/" + name))
    }
    #expect(Paths.names(in: archive.path("runs")) == ["000001", "000002"])
    #expect(
      try archive.runs().map(\.verdict) == [.pass, .fail] && archive.runs().map(\.errors) == [0, 1])
  }

  @Test func aCaseComesBackWithItsOptionsAndAnyName() throws {
    var options = RunOptions()
    (options.seed, options.depth) = (.max, nil)
    try record(failing)
    try archive.record(Samples.hostileReport, options: options)
    let found = try #require(try archive.findCase("9F2C41D7"))
    #expect(found.run.id == 2 && found.options == options)
    #expect(found.finding == Samples.hostileReport.scenarios[0].findings[0])
    #expect(try archive.findCase("' OR 1=1 --") == nil)
  }

  @Test func theScenarioIsFoundAfterAMove() throws {
    try record(failing)
    try FileManager.default.moveItem(atPath: root.path + "/app", toPath: root.path + "/moved")
    let scenario = root.path + "/moved/scenarios/session.yaml"
    #expect(
      try Archive.open(root.path + "/moved/artifacts").findCase("9f2c41d7")?.scenarioPath
        == scenario)
    try FileManager.default.moveItem(
      atPath: root.path + "/moved/artifacts", toPath: root.path + "/download")
    let found = try Archive.open(root.path + "/download").findCase(
      "9f2c41d7", directory: root.path + "/moved")
    #expect(found?.scenarioPath == scenario)
  }

  @Test(arguments: ["newer keydrill", "not a keydrill archive", "damaged"])
  func aDatabaseThatCannotBeUsedIsRefusedUntouched(message: String) throws {
    try record(failing)
    if message == "damaged" {
      try Data(repeating: 7, count: 4096).write(to: URL(filePath: archive.databasePath))
    } else {
      let pragma = message == "newer keydrill" ? "user_version = 2" : "application_id = 5"
      try Database(path: archive.databasePath, creating: false).execute(script: "PRAGMA " + pragma)
    }
    let before = [archive.databasePath, archive.path("report.json")].map(contents)
    let error = #expect(throws: InputError.self) { try Archive.open(archive.folder) }
    #expect(error?.message.contains(message) == true)
    #expect(throws: InputError.self) { try record(Samples.report()) }
    #expect(throws: InputError.self) { try archive.prune(keeping: 0) }
    #expect([archive.databasePath, archive.path("report.json")].map(contents) == before)
    #expect(Paths.names(in: archive.path("runs")) == ["000001"])
  }

  @Test func aWriteThatFailsLeavesTheArchiveAsItWas() throws {
    try record(failing)
    let before = contents(archive.path("report.json"))
    #expect(throws: NoVerdict.self) {
      try record(Samples.report(), files: [String(repeating: "n", count: 300): Data()])
    }
    #expect(try archive.runs().map(\.id) == [1] && contents(archive.path("report.json")) == before)
    #expect(Paths.names(in: archive.path("runs")) == ["000001"])
  }

  @Test func aRunThatIsNeverRecordedLeavesNoLatestReport() throws {
    try record(failing)
    _ = try Archive.openForNewRun(archive.folder)
    #expect(Paths.names(in: archive.folder) == [".gitignore", "history.sqlite", "runs"])
    #expect(Paths.names(in: archive.folder(ofRun: 1)) == ["report.html", "report.json"])

    try record(failing)
    try Data(repeating: 7, count: 4096).write(to: URL(filePath: archive.databasePath))
    #expect(throws: InputError.self) { try Archive.openForNewRun(archive.folder) }
    #expect(Paths.names(in: archive.folder) == [".gitignore", "history.sqlite", "runs"])
  }

  @Test func pruningNeedsNoRoomForAJournal() throws {
    for _ in 0..<3 { try record(failing) }
    // As on a full disk, no journal can be made.
    try FileManager.default.createSymbolicLink(
      atPath: archive.databasePath + "-journal", withDestinationPath: "no/such/folder")
    #expect(throws: NoVerdict.self) { try record(failing) }
    #expect(try archive.prune(keeping: 1) == 2)
    #expect(try archive.runs().map(\.id) == [3])
    #expect(Paths.names(in: archive.path("runs")) == ["000003"])
  }

  @Test func whatAKilledRunLeftIsPassedOver() throws {
    try AtomicFile.write(Data("half".utf8), to: archive.path("runs/.incoming/stale"))
    try AtomicFile.write(Data("kept".utf8), to: archive.path("runs/000001/report.json"))
    try AtomicFile.write(Data(), to: archive.databasePath)
    #expect(try archive.runs().isEmpty)
    #expect(Paths.names(in: try record(failing)) == ["report.html", "report.json"])
    #expect(contents(archive.path("runs/000001/report.json")) == Data("kept".utf8))
  }

  @Test func runsAtOnceAreAllRecorded() throws {
    DispatchQueue.concurrentPerform(iterations: 8) { _ in
      #expect(throws: Never.self) { try record(failing) }
    }
    #expect(try archive.runs().count == 8 && Paths.names(in: archive.path("runs")).count == 8)
  }

  @Test func pruningKeepsTheNewestAndNeverReusesANumber() throws {
    try record(failing)
    for _ in 0..<2 { try record(Samples.report()) }
    try AtomicFile.write(Data(), to: archive.path("runs/1"))
    #expect(try archive.prune(keeping: 2) == 1 && archive.findCase("9f2c41d7") == nil)
    #expect(Paths.names(in: archive.path("runs")) == ["000002", "000003", "1"])
    #expect(try archive.prune(keeping: 0) == 2)
    #expect(try record(failing).hasSuffix("000004"))
  }

  @Test func historyComparesTheRunsThatAreNamed() throws {
    for report in [failing, failing, Samples.report(Samples.scenario())] { try record(report) }
    let latest = try archive.history(comparing: [], limit: 1)
    #expect(latest.runs.map(\.id) == [3])
    #expect(
      latest.text.hasSuffix(
        "From run 2 to run 3: 1 fixed\n  fixed       9f2c41d7  session: 'token' is lost [preserved]\n"
      ))
    #expect(
      try archive.history(comparing: ["1"], limit: 9).text.contains("run 1 to run 3: 1 fixed"))
    #expect(try archive.history(comparing: ["1", "2"], limit: 9).text.contains(": 1 remaining"))
    #expect(throws: InputError.self) { try archive.history(comparing: ["4"], limit: 9) }
  }
}
