import Drill
import Results
import Testing

/// The user's life after the update.
struct SignInTests {
  private let upsert =
    "{ update: token.to, value: $new, catch: { notFound: [{ add: token.to, value: $new }] } }"
  private let clear = "{ delete: token.to, catch: { notFound: continue } }"

  /// Starts clean whenever it finds neither its record nor an old token.
  private func judged(erasing more: String, write: String? = nil) throws -> ScenarioResult {
    let upgrade = """
      { read: { defaults: done }, then: [stop], catch: { notFound: continue } }, \
      { read: token.from, catch: { notFound: [\(clear)] } }, { move: token }, \
      { add: { defaults: done }, value: x }
      """
    let accessors = """
      read: { token: [{ read: token.to }] }, write: { token: [\(write ?? upsert)] }, \
      erase: { token: [\(clear)\(more)] }
      """
    return try judge(update(steps: upgrade, build: accessors)) { $0.depth = 0 }
  }

  @Test func aSignOutThatErasesTheRecordLosesTheNextSignIn() throws {
    let result = try judged(erasing: ", { delete: { defaults: done } }")
    let finding = try #require(result.finding(.writable))
    #expect(result.failing == [.writable] && finding.faults.isEmpty)
    #expect(finding.defect == "sign-out-erases-marker")
    #expect(finding.message.text.contains("the sign-out removed defaults:done"))
    #expect(try judged(erasing: "").verdict == .pass)
  }

  @Test func aWriteThatOnlyRenewsASessionNeedNotWorkAfterASignOut() throws {
    #expect(try judged(erasing: "", write: "{ update: token.to, value: $new }").verdict == .pass)
  }

  private func saving(as place: String, secret: String = "", more: String = "") throws
    -> ScenarioResult
  {
    let item = "service: s, account: token"
    let add = "{ add: { \(item), \(place) }, value: $new }"
    return try judge(
      """
      secrets: { token: { from: auto, to: auto, \(secret) } }
      builds:
        - id: "1"
          groups: [T.shared, T.own]
          steps: [{ add: { \(item), accessible: afterFirstUnlock }, value: $token }]
        - id: "2"
          groups: [T.shared, T.own]
          read: { token: [{ read: { \(item) } }] }
          write: { token: [{ update: { \(item) }, value: $new, catch: { notFound: [\(add)] } }] }
          \(more)
      """
    ) { $0.depth = 0 }
  }

  @Test func aNewProtectionClassIsShownAndFailsOnlyInTheBackground() throws {
    let shown = try saving(as: "accessible: whenUnlocked")
    #expect(shown.verdict == .pass)
    #expect(
      shown.notes.contains { $0.message.text.hasSuffix("as whenUnlocked, not afterFirstUnlock") })
    let flag = "readInBackground: true"
    let needed = try saving(as: "accessible: whenUnlocked", secret: flag)
    #expect(needed.verdict == .fail && needed.finding(.writable)?.defect == "stricter-protection")
    let same = try saving(as: "accessible: afterFirstUnlock", secret: flag)
    #expect(same.verdict == .pass && same.notes.isEmpty)
  }

  @Test(arguments: [("T.own", Verdict.fail), ("T.shared", .pass)])
  func anExtensionMustReadWhatTheAppNowSaves(group: String, verdict: Verdict) throws {
    let widget = """
      processes: { widget: { groups: [T.shared], steps: [continue], \
      read: { token: [{ read: { service: s, account: token } }] } } }
      """
    #expect(try saving(as: "group: \(group)", more: widget).verdict == verdict)
  }
}
