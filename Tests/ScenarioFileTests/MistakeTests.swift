import Basics
import Foundation
import ScenarioFile
import Testing

struct MistakeTests {
  @Test func everyMistakeComesInOnePassWithItsLineAndTheNearestKey() {
    let report = InputErrors(
      mistakes(
        """
        secrets:
          token:
            form: { service: com.example.auth, acount: token }  # old
            to: { service: s, accessible: afterFirstUnlok }
        builds:
          - id: 1
          - id: 2
            id: 3
            steps:
              - move: tokn
        """)
    ).description
    #expect(
      report == """
        a.yaml:3:5: error: unknown key 'form' in a secret
              form: { service: com.example.auth, acount: token }
              ^
          help: did you mean 'from'?
        a.yaml:3:40: error: unknown key 'acount' in a place
              form: { service: com.example.auth, acount: token }
                                                 ^
          help: did you mean 'account'?
        a.yaml:4:35: error: unknown protection class 'afterFirstUnlok'
              to: { service: s, accessible: afterFirstUnlok }
                                            ^
          help: did you mean 'afterFirstUnlock'?
        a.yaml:8:5: error: duplicate key; it is also on line 7
              id: …
              ^
          help: keep one of the two
        a.yaml:10:15: error: unknown secret 'tokn'
                - move: tokn
                        ^
          help: did you mean 'token'?
        """)
  }

  @Test(arguments: [
    ("[{ read: tokn.from }]", "unknown secret in 'tokn.from'"),
    ("[{ read: token }]", "unknown place 'token'"),
    ("[{ add: token.to, value: $token }]", "the last build cannot use '$token'"),
    ("[{ add: token.to, value: $value }]", "unknown variable '$value'"),
    ("[{ add: token.to, value: $new }]", "unknown variable '$new'"),
    ("[{ add: token.to }]", "'add' needs 'value'"),
    ("[{ update: token.to }]", "'update' needs 'value' or 'set'"),
    ("[{ update: token.from, set: token.to }]", "'set' can only change a keychain item"),
    ("[{ read: token.from, delete: token.from }]", "'delete' cannot go with 'read'"),
    ("[{ delete: token.from, as: x }]", "'delete' takes no 'as'"),
    ("[{ as: x }]", "no action"),
    ("[stpo]", "unknown step 'stpo'"),
    ("[{ mark: two }]", "a whole number"),
    ("[{ if-marked: 2 }]", "needs 'then' or 'else'"),
    ("[{ delete: token.to, catch: { notFund: stop } }]", "unknown outcome 'notFund'"),
    ("[{ delete: token.to, catch: { 25300: stop } }]", "negative"),
    ("[{ delete: token.to, catch: { notFound: stop, -25300: stop } }]", "already handled"),
    ("[{ delete: { server: h } }]", "genericPassword has no attribute 'server'"),
    ("[{ delete: { defaults: k, account: a } }]", "'account' cannot go with 'defaults'"),
    ("[{ delete: { suite: s } }]", "'suite' needs 'defaults'"),
    ("[{ delete: { file: ../x } }]", "inside the container"),
    ("[{ delete: { group: $(NOPE).a } }]", "unknown variable in"),
    ("[{ delete: { service: “a” } }]", "curly quotes"),
    ("[{ delete: { service: a\u{A0}} }]", "invisible character"),
    ("[{ delete: { service: a, kSecAttrService: b } }]", "duplicate key"),
    ("", "there is nothing here"),
  ])
  func aMistakeInAStepIsTheOnlyOneReported(steps: String, message: String) {
    let errors = mistakes(withSteps(steps))
    #expect(errors.map { $0.position?.line } == [7])
    #expect(errors.first?.message.contains(message) == true, "\(errors)")
  }

  private static let two: String = "\nbuilds: [{ id: 1 }, { id: 2 }]"

  @Test(arguments: [
    ("name: a", "needs 'builds'"),
    ("builds: []", "no build"),
    ("builds: [{ id: 1, swift: { launch: 'try <#the migration#>' } }]", "blank: the migration"),
    ("builds: [{ id: 1, swift: { launch: f(), sources: '<#files#>' } }]", "blank: files"),
    ("secrets: { a: { from: { service: '<#its service#>' } } }" + two, "blank: its service"),
    ("[a]", "expected a scenario"),
    ("builds: [{ id: 1 }, { id: '1' }]", "duplicate build id '1'"),
    ("builds: [{ id: 1, steps: [{ mark: 1 }] }]", "no marker"),
    ("builds: [{ id: 1, steps: [], swift: { launch: f() } }]", "'swift' cannot go with 'steps'"),
    ("builds: [{ id: 1, swift: { launch: f(), sources: None/*.swift } }]", "no such file"),
    ("builds: [{ id: 1, swift: { launch: { a: b } } }]", "expected Swift code"),
    ("builds: [{ id: 1, swift: {} }]", "nothing calls"),
    ("builds: [{ id: 1, entitlements: none.plist }]", "no such file: 'none.plist'"),
    ("builds: [{ id: 1, snapshot: . }]", "cannot be a snapshot"),
    ("builds: [{ id: 1, before: reboot }]", "unknown event"),
    ("builds: [" + (1...13).map { "{ id: \($0) }," }.joined() + "]", "limit of 12"),
    (oneSecret + "builds: [{ id: 1 }]", "two builds"),
    (oneSecret + "builds: [{ id: 1 }, { id: 2, read: { token: f() } }]", "expected steps"),
    (oneSecret + "builds: [{ id: 1 }, { id: 2, read: { token: [] } }]", "never fill $value"),
    ("allow: [{ check: order }]" + two, "needs 'reason'"),
    ("allow: [{ check: order, reason: r, build: 3 }]" + two, "unknown build '3'"),
    ("marker: { key: k }" + two, "needs 'version' or 'value'"),
    ("marker: { key: k, value: true }\nbuilds: [{ id: 1, steps: { mark: done } }]", "no version"),
    ("secrets: { a: { from: { accessible: always } } }" + two, "which item"),
    ("secrets: { a: { from: { defaults: a }, value: seven77 } }" + two, "from 8 bytes"),
    ("secrets: { a: { from: { defaults: a }, value: { base64: '$$$$' } } }" + two, "not Base64"),
    (
      "secrets:\n  a: { from: { defaults: a }, value: abcdefgh }\n"
        + "  b: { from: { defaults: b }, value: xabcdefghx }" + two, "one holds the other"
    ),
  ])
  func aMistakeOfMeaningIsTheOnlyOneReported(text: String, message: String) {
    let errors = mistakes(text)
    #expect(errors.count == 1 && errors[0].message.contains(message), "\(errors)")
  }

  @Test func aFloodOfMistakesStops() {
    let errors = mistakes((1...5_000).map { "key\($0): 1\n" }.joined())
    #expect(errors.count == 101)
    #expect(errors.last?.message == "stopped after 100 mistakes")
  }

  @Test func aFilePastTheSizeLimitIsRefused() throws {
    try withFiles(["s.yaml": Data(repeating: 0x23, count: (1 << 20) + 1)]) { folder in
      let thrown = #expect(throws: InputErrors.self) { try ScenarioFile.load(folder + "/s.yaml") }
      #expect(thrown?.description.contains("s.yaml:1: error: this file is larger") == true)
    }
  }
}
