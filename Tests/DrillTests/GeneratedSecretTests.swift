import Basics
import Drill
import Results
import Scenarios
import Testing
import Wire

struct GeneratedSecretTests {
  private func yaml(value: String = "$random", read: String = "{ read: key.from }", last: String)
    -> String
  {
    """
    secrets: { key: { from: { service: s, account: key }, generated: true } }
    builds:
      - { id: "1", steps: [{ add: key.from, value: \(value) }], read: { key: [\(read)] } }
      - { id: "2", steps: [\(last)], read: { key: [{ read: key.from }] } }
    """
  }

  @Test func aKeyThatStaysPassesAndOneThatIsMadeAnewFails() throws {
    #expect(try judge(yaml(last: "{ read: key.from }")).verdict == .pass)
    let remade = try judge(yaml(last: "{ update: key.from, value: $random }"))
    #expect(remade.failing.isSuperset(of: [.readable, .preserved]))
  }

  @Test func theValueIsMasked() throws {
    let value = "plain words of the app"
    let leak = "{ add: { defaults: \(value) }, value: x }"
    let result = try judge(yaml(value: value, last: leak))
    #expect(result.failing.contains(.secrecy))
    #expect(!"\(result)".contains(value))
  }

  @Test(arguments: [
    ("short", "{ read: key.from }", "fewer than 8 bytes"),
    ("$random", "{ read: { defaults: other } }", "gives nothing"),
  ])
  func aValueThatCannotBeFollowedIsRefused(value: String, read: String, reason: String) {
    let error = #expect(throws: InputError.self) {
      try judge(yaml(value: value, read: read, last: "{ read: key.from }"))
    }
    #expect(error?.message.contains(reason) == true && error?.position?.line == 1)
  }

  @Test(arguments: [
    ("generated: true", "", "needs a `read`"),
    ("generated: true, value: correct-horse", "", "cannot be given a value"),
    ("", "accepts: { token: 'true' }", "needs a build with 'swift'"),
  ])
  func theScenarioIsCheckedBeforeAnythingRuns(secret: String, build: String, reason: String) {
    let error = #expect(throws: InputErrors.self) {
      try scenario(update(secret: secret, steps: "continue", build: build))
    }
    #expect(error?.errors.contains { $0.message.contains(reason) } == true)
  }
}
