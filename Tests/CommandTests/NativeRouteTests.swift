import Foundation
import OSSupport
import Results
import Testing

/// The route that a Mac takes without `--container`.
@Suite struct NativeRouteTests {
  private func report(launch: String) throws -> ScenarioResult {
    let workspace = try Workspace()
    let read = #"_ = UserDefaults.standard.string(forKey: "token")"#
    try workspace.write(
      "import Foundation\nfunc launch() { \(read); \(launch) }\n", to: "App.swift")
    try workspace.write(
      """
      secrets: { token: { from: { defaults: token } } }
      builds: [{ id: "1" }, { id: "2", swift: { sources: [App.swift], launch: launch() } }]
      """, to: "s.yaml")
    let environment = ProcessInfo.processInfo.environment.merging(["KEYDRILL_LAUNCHER": "native"]) {
      $1
    }
    let result = try Subprocess.run(
      Workspace.binary, ["run", "s.yaml", "--format", "json", "--depth", "0"],
      directory: workspace.path,
      environment: environment, timeout: 900)
    return try #require(JSONDecoder().decode(RunReport.self, from: result.output).scenarios.first)
  }

  private let loss = #"UserDefaults.standard.removeObject(forKey: "token")"#

  @Test func workThatIsPutOffIsNeverAPass() throws {
    let result = try report(
      launch: "DispatchQueue.main.asyncAfter(deadline: .now() + 60) { \(loss) }")
    #expect(result.verdict == .incomplete && result.problems.first?.location?.line == 2)
    #expect(
      result.notes.contains { $0.message.text.contains("does not judge the order of threads") })
  }

  @Test func aThreadThatIsBusyIsWaitedFor() throws {
    let busy = "let start = Date(); while start.timeIntervalSinceNow > -0.3 {}"
    #expect(
      try report(launch: "DispatchQueue.global().async { \(busy); \(loss) }").findings.map(
        \.check.rawValue
      ).contains("preserved"))
  }
}
