import DeviceModel
import Drill
import Results
import Scenarios
import Testing
import Wire

/// What a device does to an app besides the faults of the search.
struct DeviceChangeTests {
  private static let item: Attributes = [.itemClass: .text("genp"), .service: .text("old")]

  /// Judges a build that does `work` and then, if that says so, deletes its token.
  private func judged(
    from: String = "{ service: old, account: token, accessible: afterFirstUnlock }",
    configure: (inout Scenario) -> Void = { _ in },
    deletingIf work: @escaping @Sendable (inout Script) throws -> Bool
  ) throws -> ScenarioResult {
    var scenario = try scenario(
      update(from: from, to: nil, steps: "continue", top: "faults: [lock]"))
    let build = ReplayedBuild { script in
      try script.send(.copy(Self.item))
      if try work(&script) { try script.send(.delete(Self.item)) }
    }
    scenario.builds[1].app.body = .code(build, Program.Accessors())
    configure(&scenario)
    return try Drill().judge(scenario)
  }

  @Test func moreHashSeedsAreTriedThanTheSearchHas() throws {
    let result = try judged { $0.request.profile.hashSeed > 3 }
    #expect(result.finding(.readable)?.setup == ["sets and dictionaries have another order"])
    #expect(try judged { _ in false }.verdict == .pass)
  }

  @Test func theSystemIsUpgradedAfterTheUpdate() throws {
    let result = try judged { script in
      let version = VersionNumbers(26, 0, 0)
      script.end.remarks.append((.testedSystemVersion(version), CallSite([])))
      guard script.request.profile.systemVersion >= version else {
        try script.send(.writeDefault(suite: nil, key: "wasOlder", value: .bool(true)))
        return false
      }
      return try script.send(.readDefault(suite: nil, key: "wasOlder")).status == .success
    }
    #expect(result.finding(.readable)?.setup.contains("iOS is later upgraded to 27") == true)
  }

  @Test func aLaunchCounterIsFollowedBeyondTheSearch() throws {
    let result = try judged { script in
      var count: Int64 = 1
      if case .integer(let old) = try script.send(.readDefault(suite: nil, key: "n")).value {
        count += old
      }
      try script.send(.writeDefault(suite: nil, key: "n", value: .integer(count)))
      return count == 30
    }
    #expect(result.failing == [.readable])
  }

  @Test(arguments: [(FileProtection.complete, Verdict.fail), (.untilFirstUnlock, Verdict.pass)])
  func completeProtectionHidesDefaultsFromALockedLaunch(
    protection: FileProtection, verdict: Verdict
  )
    throws
  {
    let result = try judged { scenario in
      scenario.builds[1].app.client.defaultFileProtection = protection
    } deletingIf: { script in
      // keydrill plants this default, so it is there unless it is hidden.
      try script.send(.readDefault(suite: nil, key: "keydrill.bystander")).status != .success
    }
    #expect(result.verdict == verdict)
  }

  @Test(arguments: [
    ("{ file: Documents/token }", Verdict.incomplete), ("{ defaults: token }", .pass),
  ])
  func aLimitOfFilesLeavesNoVerdictOnASecretInAFile(from: String, verdict: Verdict) throws {
    let result = try judged(from: from) { script in
      script.end.remarks.append((.met(.fileDates), CallSite([])))
      return false
    }
    #expect(result.verdict == verdict)
    #expect(
      (result.problems + result.notes).count { $0.message.text.contains("dates of files") } == 1)
  }

  @Test(arguments: [("token", Verdict.incomplete), ("other", .pass)])
  func anObserverOfWhatAnotherProcessChangesLeavesNoVerdict(key: String, verdict: Verdict) throws {
    let widget =
      "processes: { widget: { steps: [{ add: { defaults: token, suite: group.x }, value: x }] } }"
    var scenario = try scenario(update(to: nil, steps: "continue", build: widget))
    let observer = ReplayedBuild { script in
      try script.send(.copy(Self.item))
      script.end.remarks.append(
        (.listens(.changeOfDefault(suite: "group.x", key: key)), CallSite([])))
    }
    scenario.builds[1].app.body = .code(observer, Program.Accessors())
    #expect(try Drill().judge(scenario).verdict == verdict)
  }

  @Test(arguments: [
    ("[]", "[group.x]", "[group.x]", Verdict.fail), ("[group.x]", "[group.x]", "[]", .fail),
    ("[group.x]", "[group.x]", "[group.x]", .pass),
  ])
  func aSuiteIsSharedOnlyThroughItsAppGroup(
    old: String, new: String, widget: String, verdict: Verdict
  )
    throws
  {
    let place = "{ defaults: token, suite: group.x }"
    let read = "steps: [continue], read: { token: [{ read: \(place) }] }"
    let result = try judge(
      """
      secrets: [token]
      builds:
        - { id: "1", groups: \(old), steps: [{ add: \(place), value: $token }] }
        - { id: "2", groups: \(new), \(read), processes: { widget: { groups: \(widget), \(read) } } }
      """)
    #expect(result.verdict == verdict)
  }

  @Test(arguments: [("false", Verdict.fail), ("true", .pass)])
  func anUnencryptedBackupBringsOnlySynchronizableItems(isSynced: String, verdict: Verdict) throws {
    let from = "{ service: s, account: a, synchronizable: \(isSynced) }"
    let event = "before: [restoreWithoutKeychain]"
    #expect(
      try judge(update(from: from, to: nil, steps: "continue", build: event)).verdict == verdict)
  }
}
