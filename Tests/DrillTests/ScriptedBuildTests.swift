import Basics
import Results
import Scenarios
import Synchronization
import Testing
import Wire

@testable import Drill

/// Makes a fixed list of calls and then ends as told: the ways to end that steps do not have.
private struct ScriptedBuild: Build {
  struct Process: Launch {
    var calls: [StorageCall]
    let end: @Sendable (StorageReply?) -> LaunchEnd
    var isCheckpoint: Bool { false }

    func abandon() {}

    mutating func resume(with reply: StorageReply?) -> LaunchEvent {
      calls.isEmpty
        ? .ended(end(reply)) : .call(calls.removeFirst(), CallSite([UInt64(calls.count)]))
    }
  }

  var calls: @Sendable () -> [StorageCall] = { [readToken] }
  var end: @Sendable (StorageReply?) -> LaunchEnd = { _ in LaunchEnd() }
  var observesLock: Bool { false }

  func start(_ request: LaunchRequest) -> any Launch { Process(calls: calls(), end: end) }
  func frames(at site: CallSite) -> [SourceFrame] { [] }

  func judged(jobs: Int = 1) throws -> ScenarioResult {
    var scenario = try scenario(
      update(to: nil, secret: "value: correct-horse-battery", steps: "continue"))
    scenario.builds[1].app.body = .code(self, Program.Accessors())
    var drill = Drill()
    drill.jobs = jobs
    return try drill.judge(scenario)
  }
}

private let readToken = StorageCall.copy([
  .itemClass: .text("genp"), .service: .text("old"), .returnData: .bool(true),
])

private func ending(_ kind: LaunchFailure.Kind, _ detail: String = "") -> LaunchEnd {
  var end = LaunchEnd()
  end.failure = LaunchFailure(kind, detail: detail)
  return end
}

@Suite struct ScriptedBuildTests {
  @Test func aTrapUnderAFaultFailsCompletes() throws {
    let result = try ScriptedBuild(end: { $0?.status == .io ? ending(.trapped) : LaunchEnd() })
      .judged()
    #expect(result.failing == [.completes])
    #expect(result.finding(.completes)?.faults.map(\.status) == [-36])
  }

  @Test func aSecretInATrapIsFoundAndMasked() throws {
    let result = try ScriptedBuild(end: { _ in
      ending(.trapped, "bad correct-horse-battery of 21 bytes")
    }).judged()
    #expect(result.failing == [.completes, .secrecy])
    #expect(result.finding(.completes)?.message == "build 2 traps: bad <secret> of # bytes")
  }

  @Test func aHangEndsTheSearchAlikeOnAnyNumberOfThreads() throws {
    let build = ScriptedBuild(end: { $0?.status == .notAvailable ? ending(.hung) : LaunchEnd() })
    let result = try build.judged()
    #expect(result.verdict == .fail)
    #expect(result.problems.count == 1)
    #expect(try build.judged(jobs: 4) == result)
  }

  @Test func aBuildThatDoesNotRepeatItselfIsIncomplete() throws {
    let counter = Atomic(0)
    let build = ScriptedBuild(calls: {
      [.readDefault(suite: nil, key: "k\(counter.add(1, ordering: .relaxed).newValue)"), readToken]
    })
    #expect(try build.judged().verdict == .incomplete)
  }

  @Test func aBuildWithNoCallOrAnUncoveredOneGetsNoVerdict() {
    #expect(throws: NoVerdict.self) { try ScriptedBuild(calls: { [] }).judged() }
    let error = #expect(throws: NoVerdict.self) {
      try ScriptedBuild(calls: { [.unsupported("SecMagic")] }).judged()
    }
    #expect(error?.message.contains("SecMagic") == true)
  }
}
