import Scenarios
import Testing
import Wire

@Suite(.serialized, .needsLinux) struct FileTests {
  private let old = FilePath(path: "Documents/old")
  private let contents = SecretBytes(utf8: "old contents")
  private let new = SecretBytes(utf8: "new")

  private func run(_ behaviour: String) throws -> Trial {
    try Workbench.run(behaviour) { $0.files.files = [old: contents] }
  }

  private func mark(_ key: String) -> StorageCall {
    .writeDefault(suite: nil, key: key, value: .bool(true))
  }

  @Test func fileCallsComeInTheirOrderAmongTheOthers() throws {
    let written = FilePath(path: "Library/new")
    #expect(
      try run("files").calls == [
        .readFile(old), mark("read"), .writeFile(written, contents: contents, how: .atomic(nil)),
        mark("written"),
        .writeFile(old, contents: nil),
        .moveFile(written, to: FilePath(path: "Library/Application Support/new")),
      ])
  }

  @Test func aWriteInPlaceEmptiesTheFileFirst() throws {
    #expect(
      try run("inPlace").calls == [
        .writeFile(old, contents: SecretBytes([])),
        .writeFile(old, contents: new, how: .toOpenFile),
      ])
  }

  @Test func aWriteToAnOpenFileIsSeenBeforeTheNextCall() throws {
    let changed = SecretBytes(utf8: "new contents")
    #expect(
      try run("handle").calls == [
        .manageFile(old, .openForWriting), .writeFile(old, contents: changed, how: .toOpenFile),
        mark("done"),
      ])
  }

  @Test func aChangeThatNothingWatchesIsFoundAtTheEnd() throws {
    let copy = FilePath(path: "Library/Caches/copy")
    #expect(try run("link").calls == [.writeFile(copy, contents: contents, how: .unwatched)])
  }

  @Test func onlyTheBuildsOwnGroupsHaveContainers() throws {
    let file = FilePath(group: "group.shared", path: "f")
    #expect(try run("shared").calls == [.writeFile(file, contents: new, how: .atomic(nil))])
  }

  @Test func aReadThatTheDeviceRefusesFails() throws {
    var request = Workbench.request("files")
    request.files.files = [old: contents]
    let trial = try Trial(Workbench.build(), request) { _, _ in StorageReply(.interactionNotAllowed)
    }
    #expect(trial.calls == [.readFile(old)])
  }

  @Test func aLaunchSeesNoFileOfTheLastOne() throws {
    let build = try Workbench.project().build()
    var request = Workbench.request("files")
    request.files.files = [old: contents, FilePath(path: "Documents/deep/er"): new]
    #expect(try Trial(build, request).marks == ["read", "written"])
    #expect(
      try Trial(build, Workbench.request("list")).output
        == "\(["Documents", "Library", "Library/Application Support", "Library/Caches", "Library/Preferences", "tmp"])\n"
    )
  }
}
