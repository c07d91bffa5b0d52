import Results
import Testing

/// The leading error of a pair is at the line that is at fault, and says what is wrong with it.
@Suite(.needsLinux) struct NamedCauseTests {
  @Test(arguments: [
    ("field-module-renamed-under-archive", "FitPass", "the class GymPass.Membership"),
    ("field-rebrand-changes-the-salt", "let salt", "salt"),
    ("life-second-account-forgotten", "if let id = activeID", "every account"),
    ("move-misspelt-old-key", "legacyKey", "under 'auth_token'"),
    ("move-never-called", "TokenMigration.run()", "#if"),
    ("move-old-json-field-misnamed", "case refreshToken", "coding key"),
    ("platform-package-trait-chosen-in-project", "removeObject", "then delete"),
  ])
  func theFindingNamesTheCause(_ name: String, line: String, words: String) throws {
    let pair = UpdatePair(name: name)
    let app = try UpdatePair.workspace(from: pair.tree("old"), to: pair.tree("new"))
    let findings = try app.check("--depth", "1").report.scenarios.flatMap(\.findings)
    let error = try #require(findings.first { $0.severity == .error && $0.cause == $0.case })
    #expect(error.sourceLine?.text.contains(line) == true, "\(error.sourceLine ?? "")")
    #expect("\(error.message) \(error.help ?? "")".contains(words))
  }
}
