#if os(Linux)
  import Basics
  import Scenarios
  import SwiftHost
  import Testing
  import Wire

  /// A launch that is answered from earlier ones is the one that a process would have made.
  @Suite struct RecallTests {
    private func run(
      _ build: SwiftBuild, _ behaviour: String, seed: UInt64, recalling: Bool,
      struckAt index: Int = -1
    ) throws -> Trial {
      var request = Workbench.request(behaviour)
      (request.seed, request.mayBeRecalled) = (seed, recalling)
      var calls = 0
      return try Trial(build, request) { _, _ in
        defer { calls += 1 }
        return calls == index ? StorageReply(.success, value: .text("1")) : nil
      }
    }

    @Test func newAndKnownRepliesGiveWhatAProcessGives() throws {
      let build = try Workbench.project().build()
      for (seed, index) in zip(UInt64(1)..., [-1, -1, 20, 20, 60, 2, -1, 60, 78, 78]) {
        let trial = try run(build, "long", seed: seed, recalling: true, struckAt: index)
        let expected = try run(build, "long", seed: seed, recalling: false, struckAt: index)
        #expect(trial.calls == expected.calls)
        #expect(trial.contexts == expected.contexts)
        #expect(trial.output == expected.output)
      }
    }

    /// Its first key has the real id of its process, which no two launches share.
    private func unrepeatable() throws -> SwiftBuild {
      let launch = """
        import Foundation
        let key = String(try String(contentsOfFile: "/proc/self/stat", encoding: .utf8).prefix { $0 != " " })
        _ = UserDefaults.standard.string(forKey: key)
        print(key, UserDefaults.standard.string(forKey: "last") ?? "")
        """
      return try Project(["App/Empty.swift": "import Foundation"], launch: launch).build()
    }

    @Test func aKnownLaunchIsNotRunAgain() throws {
      let build = try unrepeatable()
      let outputs = try [true, true, false].map {
        try run(build, "", seed: 1, recalling: $0).output
      }
      #expect(outputs[0] == outputs[1] && outputs[0] != outputs[2])
    }

    @Test func aProcessThatStraysFromTheKnownCallsGivesNoVerdict() throws {
      let build = try unrepeatable()
      let last = try run(build, "", seed: 1, recalling: true).calls.count - 1
      #expect(throws: NoVerdict.self) {
        try run(build, "", seed: 1, recalling: true, struckAt: last)
      }
    }

    @Test(arguments: ["UUID()", "Int.random(in: 0..<1 << 60)", "arc4random()", "rand()"])
    func aLaunchThatDrawsANumberIsRunForEachSeed(draw: String) throws {
      let build = try Project(
        ["App/Empty.swift": "import Foundation"], launch: "import Foundation\nprint(\(draw))"
      ).build()
      let outputs = try [1, 2, 1].map { try run(build, "", seed: $0, recalling: true).output }
      #expect(outputs[0] != outputs[1] && outputs[0] == outputs[2])
    }
  }
#endif
