import Drill
import Results
import Testing

private func twoSecrets(_ steps: [String], top: String = "") -> String {
  """
  secrets:
    a: { from: { service: old, account: a } }
    b: { from: { service: old, account: b } }
  builds:
    - id: "1"
      steps: [{ add: a.from, value: $a }, { add: b.from, value: $b }, { add: { defaults: seen }, value: x }]
    - id: "2"
      steps:
  \(steps.map { "      - " + $0 }.joined(separator: "\n"))
  \(top)
  """
}

@Suite struct CauseTests {
  @Test func oneLineThatLosesTwoSecretsIsOneCause() throws {
    let findings = try judge(twoSecrets(["delete: { service: old }"])).findings
    let worst = try #require(findings.first { $0.rank == 1 })
    #expect(findings.count == 6 && worst.check == .preserved)
    #expect(Set(findings.map(\.cause)) == [worst.case])
    #expect(worst.impact == "Every user who updates from build 1 loses 'a' for good.")
  }

  @Test func twoMistakesAreTwoCausesAndTheMoreOrdinaryComesFirst() throws {
    let findings = try judge(
      twoSecrets([
        "{ read: a.from, catch: { io: [{ delete: a.from }] } }",
        "{ read: b.from, then: [{ delete: b.from }] }",
      ])
    ).findings.filter { $0.check == .preserved }.sorted { $0.rank ?? 0 < $1.rank ?? 0 }
    #expect(findings.map(\.secret) == ["b", "a"])
    #expect(findings[0].cause != findings[1].cause)
  }

  @Test func aWipeOverSeveralLinesIsOneCause() throws {
    let wipe =
      "read: { defaults: seen }\n        catch:\n          notFound:\n"
      + "            - delete: a.from\n            - delete: b.from"
    let findings = try judge(twoSecrets([wipe])).findings
    #expect(Set(findings.map(\.location.line)).count == 2)
    #expect(Set(findings.map(\.cause)).count == 1)
  }

  @Test func anItemThatKeepsItsOldProtectionIsNotSaidToBeOutOfReach() throws {
    let steps = """
      { read: { defaults: done }, catch: { notFound: [\
      { add: { defaults: done }, value: x }, { move: token }] } }
      """
    let item = "service: old, account: token"
    func finding(secret: String, to: String) throws -> Finding? {
      let yaml = update(
        from: "{ \(item) }", to: "{ \(to), accessible: afterFirstUnlock }", secret: secret,
        steps: steps, top: "faults: [crash]")
      return try judge(yaml).finding(.recovers)
    }
    #expect(try finding(secret: "", to: item)?.severity == .error)
    #expect(try finding(secret: "mayKeepClass: true", to: item)?.severity == .warning)
    let elsewhere = "service: new, account: token"
    #expect(try finding(secret: "mayKeepClass: true", to: elsewhere)?.severity == .error)
    let impact = try #require(finding(secret: "", to: item)?.impact)
    #expect(impact.text.contains("keeps 'token' without the attributes that it should have"))
  }

  @Test func callsOnOtherDataAreMarked() throws {
    let steps = ["read: b.from", "read: { defaults: seen }", "delete: a.from"]
    let finding = try judge(twoSecrets(steps)).finding(.preserved)
    #expect(finding?.calls.map(\.unrelated) == [true, true, nil])
  }

  @Test func aLaunchThatReadsNoDefaultAssumesNothingOfThem() throws {
    let steps = ["{ read: a.from, catch: { any: [{ delete: a.from }] } }"]
    let finding = try judge(twoSecrets(steps, top: "faults: [before-first-unlock]")).finding(
      .preserved)
    #expect(finding?.assumes == [])
  }

  @Test func orderAloneSaysThatNothingWasLost() throws {
    let steps = "{ read: token.from }, { add: token.to, value: $value }, { delete: token.from }"
    let finding = try #require(try judge(update(steps: steps)).finding(.order))
    #expect(finding.severity == .error)
    #expect(finding.message.text.hasSuffix("no injected fault lost the secret"))
    #expect(finding.help?.text.contains("warn: [order]") == true)
  }
}
