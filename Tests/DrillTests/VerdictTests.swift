import Basics
import Drill
import Results
import Scenarios
import Synchronization
import Testing

private let lossy =
  "{ read: token.from, as: value }, { delete: token.from }, { add: token.to, value: $value }"

@Suite struct VerdictTests {
  @Test func aFindingGivesTheShortestRun() throws {
    let finding = try #require(try judge(update(steps: lossy)).finding(.preserved))
    #expect(finding.calls.map(\.op) == ["read", "delete"])
    #expect(finding.faults.map { "\($0.launch) \($0.call) \($0.kind)" } == ["1 3 crash"])
    #expect(finding.calls.map { $0.held.map(\.text) } == [["old/token"], []])
    #expect(finding.path == ["1", "2"])
    #expect(finding.location.line == 5)
  }

  @Test func caseIDsDoNotDependOnTheSeed() throws {
    let ids = try [0, 7].map { seed in
      try judge(update(steps: lossy)) { $0.seed = seed }.findings.map(\.case)
    }
    #expect(ids[0] == ids[1])
    #expect(Set(ids[0]).count == 2)
  }

  @Test func theGridShowsTheWindow() throws {
    let grid = try judge(update(steps: lossy)).grid
    #expect(grid.map { $0.outcomes[.crash] } == [nil, .safe, .safe, .lost, nil])
    #expect(grid.map { $0.outcomes[.lock] } == [nil, .safe, .lost, .lost, nil])
  }

  @Test func runningOutOfLaunchesIsNeverAPass() throws {
    let result = try judge(update(steps: "{ move: token }")) { $0.maxLaunches = 20 }
    #expect(result.verdict == .incomplete)
    #expect(result.explored.launches == 20)
    #expect(result.explored.depth == 0)
    #expect(!result.explored.closed)
  }

