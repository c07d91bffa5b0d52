import Drill
import Results
import Testing

#if os(Linux)
  /// Files, and what changes on a device with no fault, through the apps in fixtures/device-app.
  @Suite(.serialized) struct DeviceAppTests {
    private static let oldFile = "{ file: Documents/old/token }"
    private static let newFile = "{ file: Library/Application Support/new/token }"
    private static let item = "{ service: auth, account: token }"

    private func judge(
      _ name: String, from: String = oldFile, to: String = item, faults: String = "",
      target: String? = nil, hasWidget: Bool = false
    ) throws -> ScenarioResult {
      let sources = "sources: ['*.swift'], info: { Case: \(name) }"
      let deployment = target.map { ", deploymentTarget: '\($0)'" } ?? ""
      let workspace = try Workspace(copying: "device-app")
      try workspace.write(
        """
        secrets: { token: { from: \(from), to: \(to) } }
        faults: [\(faults)]
        builds:
          - id: "1"
            groups: [group.a]
            swift: { \(sources), launch: try current.store(secret("token")) }
          - id: "2"
            groups: [group.a]
            swift: &new { \(sources), launch: try current.migrate(), defines: [RENAMED]\(deployment) }
            read: { token: current.load() }
            \(hasWidget ? "processes: { widget: { swift: *new } }" : "")
        """, to: "case.yaml")
      return try #require(workspace.report("case.yaml").scenarios.first)
    }

    /// Nil for a pass.
    private func expect(_ result: ScenarioResult, fails check: Check?) {
      let story = "\(result.problems) \(result.findings.map(\.message))"
      #expect(result.verdict == (check == nil ? .pass : .fail), "\(story)")
      if let check { #expect(result.checks[check] == .fail, "\(story)") }
    }

    @Test(arguments: [
      ("defaultClass", nil), ("classByAttribute", Check.preserved), ("classByFolder", .preserved),
      ("classByURL", .preserved),
    ])
    func aProtectedFileCannotBeReadWhileLocked(name: String, check: Check?) throws {
      expect(try judge(name, faults: "lock"), fails: check)
    }

    @Test(arguments: [
      ("checkedWrite", "disk-full, crash", nil),
      ("ignoredCreateFile", "disk-full", Check.preserved),
      ("ignoredWriteInPlace", "disk-full", .preserved), ("ignoredCopy", "disk-full", .preserved),
      ("movedFolder", "crash", nil), ("folderMeansDone", "crash", .recovers),
    ])
    func aMoveToAnotherFileMeetsItsFaults(name: String, faults: String, check: Check?) throws {
      expect(try judge(name, to: Self.newFile, faults: faults), fails: check)
    }

    @Test func aTruncationIsAMomentOfItsOwn() throws {
      expect(try judge("truncated", to: Self.oldFile, faults: "crash"), fails: .preserved)
    }

    @Test func aFileThatLeavesTheBackupsHasANote() throws {
      let result = try judge("excluded", to: Self.newFile)
      expect(result, fails: nil)
      #expect(result.notes.contains { $0.message.text.contains("restored") })
    }

    @Test(arguments: [("stream", "seen only afterwards"), ("dated", "dates of files")])
    func whatTheModelOfFilesLacksLeavesNoVerdict(name: String, words: String) throws {
      let result = try judge(name, to: Self.newFile)
      #expect(result.verdict == .incomplete)
      #expect(result.problems.contains { $0.message.text.contains(words) })
    }

    @Test(arguments: [("readPreferences", nil), ("copiedPreferences", Check.secrecy)])
    func thePreferencesFileIsThere(name: String, check: Check?) throws {
      expect(try judge(name, from: "{ defaults: token }"), fails: check)
    }

    @Test(arguments: [
      ("removedPreferences", "{ defaults: token }", "where UserDefaults keeps"),
      ("outside", oldFile, "outside its containers"),
    ])
    func aChangeBeyondTheModelIsNoVerdict(name: String, from: String, words: String) throws {
      let result = try judge(name, from: from)
      #expect(result.verdict == .error)
      #expect(result.problems.contains { $0.message.text.contains(words) })
    }

    @Test(arguments: [
      ("savedURL", nil), ("savedResolvedPath", Check.readable), ("keyFromHashValue", .readable),
      ("keyFromSetOrder", .readable), ("keyFromSortedSet", nil), ("setOrder", nil),
      ("markerFromHashValue", .preserved), ("namedLater", .readable), ("namedLaterAndMapped", nil),
    ])
    func pathsHashesAndClassNamesChangeAsOnADevice(name: String, check: Check?) throws {
      expect(try judge(name), fails: check)
    }

    @Test func aKeyFromTheVendorIdentifierOutlivesAnUpdateButNotAReinstall() throws {
      let result = try judge("keyFromVendor")
      #expect(result.verdict == .pass && result.checks[.durable] == .warn)
    }

    @Test(
      arguments: [
        ("oldBranch", nil, "on iOS 16.0"), ("oldBranch", "16.4", nil),
        ("middleBranch", "15", "on iOS 17.0"), ("versionText", "15", "on iOS 15.0"),
        ("loggedVersion", "18", nil), ("accountByVersion", "16", "from iOS 16.0 to 27.0"),
      ] as [(String, String?, String?)])
    func eachVersionThatTheCodeTellsApartIsJudged(name: String, target: String?, words: String?)
      throws
    {
      let result = try judge(name, faults: "crash", target: target)
      let errors = result.findings.filter { $0.severity == .error }
      #expect(result.verdict == (words == nil ? .pass : .fail))
      #expect(errors.allSatisfy { $0.message.text.contains(words ?? "") })
    }

    @Test(arguments: [
      ("noLock", Check.preserved), ("fcntl", nil), ("lockf", nil), ("exclusiveOpen", nil),
      ("replacedLockFile", .preserved), ("fcntlThenRead", .preserved),
    ])
    func aLockHoldsTheFileThatWasOpened(name: String, check: Check?) throws {
      let result = try judge(
        name, from: "{ file: old, group: group.a }", to: "{ file: new, group: group.a }",
        faults: "switch", hasWidget: true)
      expect(result, fails: check)
    }
  }
#endif
