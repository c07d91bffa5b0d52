import Basics
import Entitlements
import FormatSupport
import Foundation
import Testing

@Suite struct EntitlementsComparisonTests {
  private func compare(_ files: Files, team: String? = nil) throws -> EntitlementsComparison {
    try EntitlementsComparison(
      old: .init(files["old"], team: team), new: .init(files["new"], team: team), variables: [:])
  }

  @Test func aLostGroupFailsAndNamesTheFix() throws {
    let comparison = try compare(
      Files(["old": entitlementsFile("T.a", "T.b"), "new": entitlementsFile("T.b", "T.c")]),
      team: "T")
    #expect(comparison.losesGroup)
    #expect(comparison.lines.contains("  error: lost group T.a"))
    #expect(comparison.lines.contains { $0.contains("transitional build") })
    let json = try #require(
      JSONSerialization.jsonObject(with: JSONEncoder().encode(comparison)) as? [String: Any])
    #expect(json["lost"] as? [String] == ["T.a"] && json["gained"] as? [String] == ["T.c"])
    #expect(json["defaultGroup"] as? [String: String] == ["old": "T.a", "new": "T.b"])
  }

  @Test func whatDependsOnAnUnknownBundleIDIsSaidTo() throws {
    let (own, none) = (entitlementsFile("T.com.acme.shop"), entitlementsFile())
    let error = #expect(throws: InputErrors.self) {
      try compare(Files(["old": own, "new": none]), team: "T")
    }
    #expect(error?.errors.first?.message.contains("depends on the bundle id") == true)

    let declared = try compare(Files(["old": none, "new": own]), team: "T")
    #expect(declared.app.consequences.map(\.severity) == [.note, .note])
    let shared = try compare(
      Files(["old": entitlementsFile("T.com.acme.shared"), "new": none]), team: "T")
    #expect(shared.losesGroup && shared.notes.contains { $0.contains("depends on the bundle id") })
  }

  @Test func reorderingWarnsAndPasses() throws {
    let comparison = try compare(
      Files(["old": entitlementsFile("T.a", "T.b"), "new": entitlementsFile("T.b", "T.a")]))
    #expect(!comparison.losesGroup)
    #expect(
      comparison.app.consequences.map(\.message) == ["the default group changes from T.a to T.b"])
  }

  @Test func aNewTeamOrAppIDIsNamedAsTheCause() throws {
    let old = Executables.bundle("old", id: "com.a", appGroups: ["group.a"])
    let moved = try compare(
      Files(old, Executables.bundle("new", id: "com.a", team: "TEAM000002", appGroups: ["group.a"]))
    )
    #expect(moved.app.groups.lost == ["TEAM000001.com.a"])
    #expect(
      moved.app.consequences.first?.message
        == "the team prefix changes from TEAM000001 to TEAM000002")
    #expect(moved.app.consequences.first?.help?.contains("the app group group.a") == true)
    let renamed = try compare(
      Files(old, Executables.bundle("new", id: "com.b", appGroups: ["group.a"])))
    #expect(
      renamed.losesGroup
        && renamed.app.consequences.first?.message == "the app id changes from com.a to com.b")
  }

  @Test func anExtensionThatLosesAGroupFails() throws {
    let comparison = try compare(
      Files(
        Executables.bundle("old", id: "a", groups: ["s"]),
        Executables.bundle("new", id: "a", groups: ["s"]),
        Executables.bundle("old/PlugIns/W.appex", id: "a.w", groups: ["s"]),
        Executables.bundle("new/Extensions/Renamed.appex", id: "a.w")))
    #expect(comparison.losesGroup && comparison.app.groups.lost.isEmpty)
    #expect(comparison.extensions.map(\.groups.lost) == [["TEAM000001.s"]])
  }

  @Test(arguments: [("s", false), ("private", true)])
  func aRemovedExtensionFailsOnlyForADeclaredGroupThatNobodyKeeps(group: String, fails: Bool) throws
  {
    let comparison = try compare(
      Files(
        Executables.bundle("old", id: "a", groups: ["s"]),
        Executables.bundle("new", id: "a", groups: ["s"]),
        Executables.bundle("old/PlugIns/W.appex", id: "a.w", groups: [group])))
    #expect(comparison.extensions.map(\.presence) == [.removed])
    #expect(comparison.losesGroup == fails)
  }

  @Test func aSourceFileTakesItsIdentityFromASignedBuild() throws {
    let source = entitlementsFile("$(AppIdentifierPrefix)$(CFBundleIdentifier).s")
    let comparison = try compare(
      Files(Executables.bundle("old", id: "com.a", groups: ["com.a.s"]), ["new": source]))
    #expect(comparison.app.consequences.isEmpty && comparison.notes.count == 1)
  }

  @Test func doesNotGuessWhetherALiteralPrefixIsTheTeams() throws {
    let files = try Files([
      "old": entitlementsFile("ABCDE12345.s"), "new": entitlementsFile("$(AppIdentifierPrefix)s"),
    ])
    #expect(failure { try compare(files) }.contains("pass --team"))
    #expect(try !compare(files, team: "ABCDE12345").losesGroup)
    #expect(try compare(files, team: "OTHER12345").losesGroup)
  }
}
