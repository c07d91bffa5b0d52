import Drill
import Results
import Testing

/// Which line a finding names, where that is not the line of the call that does the harm.
@Suite(.needsLinux) struct BlamedLineTests {
  private static let keychain = """
    import Foundation
    import Security

    public enum KeychainError: Error { case itemNotFound, status(OSStatus) }

    public struct Keychain {
      let query: [CFString: Any]
      public init(_ service: String) {
        query = [kSecClass: kSecClassGenericPassword, kSecAttrService: service, kSecAttrAccount: "a"]
      }
      public func read() throws -> Data {
        var result: CFTypeRef?
        let status = SecItemCopyMatching(query.merging([kSecReturnData: true]) { $1 } as CFDictionary, &result)
        if status == errSecItemNotFound { throw KeychainError.itemNotFound }
        guard let data = result as? Data else { throw KeychainError.status(status) }
        return data
      }
      public func data() -> Data? {
        var result: CFTypeRef?
        SecItemCopyMatching(query.merging([kSecReturnData: true]) { $1 } as CFDictionary, &result)
        return result as? Data
      }
      public func add(_ data: Data) throws {
        let status = SecItemAdd(query.merging([kSecValueData: data]) { $1 } as CFDictionary, nil)
        if status != errSecSuccess, status != errSecDuplicateItem { throw KeychainError.status(status) }
      }
      public func delete() { SecItemDelete(query as CFDictionary) }
    }
    """

  private func findings(
    _ code: String, launch: String = "try migrate()", read: String? = nil,
    checkedOut: Bool = false
  ) throws -> [Finding] {
    let workspace = try Workspace()
    try workspace.write(Self.keychain, to: "Locker/Sources/Locker/Keychain.swift")
    try workspace.write(
      """
      // swift-tools-version:5.9
      import PackageDescription
      let package = Package(
        name: "Locker", products: [.library(name: "Locker", targets: ["Locker"])],
        targets: [.target(name: "Locker")])
      """, to: "Locker/Package.swift")
    if checkedOut { try workspace.write("", to: "Locker/.git/HEAD") }
    try workspace.write("import Foundation\nimport Locker\n" + code, to: "App.swift")
    try workspace.write(
      """
      secrets:
        token: { from: { service: old, account: a }, to: { service: new, account: a } }
      builds:
        - id: "1"
        - id: "2"
          swift: { sources: [App.swift], packages: [Locker], launch: '\(launch)' }
          \(read.map { "read: { token: '\($0)' }" } ?? "")
      """, to: "s.yaml")
    return try #require(workspace.report("s.yaml", "--depth", "1").scenarios.first).findings
  }

  private func lines(_ findings: [Finding], _ defect: Defect) -> Set<String> {
    Set(findings.filter { $0.defect == defect.rawValue }.map { $0.sourceLine?.text ?? "" })
  }

  @Test func aSwallowedErrorIsBlamedOnItsCatch() throws {
    let found = try findings(
      """
      func migrate() throws {
        var token: Data?
        do {
          token = try Keychain("old").read()
        } catch KeychainError.itemNotFound {  // absent
          token = nil
        } catch KeychainError.status(let status) where status == errSecDecode {
          token = nil
        } catch {  // swallows
          print("no token")
        }
        if let token {
          try Keychain("new").add(token)
          guard try Keychain("new").read() == token else { return }
        }
        Keychain("old").delete()
      }
      """)
    let blamed = lines(found, .failedReadAsMissing)
    #expect(blamed.contains("} catch {  // swallows"))
    #expect(blamed.allSatisfy { $0.hasPrefix("} catch") })
    #expect(Set(found.filter { $0.severity == .error }.map(\.cause)).count == 1)
  }

  @Test func aCatchThatNoErrorReachesIsNotBlamed() throws {
    let found = try findings(
      """
      func migrate() throws {
        if let token = Keychain("old").data() {
          try Keychain("new").add(token)
          guard try Keychain("new").read() == token else { return }
        }
        Keychain("old").delete()
      }
      func start() {
        do { try migrate() } catch { print("failed") }
      }
      """, launch: "start()")
    #expect(lines(found, .failedReadAsMissing) == [#"Keychain("old").delete()"#])
  }

  @Test func aDeferredDeleteComesTooEarlyWhateverFails() throws {
    let found = try findings(
      """
      func takeToken() throws -> Data {
        defer { Keychain("old").delete() }
        return try Keychain("old").read()
      }
      func migrate() throws {
        guard let token = try? takeToken() else { return }
        try Keychain("new").add(token)
      }
      """)
    #expect(found.first { $0.check == .preserved }?.defect == Defect.deleteBeforeAdd.rawValue)
    #expect(lines(found, .failedReadAsMissing).isEmpty)
  }

  @Test func theAppsWriteIsBlamedWhenTheScenarioRemovesTheOldCopy() throws {
    let found = try findings(
      """
      func migrate() -> Bool {
        guard let token = Keychain("old").data() else { return false }
        try? Keychain("new").add(token)
        return true
      }
      """, launch: #"if migrate() { Keychain("old").delete() }"#)
    #expect(lines(found, .ignoredWriteStatus) == [#"try? Keychain("new").add(token)"#])
  }

  @Test(arguments: [(false, "Keychain.swift"), (true, "App.swift")])
  func onlyAWrapperOfOnesOwnIsBlamedForADroppedStatus(checkedOut: Bool, file: String) throws {
    let found = try findings(
      """
      func migrate() throws {
        guard let token = Keychain("old").data() else { return }
        try Keychain("new").add(token)
        if try Keychain("new").read() == token { Keychain("old").delete() }
      }
      func currentToken() -> Data? { Keychain("new").data() ?? Keychain("old").data() }
      """, read: "currentToken()", checkedOut: checkedOut)
    let absence = try #require(found.first { $0.check == .absence })
    #expect(absence.location.file.text.hasSuffix(file))
  }
}
