import Results
import Testing

/// What an app's bundle has on an iPhone and not here is never held against it.
@Suite(.needsLinux) struct BundleTests {
  private func judge(_ launch: String) throws -> ScenarioResult {
    let app = try Workspace()
    try app.write(
      """
      import Foundation

      func theme() -> URL? { Bundle.main.url(forResource: "Theme", withExtension: "plist") }
      func configure() {
        guard Bundle.main.path(forResource: "Config", ofType: "plist") != nil else { fatalError() }
      }
      func explain() -> String { Bundle(identifier: "com.example.kit")!.bundlePath }
      func giveUp() { fatalError() }
      """, to: "App.swift")
    try app.write(
      """
      secrets: { token: { from: { defaults: token } } }
      builds:
        - id: "1"
        - id: "2"
          swift:
            sources: [App.swift]
            launch: |
              _ = UserDefaults.standard.string(forKey: "token")
              \(launch)
      """, to: "start.yaml")
    return try #require(app.report("start.yaml", "--depth", "0").scenarios.first)
  }

  @Test func aTrapForWantOfAResourceIsNoVerdict() throws {
    let result = try judge("configure()")
    #expect(result.verdict == .error && result.findings.isEmpty)
    #expect(result.problems.map(\.location?.line) == [5])
  }

  @Test func aTrapElsewhereIsStillAFinding() throws {
    #expect(try judge("_ = theme(); giveUp()").verdict == .fail)
  }

  @Test func whatIsMissingOrMadeUpHasANote() throws {
    let result = try judge("_ = (theme(), explain())")
    #expect(result.verdict == .pass)
    #expect(result.notes.map(\.location?.line) == [3, 7])
  }
}
