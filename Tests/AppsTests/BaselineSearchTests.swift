import Apps
import Basics
import Testing

struct BaselineSearchTests {
  private var box: Sandbox

  init() throws { box = try Sandbox(Sandbox.project()) }

  @Test(arguments: [
    (["iOS-1.1-105", "iOS-1.1.3-120"], "iOS-1.1.3-120"), (["v1.2-9", "v1.2-10"], "v1.2-10"),
    (["builds/iosrelease/42", "builds/iosbeta/43"], "builds/iosrelease/42"),
    (["2.0", "1.9.1"], "2.0"), (["ios-1.0", "v2.0"], "v2.0"),
    (["ios-1.0", "5.0", "ios-1.1", "5.1"], "ios-1.1"), (["6.6.6", "1.1", "1.2", "1.3"], "1.3"),
  ])
  func theHighestReleaseIsTheBaseline(tags: [String], expected: String) throws {
    for (day, tag) in tags.enumerated() { try box.commit(tag: tag, day: day) }
    try box.commit(day: 9)
    #expect(try box.baselines().map(\.ref) == [expected])
  }

  @Test func anUnmergedTagCountsUnlessItIsLaterOrADescendant() throws {
    try box.commit(tag: "1.0")
    try box.commit(tag: "2.0", day: 2)
    try box.commit(tag: "3.0", day: 5)
    try box.git("checkout", "-b", "develop", "1.0")
    try box.commit(day: 3)
    try box.commit(tag: "4.0", day: 3)
    try box.git("checkout", "HEAD^")
    #expect(try box.baselines(releases: 5).map(\.ref) == ["2.0", "1.0"])
  }

  @Test func aTagOnThisCommitCountsOnceFilesHaveChanged() throws {
    try box.commit(tag: "1.0")
    #expect(try box.baselines().map(\.ref) == ["1.0"])
    try box.commit(tag: "2.0")
    #expect(try box.baselines().map(\.ref) == ["1.0"])
    try box.write(Sandbox.project(settings: "GROUP = one\nCURRENT_PROJECT_VERSION = 2"))
    #expect(try box.baselines().map(\.ref) == ["2.0", "1.0"])
    #expect(try box.baselines().map(\.isLastRelease) == [false, true])
    try box.write(["Code/New.swift": ""])
    #expect(try box.baselines().map(\.isLastRelease) == [true, false])
  }

  @Test func withNoTagTheBranchDecides() throws {
    let first = try box.commit()
    #expect(try box.whyUnreadable().contains("first commit"))
    let second = try box.commit()
    #expect(try box.baselines().map(\.commit) == [first])
    try box.write(["Code/Vault.swift": "// changed"])
    #expect(try box.baselines().map(\.commit) == [second])
    try box.git("checkout", "-b", "feature")
    try box.commit()
    try box.commit()
    #expect(try box.baselines().map(\.commit) == [second])
    #expect(try box.baselines()[0].explanation?.contains("merge base with main") == true)
  }

  @Test func aShallowCloneIsUnreadableUntilItHasTheTag() throws {
    try box.commit(tag: "1.0")
    try box.commit(tag: "2.0", day: 2)
    try box.git("clone", "--depth=1", "file://" + box.files[""], "clone")
    #expect(try box.whyUnreadable("clone").contains("git fetch --depth=1 origin tag"))
    try box.git("fetch", "--depth=1", "origin", "tag", "1.0", in: "clone")
    #expect(try box.baselines("clone").map(\.ref) == ["1.0"])
  }

  @Test mutating func whatKeepsGitFromAnsweringIsNamed() throws {
    #expect(try box.whyUnreadable().contains("not a git repository"))
    try box.commit(tag: "1.0")
    box.environment["GIT_TEST_ASSUME_DIFFERENT_OWNER"] = "1"
    #expect(try box.whyUnreadable().contains("another owner and is not a safe.directory"))
    box.environment["PATH"] = box.files["Code"]
    #expect(try box.whyUnreadable().contains("git is not installed"))
  }

  @Test func anAppThatIsNewerThanTheReleaseHasNoBaseline() throws {
    try box.commit(tag: "1.0")
    try box.write(Sandbox.project("Admin", in: "admin", id: "com.example.admin"))
    try box.write(["plain/Code.swift": ""])
    try box.commit()
    #expect(try box.whyUnreadable("admin").contains("1.0 has no app that is Admin"))
    #expect(try box.whyUnreadable("plain").contains("1.0 has no app"))
  }

  @Test func baselinesCanBeNamed() throws {
    try box.commit(tag: "1.0")
    try box.commit(tag: "2.0")
    try box.commit()
    #expect(try box.baselines(named: ["1.0", "2.0"]).map(\.isLastRelease) == [false, true])
    #expect(throws: InputError.self) { try box.search(named: ["3.0"]) }
    #expect(throws: InputError.self) { try box.search(named: ["none", "1.0"]) }
    guard case .declined = try box.search(named: ["none"]) else {
      Issue.record("none names no baseline")
      return
    }
  }
}
