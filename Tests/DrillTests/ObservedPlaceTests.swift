import Basics
import Drill
import Results
import Testing

private let old = "{ defaults: token }"
private let new = "{ service: new, account: token }"
private let safe =
  "{ read: \(old) }, { add: \(new), value: $value, catch: { duplicate: continue } }, "
  + "{ verify: \(new), equals: $value }, { delete: \(old) }"

private func observed(
  signIn: String = "{ add: \(old), value: $token }", _ steps: String, build: String = ""
) -> String {
  """
  secrets: [token]
  builds:
    - { id: "1", steps: [\(signIn)] }
    - { id: "2", steps: [\(steps)], \(build) }
  """
}

@Suite struct ObservedPlaceTests {
  @Test func bothPlacesAreFoundAndReported() throws {
    let result = try judge(observed(safe))
    #expect(result.verdict == .pass)
    #expect(
      result.places == [ObservedPlaces(secret: "token", from: "defaults:token", to: "new/token")])
  }

  @Test func aLossIsFoundAsWithDeclaredPlaces() throws {
    let steps = "{ read: \(old) }, { delete: \(old) }, { add: \(new), value: $value }"
    #expect(try judge(observed(steps)).failing == [.order, .preserved])
  }

  @Test func aLaunchThatNeverLooksAtTheSecretFails() throws {
    let result = try judge(observed("{ read: { defaults: other } }"))
    #expect(result.finding(.readable)?.message.text.contains("never looks at it") == true)
    #expect(try judge(observed("{ read: \(old) }")).verdict == .pass)
  }

  @Test(arguments: [(old, Verdict.fail), (new, .pass)])
  func readDecides(place: String, verdict: Verdict) throws {
    let result = try judge(observed(safe, build: "read: { token: [{ read: \(place) }] }"))
    #expect(result.verdict == verdict)
  }

  @Test func aCopyInTheClearIsNeverTakenForTheDestination() throws {
    let backup = "{ read: \(old) }, { add: { defaults: backup }, value: $value }, \(safe)"
    #expect(try judge(observed(backup)).failing.isSuperset(of: [.secrecy, .cleanup]))
  }

  @Test func aSecretIsFollowedInsideText() throws {
    let result = try judge(
      observed(signIn: "{ add: \(old), value: '{\"t\": \"${token}\"}' }", safe))
    #expect(result.verdict == .pass)
  }

  @Test func aValueInsideAJSONStringIsEscaped() throws {
    let result = try judge(
      #"""
      secrets: { token: { from: { defaults: token }, value: 'with "quotes"' } }
      builds:
        - { id: "1", steps: [{ add: token.from, value: '{"t": "${token}"}' }] }
        - id: "2"
          steps:
            - verify: token.from
              equals: '{"t": "with \"quotes\""}'
              catch: { mismatch: [{ delete: token.from }] }
      """#
    ) { $0.depth = 0 }
    #expect(result.checks[.readable] == .pass)
  }

  @Test func aBareDollarInsideTextIsToldHowToWriteIt() throws {
    let error = #expect(throws: InputError.self) {
      try judge(observed(signIn: "{ add: \(old), value: '{\"t\": \"$token\"}' }", safe))
    }
    #expect(error?.help?.contains("${token}") == true)
  }

  @Test func anAccountMayBeAnything() throws {
    let steps = "{ update: { service: old }, set: { service: new }, catch: { notFound: continue } }"
    let result = try judge(
      update(
        from: "{ service: old, account: { any: true } }",
        to: "{ service: new, account: { any: true } }", steps: steps))
    #expect(result.verdict == .pass)
  }

  @Test(arguments: [
    ("secrets: [token]\nbuilds: [{ id: a }, { id: b }]", "needs a first build that stores"),
    (observed("{ move: token }"), "cannot use a place that is 'auto'"),
    (observed("{ add: \(new), value: 'x${token}' }"), "the last build cannot use '${token}'"),
  ])
  func whatCannotBeObservedIsRefused(yaml: String, message: String) {
    let error = #expect(throws: InputErrors.self) { try scenario(yaml) }
    #expect(error?.description.contains(message) == true)
  }
}
