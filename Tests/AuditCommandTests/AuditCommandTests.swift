import Audit
import Testing

private func write(_ key: String) -> String { "UserDefaults.standard.set(v, forKey: \"\(key)\")\n" }

private func scenario(_ place: String, steps: String, extra: String = "") -> String {
  """
  \(extra)
  secrets:
    s: { from: { defaults: \(place) }, to: { service: app, account: s } }
  builds: [{ id: old }, { id: new, steps: \(steps) }]
  """
}

@Test func exitCodesFollowWhatWasFound() throws {
  let project = try Workspace([
    "Bad.swift": "\n" + write("token"), "Good.swift": write("theme"), "Docs/a.txt": "a",
  ])
  let found = project.run("audit", project.path(""), "--format", "json")
  #expect(found.code == .failed)
  #expect(
    try ["rule", "file", "line", "key"].flatMap { try found.column($0, of: "findings") } == [
      "secret-in-defaults", project.path("Bad.swift"), "2", "token",
    ])
  #expect(project.run("audit", project.path("Good.swift")).code == .pass)
  for unusable in ["Absent", "Docs", "Docs/a.txt"] {
    #expect(project.run("audit", project.path(unusable)).code == .badInput)
  }
  #expect(
    project.run("audit", project.path("Good.swift"), project.path("Absent")).code == .badInput)
}

@Test func aWaiverNeedsItsRuleAndAReason() throws {
  let source = """
    // keydrill:allow secret-in-defaults a demo account
    \(write("token"))\
    defaults.set(v, forKey: "secret") /* keydrill:allow secret-in-defaults: encrypted */
    defaults.set(v, forKey: "password") // keydrill:allow secret-in-defaults
    defaults.set(v, forKey: "auth") // keydrill:allow ignored-status another rule
    print("keydrill:allow secret-in-defaults only a string")
    \(write("apiKey"))
    """
  let project = try Workspace(["A.swift": source])
  let result = project.run("audit", project.path(""), "--format", "json")
  #expect(try result.column("reason", of: "waived") == ["a demo account", "encrypted"])
  #expect(try result.column("line", of: "findings") == ["4", "4", "5", "5", "7"])
  #expect(try result.column("rule", of: "findings").count { $0 == "bad-waiver" } == 2)
}

@Test func aBaselineAcceptsOldFindingsOnly() throws {
  let project = try Workspace(["App/A.swift": write("token")])
  let (app, baseline) = (project.path("App"), project.path("baseline.json"))
  #expect(project.run("audit", app, "--write-baseline", baseline).code == .pass)
  #expect(try project.text("baseline.json").contains(#""App/A.swift""#))
  try project.write("\n\n" + write("token"), to: "App/A.swift")
  #expect(project.run("audit", app, "--baseline", baseline).code == .pass)
  try project.write(write("token") + write("token"), to: "App/A.swift")
  #expect(project.run("audit", app, "--baseline", baseline).code == .failed)
  #expect(
    project.run("audit", app, "--write-baseline", project.path("App/A.swift")).code == .badInput)
  #expect(try project.text("App/A.swift") == write("token") + write("token"))
}

@Test func coverageComesFromRunningTheScenarios() throws {
  let unsafe = "[{ read: s.from, as: v }, { delete: s.from }, { add: s.to, value: $v }]"
  let reads = ["apiKey", "auth", "jwt", "password", "secret", #"token.\(user)"#]
  let project = try Workspace([
    "App/A.swift": reads.map { "UserDefaults.standard.string(forKey: \"\($0)\")\n" }.joined(),
    "s/a.yaml": scenario("apiKey", steps: "[{ move: s }]"),
    "s/b.yaml": scenario("auth", steps: unsafe),
    "s/c.yaml": scenario("jwt", steps: unsafe, extra: "reproduces: [preserved]"),
    "s/d.yaml": scenario("password, suite: group.other", steps: "[{ move: s }]"),
    "s/e.yaml": scenario("token.42", steps: "[{ move: s }]"),
  ])
  let result = project.run(
    "audit", project.path("App"), "--scenarios", project.path("s"), "--write-scenarios", "--format",
    "json")
  #expect(result.code == .failed)
  #expect(try result.column("key", of: "coverage") == reads)
  #expect(
    try result.column("status", of: "coverage") == [
      "covered", "failing", "failing", "uncovered", "uncovered", "covered",
    ])
  #expect(try project.text("s/secret.yaml").contains(#"from: {defaults: "secret"}"#))
  let again = project.run(
    "audit", project.path("App"), "--scenarios", project.path("s"), "--format", "json")
  #expect(again.code != .pass)
  #expect(try again.column("status", of: "coverage").count { $0 == "covered" } == 2)
}

@Test func aKeyThatIsKeptOrWhoseBugIsAllowedIsNotCovered() throws {
  let allowance = "allow: [{ check: cleanup, reason: later }]"
  let copy = "[{ read: s.from, as: v }, { add: s.to, value: $v }]"
  let project = try Workspace([
    "A.swift": ["auth", "jwt"].map { "UserDefaults.standard.string(forKey: \"\($0)\")\n" }.joined(),
    "s/a.yaml": scenario("auth", steps: copy).replacing(
      "account: s }", with: "account: s }, keep: true"),
    "s/b.yaml": scenario("jwt", steps: copy, extra: allowance),
  ])
  #expect(
    project.run("run", project.path("s"), "--artifacts", project.path("out"), "--depth", "0").code
      == .pass)
  let result = project.run(
    "audit", project.path("A.swift"), "--scenarios", project.path("s"), "--format", "json")
  #expect(try result.column("status", of: "coverage") == ["uncovered", "failing"])
}

@Test(arguments: AuditRule.allCases)
func everyRuleIsExplained(rule: AuditRule) throws {
  let result = try Workspace([:]).run("explain", rule.id)
  #expect(result.code == .pass)
  #expect(result.output.contains("MASVS") == (rule != .badWaiver))
}
