#if os(Linux)
  import Scenarios
  import SwiftHost
  import Testing
  import Wire

  /// A launch that is forked part of the way, or goes on without a reply, is one run from the start.
  @Suite struct WaypointTests {
    /// The launch in which call `index` gets `reply`.
    private func run(
      _ build: SwiftBuild, giving reply: StorageReply, at index: Int, rehearsing: [Exchange] = [],
      hasFile: Bool = false
    ) throws -> Trial {
      var request = Workbench.request("long")
      request.rehearsed = rehearsing
      if hasFile { request.files.files[FilePath(path: "Documents/count")] = SecretBytes([0]) }
      var calls = 0
      return try Trial(build, request) { _, _ in
        defer { calls += 1 }
        return calls == index ? reply : nil
      }
    }

    private func printed(in trial: Trial) -> [String] {
      trial.end.output.filter { $0.site != nil }.map(\.bytes.exposedText)
    }

    @Test(arguments: [false, true]) func everyFaultGivesWhatItGivesFromTheStart(hasFile: Bool)
      throws
    {
      let (forked, fresh) = try (Workbench.project().build(), Workbench.build())
      let plain = try run(fresh, giving: StorageReply(.success), at: -1, hasFile: hasFile)
      let last = try #require(plain.calls.firstIndex(of: .readDefault(suite: nil, key: "trap")))
      let reply = StorageReply(.success, value: .text("1"))
      var failures = 0
      for index in [20, 20, 22, 60, 61, 78, last, last, 10, 2, 40] {
        let prefix = Array(plain.exchanges.prefix(index))
        let trial = try run(forked, giving: reply, at: index, rehearsing: prefix, hasFile: hasFile)
        let expected = try run(fresh, giving: reply, at: index, hasFile: hasFile)
        #expect(trial.calls == expected.calls)
        #expect(trial.contexts == expected.contexts)
        #expect(printed(in: trial) == printed(in: expected))
        #expect(trial.end.failure?.detail == expected.end.failure?.detail)
        if trial.end.failure != nil { failures += 1 }
      }
      #expect(failures == 2)
    }

    @Test(arguments: [[:], ["second": StoredValue.text("stale")]])
    func defaultsThatAreSentAheadChangeNothing(sent: [String: StoredValue]) throws {
      let plain = try Workbench.run("branch")
      let trial = try Workbench.run("branch") { $0.standardDefaults = sent }
      #expect(trial.calls == plain.calls)
      #expect(trial.marks == plain.marks)
    }

    @Test func aWrongPresumptionRepeatsNoCallAndNoOutput() throws {
      let locked = StorageReply(.success, isProtectedDataAvailable: false)
      let trial = try run(Workbench.build(), giving: locked, at: 1)
      #expect(try trial.calls == Workbench.run("long").calls)
      #expect(trial.output.hasPrefix("begun\n") && !trial.output.dropFirst().contains("begun"))
    }
  }
#endif
