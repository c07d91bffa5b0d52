#if os(Linux)
  import Scenarios
  import Testing
  import Wire

  @Suite(.serialized) struct InterleavingTests {
    private static let inOrder = "a1 a2 b1 b2"
    private static let reversed = "b1 b2 a1 a2"

    /// The order of the marks in every launch with at most `depth` preemptions.
    private func orders(
      of request: LaunchRequest, depth: Int = 2, from firstCall: Int = 0
    ) throws -> Set<String> {
      let trial = try Trial(Workbench.build(), request)
      #expect(trial.end.failure?.detail == nil)
      var found: Set<String> = [trial.marks.joined(separator: " ")]
      guard depth > 0 else { return found }
      for (index, context) in trial.contexts.enumerated().dropFirst(firstCall) {
        for chance in context.chances {
          var next = request
          next.preemptions.append(chance)
          found.formUnion(try orders(of: next, depth: depth - 1, from: index))
        }
      }
      return found
    }

    @Test(arguments: ["group of tasks", "queues", "threads", "operations", "beside main"])
    func twoPreemptionsGiveNearlyEveryInterleaving(behaviour: String) throws {
      let found = try orders(of: Workbench.request(behaviour))
      let expected = [Self.inOrder, Self.reversed, "a1 b1 b2 a2", "a1 b1 a2 b2", "b1 a1 a2 b2"]
      #expect(found.isSuperset(of: expected))
    }

    @Test(arguments: ["soon after", "reentrant actor"])
    func workThatWaitsCanComeInBetween(behaviour: String) throws {
      #expect(try orders(of: Workbench.request(behaviour)).contains("a1 b1 b2 a2"))
    }

    @Test(arguments: ["actor", "lock", "mutex", "one permit", "sync", "main actor"])
    func whatExcludesLetsEitherGoFirstAndNeitherInBetween(behaviour: String) throws {
      #expect(try orders(of: Workbench.request(behaviour)) == [Self.inOrder, Self.reversed])
    }

    @Test(arguments: ["serial queue", "barrier", "one operation", "static"])
    func whatOrdersKeepsItsOrder(behaviour: String) throws {
      #expect(try orders(of: Workbench.request(behaviour)) == [Self.inOrder])
    }

    @Test func aThreadThatPollsDoesNotStarveTheOneThatStandsAside() throws {
      #expect(try orders(of: Workbench.request("polled"), depth: 1) == [Self.inOrder])
    }

    @Test func oneThreadHasNoChances() throws {
      let trial = try Workbench.run("one thread")
      #expect(trial.contexts.map(\.chances) == [[], [], [], []])
      #expect(trial.contexts.map(\.thread) == [0, 0, 0, 0])
    }

    @Test func eachCallNamesItsThread() throws {
      #expect(try Workbench.run("threads").contexts.map(\.thread) == [1, 1, 2, 2])
    }

    @Test(arguments: ["detached", "sleep", "timer"])
    func aWriteCanBeginWhileWorkIsInFlight(behaviour: String) throws {
      var request = Workbench.request(behaviour)
      request.write = SecretWrite(secret: "text", value: SecretBytes(utf8: "a new value"))
      #expect(try orders(of: request, depth: 1) == ["done saved", "saved done"])
    }
  }
#endif
