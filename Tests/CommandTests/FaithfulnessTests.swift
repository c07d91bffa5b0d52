import Drill
import Foundation
import Results
import Testing

#if os(Linux)
  /// Real code, on what only a compiled build can show. One app serves every test.
  @Suite(.serialized) struct FaithfulnessTests {
    private static let app = """
      import CryptoKit
      import Foundation
      import UIKit

      let defaults = UserDefaults.standard

      func digest(_ pin: String, salt: String) -> Data {
        Data(HMAC<SHA256>.authenticationCode(for: Data(pin.utf8), using: .init(data: Data(salt.utf8))))
      }

      struct Profile: Codable {
        var token: String
        var isPinned: Bool
      }

      struct Refused: Error {}
      """

    private func judge(old: String, new: String, more: String, depth: String = "0") throws
      -> ScenarioResult
    {
      let reader = more.hasPrefix("accepts") ? Self.acceptsOld : ""
      let workspace = try Workspace()
      try workspace.write(Self.app, to: "App.swift")
      try workspace.write(
        """
        secrets: [token]
        builds:
          - { id: "1", swift: { sources: [App.swift], launch: '\(old)' }\(reader) }
          - { id: "2", swift: { sources: [App.swift], launch: '\(new)' }, \(more) }
        """, to: "drill.yaml")
      return try #require(workspace.report("drill.yaml", "--depth", depth).scenarios.first)
    }

    private static let save = #"defaults.set(secret("token"), forKey: "token")"#
    private static let read = #"read: { token: 'defaults.string(forKey: "token")' }"#
    private static let isRight = #"defaults.data(forKey: "pin") == digest(candidate, salt: "one")"#
    private static let acceptsOld = ", accepts: { token: '\(isRight)' }"

    @Test(arguments: [
      (isRight, Verdict.pass), (isRight.replacing("one", with: "two"), .fail),
      (#"defaults.data(forKey: "pin") != nil"#, .fail),
    ])
    func aDigestIsReadByWhatAcceptsItAndNothingElse(test: String, verdict: Verdict) throws {
      let saving = """
        defaults.set(digest(secret("token"), salt: "one"), forKey: "pin"); \
        defaults.set(String(repeating: "x", count: 40), forKey: "note")
        """
      let result = try judge(old: saving, new: "_ = 0", more: "accepts: { token: '\(test)' }")
      #expect(result.verdict == verdict)
      #expect(result.places?.first?.from == "defaults:pin")
    }

    @Test func theDropInAnswersAsAnIPhoneDoes() throws {
      let launch = """
        precondition(UIApplication.shared.applicationState == .inactive); \
        let name = UIApplication.didBecomeActiveNotification; \
        _ = NotificationCenter.default.addObserver(forName: name, object: nil, queue: nil) { _ in \
        defaults.set(true, forKey: "active") }; \
        KeydrillLifeCycle.becomeActive(); \
        precondition(UIApplication.shared.applicationState == .active && defaults.bool(forKey: "active")); \
        precondition("\\(Data([1, 2]) as NSData)" == "{length = 2, bytes = 0x0102}"); \
        precondition((Data(count: 32) as NSData).description.contains(" ... ")); \
        _ = try JSONSerialization.data(withJSONObject: ["a": [1, "b", NSNull()]])
        """
      let result = try judge(old: Self.save + "; throw Refused()", new: launch, more: Self.read)
      #expect(result.verdict == .pass, "\(result.findings.map(\.message)) \(result.problems)")
      #expect(result.notes.contains { $0.message.text.contains("build 1 throws Refused()") })
    }

    @Test func theVendorIdentifierIsNilBeforeTheFirstUnlock() throws {
      let launch = "_ = UIDevice.current.identifierForVendor!"
      let result = try judge(old: Self.save, new: launch, more: Self.read, depth: "1")
      let trap = try #require(result.findings.first { $0.check == .completes })
      #expect(trap.faults.map(\.kind) == [.beforeFirstUnlock])
    }

    @Test func aPathInANameIsShownAsAnIPhoneHasIt() throws {
      let saving = #"defaults.set(secret("token"), forKey: NSHomeDirectory())"#
      let read = "read: { token: 'defaults.string(forKey: NSHomeDirectory())' }"
      let finding = try #require(judge(old: saving, new: "_ = 0", more: read).findings.first)
      #expect(finding.asked?.text.hasPrefix("defaults:/var/mobile/Containers/Data/") == true)
      #expect(finding.defect == "stale-container-path")
    }

    @Test func aRetryGetsFaultsInItsLastRound() throws {
      let launch = """
        for attempt in 1...6 { try await Task.sleep(for: .seconds(1)); \
        let status = SecItemCopyMatching([kSecClass: kSecClassKey, kSecAttrLabel: "x"] as CFDictionary, nil); \
        if status == errSecIO { if attempt == 6 { defaults.removeObject(forKey: "token") } else { return } } }
        """
      let result = try judge(old: Self.save, new: launch, more: Self.read, depth: "1")
      #expect(result.checks[.preserved] == .fail)
    }

    @Test func aDateInJSONEndsTheApp() throws {
      let launch = #"_ = try? JSONSerialization.data(withJSONObject: ["at": Date()])"#
      #expect(try judge(old: Self.save, new: launch, more: Self.read).checks[.completes] == .fail)
    }

    @Test func aSwallowedDecodingErrorNamesItsField() throws {
      let saving =
        #"defaults.set(try JSONEncoder().encode(["token": secret("token")]), forKey: "p")"#
      let read =
        #"(try? JSONDecoder().decode(Profile.self, from: defaults.data(forKey: "p")!))?.token"#
      let result = try judge(old: saving, new: "_ = 0", more: "read: { token: '\(read)' }")
      let finding = try #require(result.findings.first { $0.check == .readable })
      #expect(finding.message.text.hasSuffix("the field 'isPinned' is missing"))
    }

    @Test(arguments: [true, false]) func onlyALossBeforeAStopIsReported(isBefore: Bool) throws {
      let removal = #"UserDefaults.standard.removeObject(forKey: "token")"#
      let workspace = try Workspace()
      try workspace.write(
        """
        import Foundation
        func migrate() throws {
          guard let token = UserDefaults.standard.string(forKey: "token") else { return }
          \(isBefore ? removal : "")
          guard Vendor.save(token) else { return }
          \(isBefore ? "" : removal)
        }
        """, to: "App.swift")
      try workspace.write(
        """
        secrets: { token: { from: { defaults: token } } }
        builds: [{ id: "1" }, { id: "2", swift: { sources: [App.swift], launch: try migrate() } }]
        """, to: "drill.yaml")
      let result = try #require(workspace.report("drill.yaml").scenarios.first)
      #expect(result.verdict == (isBefore ? .fail : .error))
      #expect(result.findings.map(\.check) == (isBefore ? [.preserved] : []))
      #expect(result.problems.contains { $0.location?.line == 5 })
    }
  }
#endif
