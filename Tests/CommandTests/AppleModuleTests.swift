import Drill
import Results
import Testing

#if os(Linux)
  /// The drop-in's Apple modules, compiled and imported as an app does it.
  @Suite(.serialized) struct AppleModuleTests {
    @Test func aSafeVaultPassesAndItsPrivateLogsDoNotCount() throws {
      let report = try Workspace(copying: "apple-apis").report("vault.yaml", "--depth", "1")
      let scenario = try #require(report.scenarios.first)
      #expect(scenario.verdict == .pass)
      #expect(scenario.checks[.secrecy] == .pass)
    }

    @Test(arguments: ["Logger", "os_log", "NSLog"])
    func aSecretLoggedInTheClearFailsSecrecy(call: String) throws {
      let workspace = try Workspace(copying: "apple-apis")
      let leaky = try workspace.read("vault.yaml").replacing("Leak: none", with: "Leak: \(call)")
      try workspace.write(leaky + "faults: [crash]\n", to: "vault.yaml")
      let scenario = try #require(workspace.report("vault.yaml", "--depth", "1").scenarios.first)
      #expect(scenario.checks.filter { $0.value == .fail }.map(\.key) == [.secrecy])
    }
  }
#endif
