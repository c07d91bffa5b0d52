import Drill
import Results
import Testing

/// Which of the frames behind a call is the line to change, and which findings share a cause.
@Suite(.serialized) struct LineTests {
  private func findings(_ example: Example) throws -> [Finding] {
    try ExampleApp.shared.get().judge(example, mended: example).findings
  }

  @Test(arguments: [Example.decodesBehindProbe, .deletesThroughHelpers, .marksThroughHelper])
  func aHelperThatDidAsItWasToldIsNotBlamed(example: Example) throws {
    let errors = try findings(example).filter { $0.severity == .error }
    #expect(Set(errors.map(\.place)) == ["\(example.file):\(try #require(example.pointedLine))"])
  }

  @Test func aWrapperThatDropsTheStatusIs() throws {
    #expect(try findings(.readsThroughSilentWrapper).map(\.place) == ["LegacyKeychain.swift:7"])
  }

  @Test func oneWaitForTheUnlockIsOneCause() throws {
    let findings = try findings(.runsWhileLocked)
    #expect(Set(findings.map(\.defect)) == ["locked-looks-fresh", "done-while-locked"])
    #expect(Set(findings.map(\.cause)).count == 1)
  }
}

extension Example {
  static let lines = [
    decodesBehindProbe, deletesThroughHelpers, marksThroughHelper, readsThroughSilentWrapper,
    runsWhileLocked,
  ]

  static let legacyWrapper = """
    import Foundation
    @MainActor enum LegacyKeychain {
      static func data() -> Data? {
        var query = new.query
        query[kSecReturnData] = true
        var result: CFTypeRef?
        _ = copy(query, &result)
        return result as? Data
      }
      static func copy(_ query: [CFString: Any], _ result: inout CFTypeRef?) -> OSStatus {
        SecItemCopyMatching(query as CFDictionary, &result)
      }
      static func load() throws -> Data? {
        if let data = try new.read() { return data }
        try KeychainItem(service: "probe").delete()
        return nil
      }
    }
    """

  static let decodesBehindProbe = Example(
    name: "DecodesBehindProbe",
    code: """
      func loadToken() throws -> String? {
        try LegacyKeychain.load().map { try JSONDecoder().decode(String.self, from: $0) }  // <-
      }
      """, setting: .inPlace())

  static let deletesThroughHelpers = Example(
    name: "DeletesThroughHelpers",
    code: """
      func loadToken() throws -> Data? { try new.read() }
      func performDelete() throws { try new.delete() }
      func save(_ token: Data) throws {
        try performDelete()  // <-
        try new.add(token)
      }
      """, setting: .inPlace())

  static let marksThroughHelper = Example(
    name: "MarksThroughHelper",
    code: """
      func markComplete() { defaults.set(true, forKey: "migrated") }
      func migrate() throws {
        if defaults.bool(forKey: "migrated") { return }
        markComplete()  // <-
        try old.move(to: new)
      }
      """, setting: Setting())

  static let readsThroughSilentWrapper = Example(
    name: "ReadsThroughSilentWrapper", code: "func loadToken() -> Data? { LegacyKeychain.data() }",
    setting: .inPlace())

  static let runsWhileLocked = Example(
    name: "RunsWhileLocked",
    code: Defect.lockedLooksFresh.page.before + "\n" + Defect.doneWhileLocked.page.before,
    setting: Setting(
      from: Setting.oldDefault,
      support: """
        func oldBuild(_ token: Data) {
          defaults.set(String(decoding: token, as: UTF8.self), forKey: "token")
          defaults.set(true, forKey: "hasLaunched")
        }
        """))
}
