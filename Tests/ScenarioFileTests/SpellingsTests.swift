import Foundation
import ScenarioFile
import Scenarios
import Testing

/// Other ways to write or save one scenario give the same scenario.
struct SpellingsTests {
  private static let clean: String = """
    name: café
    secrets:
      token:
        from: { service: s, account: old, accessible: whenUnlocked }
        to: { service: s, account: new, group: g, accessible: afterFirstUnlock }
    builds:
      - id: "1.10"
      - id: "2.0"
        steps:
          - read: token.from
            catch: { notFound: stop }

    """

  private func meaning(of data: Data) throws -> [AnyHashable] {
    let scenario = try withFiles(["s.yaml": data]) { try ScenarioFile.load($0 + "/s.yaml") }
      .scenario
    guard case .steps(let steps) = scenario.builds[1].app.body else { return [] }
    return [
      scenario.name, scenario.secrets.map(\.from), scenario.secrets.map(\.to),
      scenario.builds.map(\.id), steps.map { $0.handlers.mapValues(\.count) },
    ]
  }

  @Test(arguments: [
    "\u{FEFF}" + clean, clean.replacing("\n", with: "\r\n"), clean.replacing("\n", with: "\r"),
    "%YAML 1.1\n---\n" + clean + "...\n", clean.replacing("\"", with: ""),
    clean.replacing("notFound", with: "errSecItemNotFound"),
    clean.replacing("notFound", with: "itemNotFound"), clean.replacing("notFound", with: "-25300"),
    clean.replacing("afterFirstUnlock", with: "kSecAttrAccessibleAfterFirstUnlock"),
    clean.replacing("afterFirstUnlock", with: ".afterFirstUnlock"),
    clean.replacing("service", with: "kSecClass: kSecClassGenericPassword, kSecAttrService"),
    clean.replacing("group", with: "accessGroup"),
    "x-item: &item { service: s, account: other }\n"
      + clean.replacing("service: s", with: "<<: *item"),
    """
    {"$schema":"s.json","name":"caf\\u00e9","marker":null,"secrets":{"token":{
    \t"from":{"service":"s","account":"old","accessible":"whenUnlocked"},
    \t"to":{"service":"s","account":"new","group":"g","accessible":"afterFirstUnlock"}}},
    "builds":[{"id":1.10},{"id":"2.0","steps":[{"read":"token.from","catch":{"-25300":"stop"}}]}]}
    """,
  ])
  func anotherSpellingMeansTheSame(text: String) throws {
    #expect(try meaning(of: Data(text.utf8)) == meaning(of: Data(Self.clean.utf8)))
  }

  @Test(arguments: [String.Encoding.utf16, .utf32])
  func anotherEncodingMeansTheSame(encoding: String.Encoding) throws {
    let data = try #require(Self.clean.data(using: encoding))
    #expect(try meaning(of: data) == meaning(of: Data(Self.clean.utf8)))
  }
}
