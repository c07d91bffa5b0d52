import SwiftHost
import Testing
import Wire

@Suite(.serialized, .needsLinux) struct SlicingTests {
  private func stops(_ name: String) -> [Stop] {
    #expect(throws: StopsReached.self) { try SlicedApp.run(name) }?.stops ?? []
  }

  @Test(arguments: [
    ("branch", ["after"]), ("private", ["hidden"]), ("grows", ["step 3"]), ("lent", ["lent"]),
    (
      "dispatches",
      ["derived", "witness", "described", "int", #"{"never":1,"used":2}"#, "eager"]
    ),
  ])
  func keptCodeMeansWhatItDid(name: String, marks: [String]) throws {
    let (trial, passed) = try SlicedApp.run(name)
    #expect(trial.end.failure?.detail == nil)
    #expect(trial.marks == marks)
    #expect(passed.isEmpty)
  }

  @Test func loggersAndViewsArePassedOverWithTheirArgumentsEvaluated() throws {
    let (trial, passed) = try SlicedApp.run("logs")
    #expect(trial.marks == ["argument", "after"])
    #expect(
      passed.map(\.name) == [
        "DDLogInfo", "SentrySDK.capture", "DDLogInfo", "UINavigationBar.appearance.tintColor",
      ])
    #expect(passed.first?.operands.contains(SecretBytes(utf8: "hunter22")) == true)
    #expect(passed.first?.position.line == SlicedApp.line(of: "level: .info"))
  }

  @Test func aViewControllerRunsWithoutItsViews() throws {
    let (trial, passed) = try SlicedApp.run("screen")
    #expect(trial.marks == ["loaded"])
    #expect(passed.count == 4)
  }

  @Test func aFunctionThatCannotReachStorageIsPassedOver() throws {
    let (trial, passed) = try SlicedApp.run("theme")
    #expect(trial.marks == ["after"])
    #expect(passed.map(\.name) == ["Theme.apply"])
  }

  @Test func skipCoversItsNamesAndNoOthers() throws {
    let (trial, passed) = try SlicedApp.run("skips")
    #expect(trial.marks == ["tidied"])
    #expect(passed.map(\.skipName) == ["Database", "Database", "ImageCache.upgrade"])
  }

  @Test func aSkippedCallThatCannotRunGivesAnEmptyResult() throws {
    let (trial, passed) = try SlicedApp.run("emptyResults")
    #expect(trial.marks == ["0 [] none 3"])
    #expect(passed.compactMap(\.givenResult) == ["[]", "nil", "0"])
    #expect(stops("unskippedResult").map(\.skipName) == ["countsFiles"])
  }

  @Test(arguments: [
    ("takenBranch", "Nowhere"), ("absentWrapper", "Keychain"), ("holder", "Keychain"),
    ("misspeltFunction", "marc"), ("misspeltMethod", "safe"), ("misspeltOnText", "stash"),
    ("lookalike", "UICKeyChainStore"), ("unlistedAnalytics", "Analytics"),
    ("overloadNeedsAbsentType", "Storable"), ("overloadIsWithdrawn", "Storable"),
    ("inLoggerArgument", "Keychain"), ("inClosure", "UIView"), ("inHandedClosure", "closure"),
    ("inNamedFunction", "closure"), ("behindLogger", "Vault"), ("behindProtocol", "UIScreen"),
    ("resultIsUsed", "UIScreen"), ("changesState", "UIScreen"), ("absentSuperclass", "AbsentBase"),
    ("absentWrapperAttribute", "Secured"), ("selector", "#selector"),
    ("usesSkippedValue", "'skip' names 'Database'"), ("unknown", "notDeclared"),
    ("wrongCandidate", "missing argument"), ("noEmptyResult", "Sql"), ("storageResult", "Sql"),
    ("unskippedResult", "Sql"),
  ])
  func whatCouldReachStorageIsAStop(name: String, reason: String) {
    let stops = stops(name)
    #expect(stops.count == 1)
    #expect(stops.first?.message.contains(reason) == true, "\(stops)")
  }

  @Test func allOfALaunchsStopsAreReportedWithTheirWayPast() {
    let stops = stops("twoStops")
    #expect(stops.map(\.position.line) == ["First.call", "Second.call"].map(SlicedApp.line))
    #expect(stops.map(\.skipName) == ["First.call", "Second.call"])
  }

  @Test func aKeychainLibraryIsNeitherSkippedNorStoodInFor() throws {
    let stop = try #require(stops("absentWrapper").first)
    #expect(stop.skipName == nil)
    #expect(
      stop.help == [
        "'KeychainAccess' is what has to be judged, so check it out and list it in 'packages'"
      ])
  }
}
