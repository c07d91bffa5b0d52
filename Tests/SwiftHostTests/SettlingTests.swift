import Scenarios
import Testing
import Wire

@Suite(.serialized, .needsLinux) struct SettlingTests {
  @Test(arguments: [
    "task", "detached", "sleep", "tolerance", "global", "after", "wall", "source", "timer",
    "thread",
    "operation", "semaphore", "group", "contention", "yielding", "heartbeat", "longSleep",
  ])
  func workThatOutlivesTheBodyIsWaitedFor(behaviour: String) throws {
    let trial = try Workbench.run(behaviour)
    #expect(trial.end.failure?.detail == nil)
    #expect(trial.marks == ["done"])
  }

  @Test func readsComeAfterTheWorkHasSettled() throws {
    let trial = try Workbench.run("sleep") { $0.reads = ["text"] }
    #expect(trial.marks == ["done"])
    #expect(trial.calls.last == .readDefault(suite: nil, key: "saved"))
  }

  @Test func lateWorkRunsAfterTheReads() throws {
    let trial = try Workbench.run("far") { $0.reads = ["text"] }
    #expect(trial.end.failure?.detail == nil)
    #expect(trial.calls.first == .readDefault(suite: nil, key: "saved"))
    #expect(trial.marks == ["done"])
    #expect(trial.contexts.first?.secondsLate == nil)
    #expect(try #require(trial.contexts.last?.secondsLate) >= 3600)
  }

  @Test(arguments: ["notified", "polling"], [true, false])
  func aLockedLaunchAsksOnceForTheUnlock(behaviour: String, userUnlocks: Bool) throws {
    var request = Workbench.request(behaviour)
    request.isProtectedDataAvailable = false
    request.reads = ["text"]
    let trial = try Trial(Workbench.build(), request) { call, device in
      if call == .awaitUnlock, userUnlocks { device.unlock() }
      return nil
    }
    #expect(trial.calls.count { $0 == .awaitUnlock } == 1)
    #expect(trial.marks == (userUnlocks ? ["done"] : []))
    #expect(trial.end.failure?.detail == nil)
  }

  @Test func chanceTimeAndThreadsFollowTheSeed() throws {
    let first = try Workbench.run("chance") { $0.seed = 1 }
    var request = Workbench.request("chance")
    request.seed = 1
    let inAnotherParent = try Trial(Workbench.project().build(), request)
    #expect(first.marks.count == 8)
    #expect(first.marks == inAnotherParent.marks)
    #expect(first.output == inAnotherParent.output)
    let other = try Workbench.run("chance") { $0.seed = 2 }
    let pairs = zip(first.output.split(separator: " "), other.output.split(separator: " "))
    #expect(pairs.count { $0 != $1 } == 3)
  }
}