  @Test func aSearchThatIsAskedToStopGivesWhatItHasFound() throws {
    for (steps, verdict) in [("{ move: token }", Verdict.incomplete), (lossy, .fail)] {
      let asked = Atomic(0)
      var drill = Drill()
      drill.stopRequest = { asked.add(1, ordering: .relaxed).newValue > 25 ? .timeLimit : nil }
      let result = try drill.judge(scenario(update(steps: steps)))
      #expect(result.verdict == verdict && result.explored.launches == 25)
      #expect(
        result.problems.map(\.message) == [
          "the search stopped at --max-time; depth 0 was the last that it finished"
        ])
    }
  }

  @Test func progressTellsTheDepthAndTheCausesSoFar() throws {
    var seen: [(depth: Int, causes: [Check])] = []
    var drill = Drill()
    drill.progress = { seen.append(($0.depth, $0.causes().map(\.check))) }
    _ = try drill.judge(scenario(update(steps: lossy)))
    #expect(seen.last?.depth == 2 && seen.last?.causes == [.preserved])
  }

  @Test func depthAllClosesTheSearch() throws {
    let result = try judge(update(steps: "{ move: token }")) { $0.depth = nil }
    #expect(result.verdict == .pass)
    #expect(result.explored.closed)
    #expect(try !judge(update(steps: "{ move: token }")) { $0.depth = 1 }.explored.closed)
  }

  @Test func aValueThatChangesAtEveryLaunchDoesNotMakeTheSearchEndless() throws {
    let result = try judge(
      update(steps: "{ add: { defaults: n }, value: $random }, { move: token }")
    ) { $0.depth = 1 }
    #expect(result.verdict == .pass)
    #expect(!result.explored.closed)
  }

  @Test(arguments: ["defaults: t, suite: group.a", "file: t, group: group.a"], [true, false])
  func aSuiteAndFilesGoWithTheirAppGroup(place: String, keepsGroup: Bool) throws {
    let (groups, verdict) = keepsGroup ? ("[group.a]", Verdict.pass) : ("[]", .fail)
    let result = try judge(
      """
      secrets: { token: { from: { \(place) }, to: { service: s, account: a } } }
      builds: [{ id: a, groups: [group.a] }, { id: b, groups: \(groups), steps: [{ move: token }] }]
      """)
    #expect(result.verdict == verdict)
    #expect(
      result.findings.contains { $0.message.text.contains("lost the access group group.a") }
        == (verdict == .fail))
  }

  @Test(arguments: [("", 1), ("ignore: [{ service: old, account: other }]", 0)])
  func removingAnUndeclaredItemIsAWarning(ignore: String, warnings: Int) throws {
    let result = try judge(
      """
      secrets: { token: { from: { service: old, account: token }, to: { service: s, account: a } } }
      builds:
        - id: a
          steps:
            - { add: token.from, value: $token }
            - { add: { service: old, account: other }, value: $random }
        - { id: b, steps: [{ move: token }, { delete: { service: old } }] }
      faults: []
      \(ignore)
      """)
    #expect(
      result.findings.count { $0.check == .undeclared && $0.severity == .warning } == warnings)
  }

  @Test func aDeleteThatMatchesBothCopiesIsExplainedAsSuch() throws {
    let result = try judge(
      update(
        steps:
          "{ read: token.from }, { add: token.to, value: $value }, { delete: { account: token } }"))
    for check in [Check.readable, .order, .preserved] {
      #expect(
        result.finding(check)?.help?.text.hasPrefix("this query matches more than") == true)
    }
  }

  @Test func aLossThatTakesAGarbledReadSaysWhatItAssumes() throws {
    let rewrite = "{ read: token.from }, { update: token.from, value: $value }"
    let result = try judge(update(to: nil, steps: "\(rewrite), \(rewrite)"))
    #expect(result.finding(.preserved)?.assumes.map { $0.text.contains("other than") } == [true])
  }

  @Test func aSaveThatAlsoWritesToDefaultsFailsSecrecy() throws {
    let save =
      "{ delete: token.from }, { add: token.from, value: $new }, { add: { defaults: backup }, value: $new }"
    let result = try judge(update(to: nil, steps: "continue", build: "write: { token: [\(save)] }"))
    #expect(result.finding(.secrecy)?.message.text.hasSuffix("clear to defaults:backup") == true)
  }

  @Test func droppingAccessControlIsNoted() throws {
    let result = try judge(
      update(
        from: "{ service: old, account: token, accessControl: [biometryAny] }",
        steps: "{ read: token.from }, { add: { service: new, account: token }, value: $value }",
        top: "faults: []"))
    #expect(result.notes.map { $0.message.text.contains("loses its access control") } == [true])
  }

  @Test func aNameThatCouldBeADigestIsNotShown() throws {
    let steps = "{ delete: { service: s, account: 9f86d081884c7d659a2feaa0c55ad015 } }"
    let finding = try #require(try judge(update(steps: steps)).finding(.readable))
    #expect(finding.calls.map(\.place) == ["s/(digest)"])
  }

  @Test func theStartOfASecretsSHA256IsNotShown() throws {
    let steps = "{ delete: { service: s, account: 5e884898da28 } }"
    let result = try judge(update(secret: "value: password", steps: steps))
    #expect(result.finding(.readable)?.calls.map(\.place) == ["s/<secret>"])
  }

  @Test func warningsFailOnlyWhenStrict() throws {
    let yaml = update(
      to: nil, steps: "continue", build: "read: { token: [{ read: token.from, as: value }] }")
    #expect(try judge(yaml).verdict == .pass)
    #expect(try judge(yaml) { $0.strict = true }.verdict == .fail)
  }

  @Test func reproducesPassesOnlyWhileEveryNamedCheckFails() throws {
    #expect(try judge(update(steps: lossy, top: "reproduces: [order, preserved]")).verdict == .pass)
    #expect(try judge(update(steps: lossy, top: "reproduces: [order, secrecy]")).verdict == .fail)
  }

  @Test func allowedFindingsAreShownAndUnusedEntriesReported() throws {
    let result = try judge(
      update(
        steps: lossy,
        top:
          "allow: [{ check: order, reason: a }, { check: preserved, reason: b }, { check: marker, reason: c }]"
      ))
    #expect(result.verdict == .pass)
    #expect(result.failing == [.order, .preserved])
    #expect(result.findings.map(\.allowed) == ["a", "b"])
    #expect(result.notes.count == 1)
  }

  @Test func allowingOneFaultDoesNotHideTheSameLossUnderAnother() throws {
    let allow =
      "allow: [{ check: order, reason: a }, { check: preserved, fault: crash, reason: b }]"
    let result = try judge(update(steps: lossy, top: "faults: [crash, error]\n\(allow)"))
    #expect(result.verdict == .fail)
    #expect(result.finding(.preserved)?.faults.map(\.kind) == [.error])
    #expect(try judge(update(steps: lossy, top: "faults: [crash]\n\(allow)")).verdict == .pass)
  }

  @Test func aWrongFromSaysWhereTheSecretIs() throws {
    let error = #expect(throws: InputError.self) {
      try judge(
        """
        secrets: { token: { from: { service: old, account: token } } }
        builds:
          - { id: "1", steps: [{ add: { service: real, account: t }, value: $token }] }
          - { id: "2" }
        """)
    }
    #expect(error?.message.hasSuffix("it is at real/t") == true)
  }

  @Test func withoutCrashesTheStoryIsAFaultThatMakesTheLossLast() throws {
    let finding = try judge(update(steps: lossy, top: "faults: [lock]")).finding(.preserved)
    #expect(finding?.calls.map(\.status) == [0, 0, -25_308])
    #expect(try judge(update(steps: lossy, top: "faults: []")).failing.contains(.preserved))
  }

  @Test func aQueryThatJustMissesIsExplained() throws {
    let read = "{ read: { service: old, account: token, accessible: afterFirstUnlock }, as: value }"
    let result = try judge(update(to: nil, steps: "continue", build: "read: { token: [\(read)] }"))
    #expect(result.findings.map(\.check) == [.readable])
    #expect(
      result.findings[0].message.text.hasSuffix(
        "another protection class, and the item is whenUnlocked"))
  }

  @Test func theLaunchAfterASavedValueMustKeepTheOtherSecrets() throws {
    let result = try judge(
      """
      secrets:
        a: { from: { service: s, account: a } }
        b: { from: { service: s, account: b } }
      builds:
        - id: "1"
        - id: "2"
          steps: [{ read: { defaults: saved }, then: [{ delete: b.from }] }]
          write: { a: [{ update: a.from, value: $new }, { add: { defaults: saved }, value: x }] }
      """)
    #expect(result.finding(.preserved)?.secret == "b")
  }

  @Test func aLostGroupIsNamed() throws {
    let result = try judge(update(to: nil, steps: "continue", build: "team: OTHERTEAM0"))
    #expect(
      result.finding(.readable)?.message.text.contains(
        "lost the access group TEAMID0000.com.example.app") == true)
  }
}

