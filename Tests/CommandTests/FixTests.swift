import Foundation
import OSSupport
import Testing

/// `fix`, on whole small apps.
@Suite(.needsLinux) struct FixTests {
  private static let session: String = "Trailhead/Session.swift"

  private func workspace(_ name: String, edit: (String) -> String = { $0 }) throws -> Workspace {
    let pair = UpdatePair(name: name)
    return try UpdatePair.workspace(
      from: pair.tree("old").mapValues(edit), to: pair.tree("new").mapValues(edit))
  }

  private func apply(_ fix: Subprocess.Result, in app: Workspace) throws {
    try #require(fix.status == 0, "\(fix.errorText)")
    try app.git("diff", "--exit-code")
    try app.write(fix.outputText, to: "fix.patch")
    try app.git("apply", "fix.patch")
  }

  @Test(arguments: [
    "drift-package-lowercases-account", "drift-codable-required-field", "move-delete-before-add",
    "move-error-ignored-spanish", "move-misspelt-old-key", "field-new-group-not-entitled",
    "platform-scheme-archives-another-configuration", "reach-actor-inherits-nsobject",
  ])
  func gitAppliesThePatchAndTheCheckThenPasses(_ name: String) throws {
    let app = try workspace(name)
    try apply(app.keydrill("fix", "--depth", "1"), in: app)
    #expect(try app.check("--depth", "1").status == 0)
  }

  @Test(arguments: [
    ("_access", "_token"), ("var name: String?;", "var name: String?; var isPinned: Bool = false;"),
  ])
  func aNameAfterAnAddressAndFieldsOnOneLineAreMended(original: String, changed: String) throws {
    let app = try Workspace.released(
      """
      struct Login: Codable { var name: String?; let token: String }
      func key(_ server: URL) -> String { "\\(server)_access" }
      func signIn(_ login: Login, on server: URL) throws { Box().save(try JSONEncoder().encode(login), key: key(server)) }
      func login(on server: URL) throws -> Login? {
        return try Box().load(key: key(server)).map { try JSONDecoder().decode(Login.self, from: $0) }
      }
      """)
    try app.replace(original, with: changed, in: "App.swift")
    let fix = try app.keydrill("fix", "--depth", "1")
    #expect(fix.status == 0 && !fix.output.isEmpty, "\(fix.errorText)")
  }

  @Test func aRenamedDomainIsMovedOnEveryServer() throws {
    let app = try Workspace.released(
      """
      import Security
      func item(_ user: String, _ server: String) -> [CFString: Any] {
        [kSecClass: kSecClassInternetPassword, kSecAttrSecurityDomain: "basic", kSecAttrServer: server, kSecAttrAccount: user]
      }
      func signIn(password: Data, user: String, server: String) {
        SecItemAdd(item(user, server).merging([kSecValueData: password]) { $1 } as CFDictionary, nil)
      }
      func password(user: String, server: String) -> Data? {
        var found: CFTypeRef?
        SecItemCopyMatching(item(user, server).merging([kSecReturnData: true]) { $1 } as CFDictionary, &found)
        return found as? Data
      }
      """)
    try app.replace("\"basic\"", with: "\"Basic\"", in: "App.swift")
    let fix = try app.keydrill("fix", "--depth", "1")
    #expect(fix.status == 0 && fix.outputText.contains("for server in"), "\(fix.errorText)")
    #expect(!fix.outputText.contains("Example.com"))
  }

  @Test func ofManyItemsEachReadMovesItsOwn() throws {
    let uses = ["a", "b", "c", "d"].map { name in
      """
      func put(\(name): Data) { Box().save(\(name), key: "\(name)Token") }
      func \(name)() -> Data? {
        return Box().load(key: "\(name)Token")
      }
      """
    }
    let app = try Workspace.released(uses.joined(separator: "\n"))
    try app.replace("service = \"app\"", with: "service = \"shop\"", in: "Box.swift")
    let patch = try app.keydrill("fix", "--depth", "1").outputText
    #expect(patch.ranges(of: /try\? StorageMigration.run\(for: "[a-d]Token"\)/).count == 4)
  }

  /// The wallet's look at the beta's service is no misspelling of the release's.
  @Test func onePatchEndsSeveralCauses() throws {
    let app = try Workspace()
    try FileManager.default.removeItem(atPath: app.path)
    _ = try Subprocess.run(Paths.join(checkout, "scripts/make-shop"), [app.path], timeout: 60)
    try apply(app.keydrill("fix", "--depth", "1"), in: app)
    #expect(try app.read("Shop/Wallet.swift").contains(#"Keychain(service: "Shop")"#))
  }

  @Test func aPatchKeepsTheUpdateAndTheLayoutOfTheFile() throws {
    let app = try workspace("drift-service-renamed") {
      "\u{FEFF}" + $0.dropLast().replacing("    ", with: "\t").replacing("\n", with: "\r\n")
    }
    try apply(app.keydrill("fix", "--depth", "1"), in: app)
    let patched = try app.read(Self.session) + app.read("Trailhead/Keychain.swift")
    #expect(patched.contains("private let service = \"com.example.trailhead\""))
    #expect(patched.contains("\r\n\t\ttry StorageMigration.run()\r\n"))
    #expect(!patched.contains("    ") && !patched.contains { $0 == "\n" })
  }

  @Test func theIdThatCheckPrintsNamesACauseAndWriteChangesTheFiles() throws {
    let app = try workspace("drift-service-renamed")
    let findings = try app.check("--depth", "1").report.scenarios.flatMap(\.findings)
    let finding = try #require(findings.first { $0.severity == .error })
    #expect(finding.help?.text.contains("keydrill fix") == true)
    #expect(try app.keydrill("fix", "0123abcd", "--depth", "1").status == 2)
    #expect(try app.keydrill("fix", finding.case, "--write", "--depth", "1").status == 0)
    let again = try app.keydrill("fix", "--depth", "1")
    #expect(again.status == 0 && again.output.isEmpty)
  }

  @Test func whatItCannotMendGetsNoPatchAndNoOffer() throws {
    let app = try workspace("field-rebrand-changes-the-salt")
    let fix = try app.keydrill("fix", "--write", "--depth", "1")
    #expect(fix.status == 3 && fix.output.isEmpty)
    try app.git("diff", "--exit-code")
    #expect(try !app.keydrill("check", "--depth", "1").outputText.contains("keydrill fix"))
  }

  /// With no delete, this wrapper's update would leave the old protection class, and the check pass.
  @Test func aPatchThatUndoesTheUpdateIsRefused() throws {
    let app = try workspace("move-delete-before-add") {
      $0.replacing("changes as CFDictionary", with: "[kSecValueData: data] as CFDictionary")
    }
    let fix = try app.keydrill("fix", "--depth", "1")
    #expect(fix.status == 3 && fix.output.isEmpty)
    #expect(fix.errorText.contains("as the update meant it to be"), "\(fix.errorText)")
  }
}
