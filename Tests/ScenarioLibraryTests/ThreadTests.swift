#if os(Linux)
  import Drill
  import Foundation
  import Gate
  import OSSupport
  import Results
  import Testing

  /// The cases in fixtures/threads, which are compiled once.
  @Suite(.serialized) struct ThreadTests {
    private static let folder = Result { try TemporaryFolder() }

    private func judge(_ name: String, saves: Bool = false) throws -> ScenarioResult {
      let yaml = """
        faults: [preempt, crash, outage]
        secrets:
          token: { value: tok-12345678, from: { defaults: authToken }, to: { service: auth, account: token } }
        builds:
          - id: "1"
            steps: [{ add: token.from, value: $token }, { add: { defaults: case }, value: "\(name)" }]
          - id: "2"
            swift: { sources: ["\(Library.checkout)/fixtures/threads"], launch: try await launch() }
            \(saves ? "write: { token: save(new) }" : "")
        """
      let path = try Self.folder.get().path + "/scenario.yaml"
      try AtomicFile.write(Data(yaml.utf8), to: path)
      let environment = ProcessInfo.processInfo.environment
      return Gate(options: RunOptions(), environment: environment).judge(path)
    }

    @Test(arguments: [
      "task group, no delete", "main actor", "actor", "barrier", "serial queue", "one permit",
      "one operation", "endless retry", "back-off", "timer that reads", "late migration",
    ])
    func soundCodePasses(name: String) throws {
      let result = try judge(name)
      #expect(result.verdict == .pass, "\(result.problems)")
      #expect(result.findings.map(\.message) == [])
    }

    @Test(arguments: [
      "task group", "concurrent queue", "two permits", "two operations",
      "check outside the lock", "clean-up that assumes its turn",
    ])
    func aRaceIsFoundAndItsThreadsAreNamed(name: String) throws {
      let finding = try #require(try judge(name).findings.first { $0.check == .preserved })
      #expect(finding.faults.contains { $0.kind == .preempt })
      #expect(finding.calls.allSatisfy { $0.thread != nil })
    }

    @Test func anActorDoesNotProtectAcrossAnAwait() throws {
      #expect(try judge("reentrant actor").findings.contains { $0.check == .preserved })
    }

    @Test(arguments: ["retry that gives up", "late clean-up"])
    func aLossInLateWorkIsFound(name: String) throws {
      let finding = try #require(try judge(name).findings.first { $0.check == .preserved })
      #expect(finding.faults.map(\.kind) == [.outage])
      #expect(try #require(finding.calls.last?.secondsLate) >= 60)
    }

    @Test func workThatIsCutOffCostsNoFault() throws {
      let finding = try #require(try judge("done before it is").findings.first)
      #expect(finding.check == .readable)
      #expect(
        finding.faults.map(\.summary.text) == [
          "the user leaves before the work that was put off runs"
        ])
    }

    @Test func aSaveRacesWithTheMigrationUnlessBothTakeTheLock() throws {
      let raced = try judge("save in flight", saves: true)
      #expect(raced.findings.map(\.check) == [.writable])
      #expect(raced.findings.first?.faults.map(\.kind) == [.preempt])
      #expect(try judge("save behind the lock", saves: true).findings.map(\.message) == [])
    }
  }
#endif