@Suite struct UpgradeTests {
  private func threeBuilds(_ last: String, top: String = "") -> String {
    """
    secrets: { token: { from: { service: a, account: t }, to: { service: c, account: t } } }
    builds:
      - id: "1"
      - { id: "2", steps: [{ update: token.from, set: { service: b } }] }
      - { id: "3", steps: [\(last)] }
    \(top)
    """
  }

  private let fromMiddle =
    "{ update: { service: b, account: t }, set: token.to, catch: { notFound: continue } }"

  @Test func aSkippedBuildIsNamedInTheFinding() throws {
    let result = try judge(threeBuilds(fromMiddle))
    // Where build 2 did run, a crash in it leaves what skipping it leaves.
    #expect(result.findings.map(\.check) == [.readable, .recovers])
    #expect(result.findings.map(\.path) == [["1", "3"], ["1", "2", "3"]])
  }

  @Test func faultsStrikeAMiddleBuild() throws {
    let result = try judge(threeBuilds(fromMiddle, top: "upgrades: chain"))
    #expect(result.failing == [.recovers])
    #expect(result.finding(.recovers)?.path == ["1", "2", "3"])
    #expect(result.finding(.recovers)?.faults.map(\.launch) == [1])
  }

  @Test func aBuildThatKnowsEveryOldPlacePasses() throws {
    #expect(try judge(threeBuilds("\(fromMiddle), { move: token }")).verdict == .pass)
  }

  @Test func anExtensionThatWipesOnItsFirstRunIsCaught() throws {
    let wipe = "{ read: { defaults: seen }, catch: { notFound: [{ delete: token.from }] } }"
    let result = try judge(
      update(
        to: nil, steps: "continue",
        build: "processes: { widget: { groups: [TEAMID0000.com.example.app], steps: [\(wipe)] } }"))
    #expect(result.finding(.preserved)?.calls.last?.process == "widget")
    #expect(result.finding(.preserved)?.faults.isEmpty == true)
  }

  @Test func aRaceNeedsASwitch() throws {
    // Safe alone and in turn: each process clears the new place only while the old one is there.
    let steps = """
      { read: token.from, as: value }, { delete: token.to, catch: { notFound: continue } }, \
      { add: token.to, value: $value }, { verify: token.to, equals: $value }, { delete: token.from }
      """
    let widget =
      "processes: { widget: { groups: [TEAMID0000.com.example.app], steps: [\(steps)] } }"
    #expect(try judge(update(steps: steps)).verdict == .pass)
    let finding = try #require(try judge(update(steps: steps, build: widget)).finding(.preserved))
    #expect(finding.faults.contains { $0.kind == .processSwitch })
    #expect(Set(finding.calls.map(\.process)) == [nil, "widget"])
  }
}
