import Basics
import Drill
import Results
import Testing

/// A finding says what differs.
struct DifferenceTests {
  private func reading(_ query: String, from: String, more: String = "") throws -> ScenarioResult {
    let read = "read: { token: [{ read: { \(query) } }] }, \(more)"
    return try judge(update(from: "{ \(from) }", to: nil, steps: "continue", build: read))
  }

  @Test(arguments: [
    ("service: s, account: a", "service: t, account: a", "s/a", "t/a"),
    ("defaults: a", "service: s, account: a", "defaults:a", "s/a"),
    (
      "service: s, account: a", "service: s, account: a, accessible: afterFirstUnlock",
      "s/a (whenUnlocked)", "s/a (afterFirstUnlock)"
    ),
    (
      "service: s, account: a", "service: s, account: a, label: L", "s/a (no label)",
      "s/a (label: L)"
    ),
    (
      "class: internetPassword, server: h, account: a, securityDomain: one",
      "class: internetPassword, server: h, account: a, securityDomain: two",
      "internet:h/a (domain one)", "internet:h/a (domain two)"
    ),
  ])
  func whatWasSavedStandsBesideWhatIsAsked(
    from: String, query: String, saved: String, asked: String
  )
    throws
  {
    let finding = try #require(reading(query, from: from).finding(.readable))
    #expect(finding.saved?.text == saved && finding.asked?.text == asked)
  }

  @Test func aRefusedCallNamesItsKeyOrItsGroup() throws {
    let item = "service: s, account: a"
    let foreign = try reading("\(item), group: T.other", from: item).finding(.readable)
    #expect(foreign?.message.text.contains("gives -34018 for the group T.other") == true)
    let synced = "{ service: n, account: a, synchronizable: true, accessControl: userPresence }"
    let steps = "{ read: token.from }, { add: \(synced), value: $value }"
    let refused = try judge(update(steps: steps)).finding(.readable)
    #expect(refused?.message.text.contains("the add gives -50 for kSecAttrSynchronizable") == true)
  }

  @Test func whatBefallsEveryoneLeadsAndItsConsequencesFollowIt() throws {
    let other = "{ service: t, account: a }"
    let accessors = """
      write: { token: [{ update: \(other), value: $new }] }, \
      erase: { token: [{ delete: \(other), catch: { any: continue } }] }
      """
    let result = try reading(
      "service: t, account: a", from: "service: s, account: a", more: accessors)
    #expect(result.failing == [.readable, .writable, .erasable])
    #expect(Set(result.findings.map(\.cause)) == [result.finding(.readable)?.case])
  }

  @Test(arguments: [
    "{ delete: token.from }, { add: token.to, value: $value }",
    "{ add: token.to, value: $value, catch: { duplicate: continue } }, { delete: token.from }",
  ])
  func theAdviceForANewClassIsNotToMoveTheItem(steps: String) throws {
    let to = "{ service: old, account: token, accessible: afterFirstUnlock }"
    let result = try judge(update(to: to, steps: "{ read: token.from }, " + steps))
    #expect(result.finding(.preserved)?.defect == "reprotects-by-deleting")
  }

  @Test func anOldBuildThatStoresNothingShowsItsCalls() {
    let error = #expect(throws: InputError.self) {
      try judge(
        """
        secrets: [token]
        builds:
          - { id: "1", steps: [{ add: { service: s, account: a, group: OLDID67890.app }, value: $token }] }
          - { id: "2", steps: [continue] }
        """)
    }
    #expect(error?.message.contains("add s/a in OLDID67890.app: -34018") == true)
    #expect(error?.help?.contains("'team: OLDID67890'") == true)
  }

  @Test func deletingASpareCopyIsNoMoveButDeletingBothIsALoss() throws {
    func deleting(_ accounts: String...) throws -> ScenarioResult {
      let deletes = accounts.map { "{ delete: { account: \($0) }, catch: { notFound: continue } }" }
      let adds = ["main", "spare"].map { "{ add: { service: s, account: \($0) }, value: $token }" }
      return try judge(
        """
        secrets: [token]
        builds:
          - { id: "1", steps: [\(adds.joined(separator: ", "))] }
          - { id: "2", steps: [\(deletes.joined(separator: ", "))], read: { token: [{ read: { account: main } }] } }
        """)
    }
    #expect(try deleting("spare").verdict == .pass)
    #expect(try deleting("spare", "main").failing.isSuperset(of: [.order, .preserved]))
  }
}
