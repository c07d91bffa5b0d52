import Drill
import Results
import Testing

#if os(Linux)
  /// Swift code is judged as it behaves once it has shipped.
  @Suite(.serialized) struct ShippingAppTests {
    private func failing(_ result: ScenarioResult) -> Set<Check> {
      Set(result.checks.filter { $0.value == .fail }.keys)
    }

    @Test func assertionsVersionsAndArchiveNamesAreThoseOfARelease() throws {
      let report = try Workspace(copying: "shipping-app").report("release.yaml", "--depth", "1")
      let result = try #require(report.scenarios.first)
      #expect(result.verdict == .pass, "\(result.problems) \(result.findings.map(\.message))")
      #expect(result.notes.map(\.location?.file) == ["App.swift", "App.swift"])
    }

    @Test(arguments: [
      ("asserted", [Check.readable]), ("stamped", [.idempotent]), ("wipedOnLock", [.preserved]),
      ("hoarding", [.completes]),
    ])
    func aFlawThatShowsOnlyOnADeviceIsFound(flaw: String, checks: [Check]) throws {
      let workspace = try Workspace(copying: "shipping-app")
      try workspace.write(
        try workspace.read("flaw.yaml").replacing("Flaw: none", with: "Flaw: \(flaw)"),
        to: "flaw.yaml")
      let result = try #require(workspace.report("flaw.yaml", "--depth", "1").scenarios.first)
      #expect(failing(result) == Set(checks))
    }

    @Test(arguments: [
      ("none", Verdict.fail), ("coordinator", .pass), ("flock", .pass), ("tryFlock", .pass),
      ("polledFlock", .pass), ("threads", .pass), ("closedFlock", .fail), ("appOnly", .pass),
    ])
    func anExtensionIsKeptOutByALock(guardName: String, verdict: Verdict) throws {
      let workspace = try Workspace(copying: "shipping-app")
      try workspace.write(
        try workspace.read("race.yaml").replacing("Guard: none", with: "Guard: \(guardName)"),
        to: "race.yaml")
      let result = try #require(workspace.report("race.yaml").scenarios.first)
      #expect(result.verdict == verdict, "\(result.problems) \(result.findings.map(\.message))")
    }

    @Test func aDateThatIsStoredOnceLetsTheSearchClose() throws {
      let workspace = try Workspace(copying: "shipping-app")
      let scenario = try workspace.read("flaw.yaml").replacing("Flaw: none", with: "Flaw: dated")
      try workspace.write(
        scenario.replacing("[lock]", with: "[crash, power-loss, error, before-first-unlock]"),
        to: "flaw.yaml")
      let result = try #require(workspace.report("flaw.yaml", "--depth", "all").scenarios.first)
      #expect(result.verdict == .pass && result.explored.closed)
    }

    @Test(arguments: [("", Verdict.incomplete), ("ignore: [{ defaults: launches }]", .pass)])
    func aLaunchCounterDoesNotMakeDepthAllEndless(ignore: String, verdict: Verdict) throws {
      let workspace = try Workspace(copying: "shipping-app")
      let scenario = try workspace.read("flaw.yaml").replacing("Flaw: none", with: "Flaw: counting")
      try workspace.write(scenario.replacing("[lock]", with: "[crash]") + ignore, to: "flaw.yaml")
      let result = try #require(workspace.report("flaw.yaml", "--depth", "all").scenarios.first)
      #expect(result.verdict == verdict)
      #expect(!result.explored.closed && result.explored.launches < 1000)
      #expect(result.notes.count == (verdict == .pass ? 1 : 0))
      #expect(result.problems.allSatisfy { $0.message.text.contains("defaults:launches") })
    }
  }
#endif
