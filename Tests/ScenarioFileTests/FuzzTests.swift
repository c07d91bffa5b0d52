import Basics
import Foundation
import ScenarioFile
import Testing

struct FuzzTests {
  private static let rounds: Int =
    ProcessInfo.processInfo.environment["KEYDRILL_FUZZ_ROUNDS"].flatMap(Int.init) ?? 300
  private static let secret: String = "Q7xk2Pzw9Lm4Tvb8"
  private static let seed: String = """
    x-item: &item { service: com.example.auth, account: token }
    secrets:
      token:
        from: { defaults: authToken, suite: group.a }
        value: \(secret)
        to: { <<: *item, group: $(AppIdentifierPrefix)g, accessControl: [userPresence] }
      key: { from: { class: key, tag: { base64: AAEC } }, value: "8\(secret.reversed().map(String.init).joined())" }
    marker: { key: schema, version: 2 }
    allow: [{ check: order, reason: why, secret: token }]
    builds:
      - id: 1.10
        swift:
          info: { A: [1, { B: true }] }
          launch: |
            save(secret("token"))
      - id: "2.0"
        before: [reinstall]
        processes: { widget: { groups: [g], steps: [{ move: token }] } }
        steps:
          - if-marked: 2
            then: [stop]
          - read: token.from
            catch: { -25300: continue, any: [{ update: *item, set: token.to, value: $value }] }
        write: { token: [{ add: token.to, value: $new }] }

    """
  private static let insertions: [String] =
    "{}[],:-?&*!|>'\"#%$\\ \t\n\r\0\u{85}\u{2028}\u{FEFF}é😀\u{301}".unicodeScalars.map(String.init)
    + [
      "*item", "&item ", "<<: ", "\n---\n", "null", ": ", "- ", "99999999999999999999",
      "-2147483648",
    ]

  @Test func aDamagedScenarioLoadsOrGivesPositionedErrorsWithNoSecret() throws {
    #expect(try load(Self.seed).scenario.secrets.count == 2)
    for round in 0..<Self.rounds {
      var random = SeededRandom(seed: UInt64(round))
      let text = damaged(&random)
      let errors = mistakes(text)
      #expect(errors.allSatisfy { $0.position?.line != nil }, "round \(round)")
      let report = InputErrors(errors).description
      #expect(!report.contains(Self.secret), "round \(round):\n\(text)\n\(report)")
    }
  }

  private func damaged(_ random: inout SeededRandom) -> String {
    var scalars = Array(Self.seed.unicodeScalars)
    for _ in 0..<Int.random(in: 1...4, using: &random) {
      let start = Int.random(in: scalars.indices, using: &random)
      let end = min(scalars.count, start + Int.random(in: 1...12, using: &random))
      switch Int.random(in: 0..<4, using: &random) {
      case 0: scalars.removeSubrange(start..<end)
      case 1: scalars[start] = Unicode.Scalar(UInt8.random(in: 0x20...0x7E, using: &random))
      case 2:
        scalars.insert(
          contentsOf: scalars[start..<end], at: .random(in: scalars.indices, using: &random))
      default:
        let insertion = Self.insertions.randomElement(using: &random) ?? ""
        scalars.insert(contentsOf: insertion.unicodeScalars, at: start)
      }
    }
    return String(String.UnicodeScalarView(scalars))
  }
}
