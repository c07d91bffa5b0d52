import Basics
import Foundation
import OSSupport
import Results
import SampleResults
import Testing

@testable import Archive

struct OwnershipTests {
  private let root: TemporaryFolder
  private let folder: String

  init() throws {
    root = try TemporaryFolder()
    folder = root.path + "/artifacts"
  }

  private func write(_ text: String, to name: String) throws {
    try AtomicFile.write(Data(text.utf8), to: folder + "/" + name)
  }

  private func read(_ name: String) throws -> String {
    try TextFile.read(folder + "/" + name, limit: 1 << 20)
  }

  @discardableResult private func run() throws -> Archive {
    let archive = try Archive.openForNewRun(folder)
    try archive.record(Samples.report(), options: RunOptions())
    return archive
  }

  private func git(_ arguments: String...) throws -> String {
    try Subprocess.run("git", arguments, directory: root.path, timeout: 60).outputText
  }

  @Test func theProjectsOwnFilesOutlastRunsAndAPrune() throws {
    let names = ["report.json", "report.html", ".gitignore", "runs/000001/report.json"]
    for name in names { try write("{}", to: name) }
    try run()
    let archive = try run()
    #expect(archive.takenReportNames == ["report.json", "report.html"])
    #expect(try archive.prune(keeping: 0) == 2)
    #expect(try names.map(read) == ["{}", "{}", "{}", "{}"])
  }

  @Test func noLinkIsWrittenThrough() throws {
    try write("ours", to: "runs/kept")
    for name in ["runs/.latest-report.json", "report.html", ".gitignore"] {
      symlink(folder + "/runs/kept", folder + "/" + name)
    }
    try run()
    #expect(try read("runs/kept") == "ours")
  }

  @Test func gitSeesOnlyTheProjectsOwnFiles() throws {
    _ = try git("init")
    try write("ours", to: "report.html")
    _ = try run().writeScenario("name: a", named: "a")
    #expect(try git("status", "--porcelain", "-uall") == "?? artifacts/report.html\n")
  }

  @Test func aScenarioReplacesOnlyOneThatWasGeneratedAndNotEdited() throws {
    let archive = try Archive.open(folder)
    let first = try archive.writeScenario("name: a", named: "../Session.move()")
    #expect(first == folder + "/check/Session-move.yaml")
    #expect(try archive.writeScenario("name: b", named: "Session.move()") == first)

    let edited = try read("check/Session-move.yaml").replacing("name: b", with: "name: mine")
    try write(edited, to: "check/Session-move.yaml")
    #expect(try archive.writeScenario("name: c", named: "Session.move()") != first)
    #expect(try read("check/Session-move.yaml") == edited)
    #expect(try read("check/Session-move.2.yaml").hasPrefix("name: c\n"))
  }

  @Test func aFolderThatCannotBeMadeGetsAMessageThatNamesTheOption() throws {
    try write("", to: "file")
    let archive = try Archive.open(folder + "/file/below")
    let errors = [
      #expect(throws: NoVerdict.self) { try archive.writeScenario("", named: "a") },
      #expect(throws: NoVerdict.self) {
        try archive.record(Samples.report(), options: RunOptions())
      },
    ]
    #expect(errors.allSatisfy { $0?.message.contains("--artifacts") == true })
  }
}
