import Results
import Scenarios
import Testing
import Wire

@testable import Drill

/// Losses that a search hides if it merges too much, or allows too much.
@Suite struct SoundnessTests {
  @Test func anAllowanceForOneSecretLeavesTheChecksOnAnotherOn() throws {
    let result = try judge(
      """
      secrets:
        legacy: { from: { service: old, account: l }, to: { service: new, account: l } }
        token: { from: { defaults: t }, to: { service: new, account: t } }
      allow: [{ check: readable, secret: legacy, reason: moved lazily }]
      builds:
        - id: "1"
        - id: "2"
          steps: [{ read: token.from }, { add: token.to, value: $value, catch: { duplicate: continue } }]
      """)
    #expect(result.verdict == .fail)
    #expect(result.findings.filter { $0.allowed == nil }.map(\.check) == [.cleanup])
  }

  @Test func anAllowanceForOneBuildDoesNotExcuseTheSameLineInAnother() throws {
    let result = try judge(
      """
      x-steps: &rewrite [{ read: token.from }, { delete: token.from }, { add: token.from, value: $value }]
      secrets: { token: { from: { service: s, account: t } } }
      upgrades: chain
      allow: [{ check: preserved, build: "2", reason: shipped }, { check: order, reason: known }]
      builds: [{ id: "1" }, { id: "2", steps: *rewrite }, { id: "3", steps: *rewrite }]
      """)
    #expect(result.verdict == .fail)
    #expect(result.findings.filter { $0.check == .preserved }.map(\.allowed) == [nil, "shipped"])
  }

  @Test func aPowerLossThatEndsInAKnownStoreIsJudged() throws {
    let result = try judge(
      """
      upgrades: chain
      secrets: { token: { from: { service: s, account: t }, to: { defaults: t } } }
      allow: [{ check: preserved, build: "2", reason: shipped }]
      builds:
        - id: "1"
        - { id: "2", steps: [{ read: token.from }, { delete: token.from }, { add: token.from, value: $value }] }
        - { id: "3", steps: [{ move: token }] }
      """)
    let open = result.findings.filter { $0.allowed == nil }
    #expect(open.map { $0.faults.map(\.kind) } == [[.powerLoss]])
  }

  @Test func aStateThatACrashLeavesDuringASaveMustRecover() throws {
    let staging = "{ service: staging, account: t }"
    let save =
      "{ add: \(staging), value: $new }, { delete: token.from }, { add: token.from, value: $new }, "
      + "{ delete: \(staging) }"
    let result = try judge(
      update(
        to: nil, steps: "continue", build: "write: { token: [\(save)] }", top: "faults: [crash]"))
    #expect(result.failing == [.recovers])
  }

  @Test func anExtensionsSaveIsJudgedAfterALaunchThatChangedNothing() throws {
    let widget =
      "{ groups: [TEAMID0000.com.example.app], steps: [{ read: token.from }], "
      + "write: { token: [{ add: token.from, value: $new, catch: { duplicate: continue } }] } }"
    let result = try judge(update(to: nil, steps: "continue", build: "processes: { w: \(widget) }"))
    #expect(result.failing == [.writable])
  }

  @Test func aStateAtTheEndOfAStreakIsFollowedWhenAFaultReachesItAgain() throws {
    // Each launch counts one more, and the fourth loses the token.
    let count = (1...3).reversed().map {
      "{ if-marked: \($0), then: [{ mark: \($0 + 1) }, \($0 == 3 ? "{ delete: token.from }, " : "")stop] }"
    }
    let steps = "{ read: token.from }, \(count.joined(separator: ", ")), { mark: 1 }"
    let yaml = update(to: nil, steps: steps, top: "marker: { key: n, version: 1 }\nfaults: [error]")
    #expect(try judge(yaml).failing.contains(.preserved))
    let shallow = try judge(yaml) { $0.depth = 0 }
    #expect(!shallow.explored.closed)
    #expect(shallow.notes.contains { $0.message.text.hasPrefix("each launch changes defaults:n") })
  }

  @Test func aSavedPersistentReferenceTellsStatesApart() throws {
    // After an error the item is replaced by an equal one, and the saved reference leads nowhere.
    let result = try judge(closure: { send in
      let item: Attributes = [.itemClass: .text("genp"), .service: .text("old")]
      let saved = send(.readDefault(suite: nil, key: "reference")).value
      guard let saved else {
        let reference = send(.copy(item.merging([.returnPersistentReference: .bool(true)]) { $1 }))
        guard let value = reference.value else { return }
        _ = send(.writeDefault(suite: nil, key: "reference", value: value))
        return
      }
      let found = send(.copy([.valuePersistentReference: saved, .returnData: .bool(true)]))
      if found.status == .itemNotFound {
        _ = send(.writeDefault(suite: nil, key: "leak", value: send(.copy(readAll)).value))
      } else if found.status == .io, let value = send(.copy(readAll)).value {
        let token = item.merging([.account: .text("token")]) { $1 }
        _ = send(.delete(token))
        _ = send(.add(token.merging([.valueData: value]) { $1 }))
      }
    })
    #expect(result.failing.contains(.secrecy))
  }

  @Test func aCheckThatLookedAtNothingIsSkipped() throws {
    let result = try judge(update(steps: "{ move: token }")) { $0.depth = 0 }
    #expect(result.checks[.recovers] == .skipped && result.checks[.undeclared] == .skipped)
    #expect(result.checks[.preserved] == .pass)
  }
}

private let readAll: Attributes = [
  .itemClass: .text("genp"), .service: .text("old"), .returnData: .bool(true),
]

private typealias Send = (StorageCall) -> StorageReply

/// A launch written as a function. It is run again from its start for each new reply.
private struct FunctionBuild: Build {
  struct Process: Launch {
    let body: @Sendable (Send) -> Void
    var replies: [StorageReply] = []
    var isCheckpoint: Bool { true }

    func abandon() {}

    mutating func resume(with reply: StorageReply?) -> LaunchEvent {
      if let reply { replies.append(reply) }
      var known = replies[...]
      var next: StorageCall?
      body { call in
        if let reply = known.popFirst() { return reply }
        next = next ?? call
        return StorageReply(.notAvailable)
      }
      return next.map { .call($0, CallSite([UInt64(replies.count)])) } ?? .ended(LaunchEnd())
    }
  }

  let body: @Sendable (Send) -> Void
  var observesLock: Bool { false }

  func start(_ request: LaunchRequest) -> any Launch { Process(body: body) }
  func frames(at site: CallSite) -> [SourceFrame] { [] }
}

private func judge(closure: @escaping @Sendable (Send) -> Void) throws -> ScenarioResult {
  var scenario = try scenario(update(to: nil, steps: "continue", top: "faults: [error]"))
  scenario.builds[1].app.body = .code(FunctionBuild(body: closure), Program.Accessors())
  return try Drill().judge(scenario)
}
