import Scenarios
import Testing

@Suite(.serialized, .needsLinux) struct FailureTests {
  @Test func aTrapKeepsItsCallsOutputMessageAndLine() throws {
    let plain = try Workbench.run("trap")
    let trial = try Workbench.run("trap") { $0.rehearsed = plain.exchanges }
    let failure = try #require(trial.end.failure)
    #expect(failure.kind == .trapped)
    #expect(failure.detail == "Fatal error: gave up")
    #expect(trial.marks == ["done"])
    #expect(trial.output.contains("last words\n"))
    let printed = trial.end.output.first { $0.site != nil }
    let lines = try [failure.site, printed?.site].map {
      try Workbench.build().frames(at: #require($0)).first?.position.line
    }
    #expect(try lines == [Workbench.line("gave up"), Workbench.line("\"last\"")])
  }

  @Test(arguments: [
    ("overflow", LaunchFailure.Kind.trapped, "stack overflow"),
    ("exit", .trapped, "calls exit()"),
    ("pollForever", .hung, "still waiting after 5000 timers"),
    ("deadlock", .hung, "never happens"),
    ("flood", .hung, "prints more than"),
    ("errorFlood", .hung, "prints more than"),
    ("allocate", .hung, "memory"),
  ])
  func aLaunchThatGoesWrongIsStopped(behaviour: String, kind: LaunchFailure.Kind, words: String)
    throws
  {
    let failure = try #require(try Workbench.run(behaviour).end.failure)
    #expect(failure.kind == kind)
    #expect(failure.detail.contains(words))
    #expect(try Workbench.run("count").marks == ["launch 1"])
  }

  @Test func aLoopIsStoppedAtTheTimeout() throws {
    let project = try Workbench.project()
    project.options.timeout = 0.3
    let failure = try Trial(project.build(), Workbench.request("spin")).end.failure
    #expect(failure?.kind == .hung)
    #expect(failure?.detail == "it was still running after 0.3 s (see --timeout)")
  }
}
