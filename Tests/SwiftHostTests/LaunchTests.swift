import Scenarios
import Testing
import Wire

@Suite(.serialized, .needsLinux) struct LaunchTests {
  @Test func eachLaunchHasFreshStatics() throws {
    for _ in 0..<3 { #expect(try Workbench.run("count").marks == ["launch 1"]) }
  }

  @Test func theBundleHasItsIdAndInfo() throws {
    #expect(try Workbench.run("bundle").output == "com.example.bench A&B\n")
  }

  @Test func readsRunEvenWhenTheBodyThrows() throws {
    let trial = try Workbench.run("throw") { $0.reads = ["text", "throws"] }
    #expect(trial.end.failure?.detail == nil)
    #expect(trial.end.reads == ["text": .nothing, "throws": .threw])
    #expect(trial.end.readErrors == ["throws": "CancellationError()"])
  }

  @Test func aWriteComesBetweenTheBodyAndTheReads() throws {
    let value = SecretBytes(utf8: "a new value")
    let trial = try Workbench.run("task") {
      $0.write = SecretWrite(secret: "text", value: value)
      $0.reads = ["text", "data"]
    }
    #expect(trial.marks == ["done", "saved"])
    #expect(trial.writeBegan == 1)
    #expect(!trial.end.writeFailed)
    #expect(trial.end.reads == ["text": .value(value), "data": .value(value)])
  }

  @Test(arguments: ["throws", "data"])
  func aWriteThatThrowsOrGivesFalseHasFailed(secret: String) throws {
    let trial = try Workbench.run("task") {
      $0.runsBody = false
      $0.write = SecretWrite(secret: secret, value: SecretBytes(utf8: "a new value"))
    }
    #expect(trial.end.writeFailed)
    #expect(trial.marks.isEmpty)
  }

  @Test func theMigrationIsBlamedAheadOfItsHelpers() throws {
    let build = try Workbench.build()
    let lines = try Workbench.run("migrate").exchanges.map {
      build.frames(at: $0.site).map(\.position.line)
    }
    let expected = try ["first", "second"].map { call in
      try ["blamed", "beneath"].map { try Workbench.line("\($0) \(call)", in: "Migration.swift") }
    }
    #expect(lines == expected)
  }

  @Test func aGetterThatMovesTheSecretIsTheMigration() throws {
    let site = try #require(try Workbench.run("lazy").exchanges.last?.site)
    let line = try Workbench.build().frames(at: site).first?.position.line
    #expect(try line == Workbench.line("moves on first use", in: "Migration.swift"))
  }

  @Test func rehearsedCallsAreStillReported() throws {
    let plain = try Workbench.run("branch")
    for count in 1...plain.exchanges.count {
      let trial = try Workbench.run("branch") {
        $0.rehearsed = Array(plain.exchanges.prefix(count))
      }
      #expect(trial.calls == plain.calls)
    }
  }

  @Test func aReplyThatDiffersFromTheRehearsedOneWins() throws {
    var request = Workbench.request("branch")
    request.rehearsed = try Workbench.run("branch").exchanges
    let trial = try Trial(Workbench.build(), request) { call, _ in
      call == .readDefault(suite: nil, key: "second")
        ? StorageReply(.success, value: .text("b")) : nil
    }
    #expect(trial.marks == ["none", "b"])
  }

  @Test(arguments: 0...4)
  func anAbandonedLaunchDoesNotDisturbTheNext(calls: Int) throws {
    let plain = try Workbench.run("branch")
    var request = Workbench.request("branch")
    request.rehearsed = Array(plain.exchanges.prefix(2))
    var launch = try Workbench.build().start(request)
    for index in 0..<calls {
      _ = try launch.resume(with: index == 0 ? nil : plain.exchanges[index - 1].reply)
    }
    launch.abandon()
    launch.abandon()
    #expect(try Workbench.run("branch").calls == plain.calls)
  }
}
