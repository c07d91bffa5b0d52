import Drill
import Results
import Testing

/// With no flag to be read, it takes the device for a new one and wipes the token.
private func wipe(also steps: String = "", top: String) -> String {
  """
  secrets:
    token: { from: { service: old, account: token } }
  builds:
    - id: "1"
      steps: [{ add: token.from, value: $token }, { add: { defaults: seen }, value: x }]
    - id: "2"
      steps:
        - { read: { defaults: seen }, catch: { notFound: [{ delete: token.from }] } }
        \(steps)
  \(top)
  """
}

@Suite struct StartTests {
  @Test(arguments: [
    ("", Verdict.fail), ("start: background", .fail), ("start: foreground", .pass),
    ("start: unknown", .incomplete), ("start: unknown\nwarn: [preserved, order]", .pass),
  ])
  func aLossBeforeTheFirstUnlockCountsIfTheAppCanStartThen(top: String, verdict: Verdict) throws {
    #expect(try judge(wipe(top: top)).verdict == verdict)
  }

  @Test func whatIsInDoubtIsShownAndSaysWhatWouldSettleIt() throws {
    let result = try judge(wipe(top: "start: unknown"))
    let loss = try #require(result.finding(.preserved))
    #expect(loss.severity == .warning)
    #expect(loss.assumes.contains("the app can run this code before the first unlock"))
    #expect(result.problems.map(\.location?.line) == [8])
    #expect(result.problems.first?.message.text.contains("`start: foreground`") == true)
  }

  @Test(arguments: ["unknown", "foreground"])
  func aLossThatNeedsNoSuchStartIsStillAnError(start: String) throws {
    let steps = "- { read: token.from, catch: { io: [{ delete: { defaults: seen } }] } }"
    let result = try judge(wipe(also: steps, top: "start: \(start)"))
    #expect(result.verdict == .fail)
    #expect(result.finding(.preserved)?.faults.map(\.kind) == [.error])
  }

  @Test func theDeviceStillLocksMidway() throws {
    let steps = "{ read: token.from, catch: { interactionNotAllowed: [{ delete: token.from }] } }"
    let top = "start: foreground\nfaults: [lock, before-first-unlock]"
    let result = try judge(update(to: nil, steps: steps, top: top))
    #expect(result.finding(.preserved)?.faults.map(\.kind) == [.lock])
  }
}
