import Drill
import Foundation
import Results
import Scenarios
import Testing

@Suite(.enabled(if: Bench.canRunApp)) struct UpdateTests {
  @Test func aSafeUpdatePassesAndLeavesNothingBehind() throws {
    let bench = try Bench()
    let (result, files) = try bench.run()
    #expect(result.verdict == .pass, "\(result.complaint) \(result.findings)")
    let passed = Set(result.checks.filter { $0.value == .pass }.keys)
    #expect(passed == [.readable, .idempotent, .preserved, .cleanup, .marker, .completes])
    #expect(result.checks[.order] == .skipped)
    #expect(result.environment == .simulator && result.osVersion == "iOS 18.2" && files.isEmpty)
    #expect(Set(result.builds.compactMap(\.sourceHash)).count == 2)
    #expect(
      bench.verbs.filter { $0 != "get_app_container" } == [
        "list", "create", "boot", "bootstatus", "list", "install", "launch", "install", "launch",
        "launch", "launch", "launch", "launch", "shutdown", "delete",
      ])
    #expect(bench.text(of: "commands").contains(" iPhone-16 iOS-18-2-iPhone17-1\n"))
    #expect(bench.text(of: "keychain.plist").contains("<array/>"))
  }

  @Test(
    arguments: [
      ("loses", [.readable, .preserved]), ("idle", [.readable]), ("wrong-class", [.readable]),
      ("syncs", [.readable]),
      ("wrong-group", [.readable]), ("cannot-read", [.readable]), ("leaves-copy", [.cleanup]),
      ("no-marker", [.marker]), ("second-launch-deletes", [.idempotent, .preserved]),
      ("drops-damage", [.preserved]), ("crashes-on-damage", [.completes]), ("prints", [.secrecy]),
    ] as [(String, Set<Check>)])
  func aFaultyUpdateFailsAndKeepsItsSimulator(behaviour: String, checks: Set<Check>) throws {
    let bench = try Bench(new: behaviour)
    let (result, files) = try bench.run()
    #expect(result.verdict == .fail && result.failed == checks)
    #expect(!bench.verbs.contains("delete"))
    #expect(result.notes.contains { $0.message.text.contains("xcrun simctl delete 9C49") })
    for name in ["steps.txt", "status-2-migrate.json", "entitlements-1.txt", "entitlements-2.txt"] {
      #expect(files.keys.contains { $0.hasSuffix("/" + name) })
    }
  }

  @Test func aKeptLogHasNeitherTheSecretNorItsLength() throws {
    let files = try Bench(new: "prints").run().files
    let log = try #require(files.first { $0.key.hasSuffix("app.log") }?.value)
    #expect(String(decoding: log, as: UTF8.self) == "migrating <secret>, # letters\n")
  }

  @Test func findingsAreAlikeFromRunToRunThoughSuffixesDiffer() throws {
    let (first, second) = (try Bench(new: "loses").run(), try Bench(new: "loses").run())
    #expect(first.result.findings.map(\.case) == second.result.findings.map(\.case))
    #expect(first.result.findings.map(\.calls) == second.result.findings.map(\.calls))
    #expect(Set(first.files.keys).isDisjoint(with: second.files.keys))
  }

  @Test(arguments: [("silent", "safe", "missing"), ("seed", "silent", "from an earlier launch")])
  func aMissingOrStaleStatusIsNoVerdict(old: String, new: String, cause: String) throws {
    let result = try Bench(old: old, new: new).run().result
    #expect(result.verdict == .error && result.complaint.contains(cause))
    #expect(!result.checks.values.contains(.pass))
  }

  @Test(arguments: [("misspells", "a read of 'tokn'"), ("rival", "in the group TEAM.other")])
  func whatOnlyTheGetterCanSettleIsNoVerdictWithoutIt(behaviour: String, cause: String) throws {
    let result = try Bench(new: behaviour).run().result
    #expect(result.verdict == .error && result.complaint.contains(cause))
  }

  @Test func aReadOfAnotherScenariosSecretIsANote() throws {
    let result = try Bench(new: "reads-another").run().result
    #expect(result.verdict == .pass)
    #expect(result.notes.contains { $0.message.text.contains("'token' was not judged") })
  }

  @Test func anOldBuildThatStoresNothingIsBadInput() throws {
    let result = try Bench(old: "idle").run().result
    #expect(result.verdict == .error && result.problems.map(\.isBadInput) == [true])
  }

  @Test func anAllowedFindingDoesNotEndTheRun() throws {
    var bench = try Bench(new: "leaves-copy")
    bench.scenario.allowances = [
      Allowance(check: .cleanup, reason: "later", position: bench.scenario.position)
    ]
    let result = try bench.run().result
    #expect(result.verdict == .pass && result.findings.map(\.allowed) == ["later"])
    #expect(result.checks[.preserved] == .pass && bench.verbs.last == "delete")
  }

  @Test(arguments: [("loses", Verdict.pass), ("safe", .fail)])
  func aKnownBugMustStillShow(behaviour: String, verdict: Verdict) throws {
    var bench = try Bench(new: behaviour)
    bench.scenario.reproduces = [.preserved]
    #expect(try bench.run().result.verdict == verdict)
  }

  @Test(arguments: [("safe", Verdict.pass), ("wrong-class", .fail)])
  func aDeviceLosesOnlyTheItemsOfTheRun(behaviour: String, verdict: Verdict) throws {
    let bench = try Bench(new: behaviour)
    let real = [["class": "genp", "svce": "auth", "acct": "token"]]
    try PropertyListSerialization.data(fromPropertyList: real, format: .xml, options: 0)
      .write(to: URL(filePath: bench.folder.path + "/keychain.plist"))
    let result = try bench.run(device: "00001234-0001").result
    #expect(result.verdict == verdict && result.environment == .device)
    #expect(result.osVersion == "iOS 17.5.1" && result.notes.isEmpty && bench.verbs.isEmpty)
    let keychain = bench.text(of: "keychain.plist")
    #expect(keychain.contains("<string>token</string>") && !keychain.contains("token-"))
  }

  @Test func aDeviceIsToldFromASimulatorAndGetsTheAppsArguments() throws {
    var bench = try Bench(trouble: "xcode-27")
    bench.specs[1]?.arguments += ["-SkipOnboarding", "YES"]
    let result = try bench.run(device: "Test phone").result
    #expect(result.verdict == .pass && result.osVersion == "iOS 27.0")
    let refused = try bench.run(device: "2222-3333").result
    #expect(refused.verdict == .error && refused.complaint.contains("a simulator, not a device"))
  }

  @Test(arguments: ["", "logs-on-mac"])
  func outputIsCollectedWhereverItGoesAndIsNotLeftThere(trouble: String) throws {
    let bench = try Bench(new: "prints", trouble: trouble)
    #expect(try bench.run().result.failed == [.secrecy])
    let left = try FileManager.default.subpathsOfDirectory(atPath: bench.folder.path)
    #expect(!left.contains { $0.hasSuffix(".log") })
  }

  @Test func aSimulatorThatHasBootedAlreadyIsUsed() throws {
    #expect(try Bench(trouble: "booted").run().result.verdict == .pass)
  }

  @Test func anUnsignedAppIsNoVerdict() throws {
    let result = try Bench(trouble: "unsigned").run().result
    #expect(result.verdict == .error && result.complaint.contains("CODE_SIGNING_ALLOWED"))
  }
}
