import Foundation
import OSSupport
import Results
import Testing

/// The settings file, its waivers, and `--since`.
@Suite(.needsLinux) struct PullRequestTests {
  private static let vault: String = """
    import Foundation
    import Security

    private func item(_ service: String, _ account: String) -> [CFString: Any] {
      [kSecClass: kSecClassGenericPassword, kSecAttrService: service, kSecAttrAccount: account]
    }

    private func store(_ text: String, in item: [CFString: Any]) -> Bool {
      let value: [CFString: Any] = [kSecValueData: Data(text.utf8)]
      let status = SecItemUpdate(item as CFDictionary, value as CFDictionary)
      guard status == errSecItemNotFound else { return status == errSecSuccess }
      return SecItemAdd(item.merging(value) { $1 } as CFDictionary, nil) == errSecSuccess
    }

    private func fetch(_ item: [CFString: Any]) -> String? {
      var found: CFTypeRef?
      SecItemCopyMatching(item.merging([kSecReturnData: true]) { $1 } as CFDictionary, &found)
      return (found as? Data).map { String(decoding: $0, as: UTF8.self) }
    }

    enum Login {
      static let service = "login"
      static func save(token: String) -> Bool { store(token, in: item(service, "token")) }
      static func token() -> String? { fetch(item(service, "token")) }
    }

    enum Lock {
      static let service = "lock"
      static func save(pin: String) -> Bool { store(pin, in: item(service, "pin")) }
      static func pin() -> String? { fetch(item(service, "pin")) }
    }

    """

  /// keydrill cannot run Objective-C.
  private static let legacy: String = """
    @implementation Legacy
    + (void)wipe { SecItemDelete((CFDictionaryRef)@{(id)kSecAttrService: @"old"}); }
    @end

    """

  private let app: Workspace

  init() throws {
    app = try Workspace()
    try app.write(Self.vault, to: "Vault.swift")
    try app.release("1.0")
  }

  private func check(_ arguments: String...) throws -> (status: Int32, report: RunReport) {
    try app.check(["--depth", "0"] + arguments)
  }

  private func rename(_ service: String, to name: String) throws {
    try app.replace("service = \"\(service)\"", with: "service = \"\(name)\"", in: "Vault.swift")
  }

  private func allow(_ entries: String...) throws {
    try app.write("allow:\n" + entries.map { "  - { \($0) }\n" }.joined(), to: ".keydrill.yml")
  }

  @Test func aWaiverCoversItsOwnSecretAndOneThatMatchesNothingIsReported() throws {
    try rename("lock", to: "passcode")
    let failed = try check()
    let advice = try #require(failed.report.errors.first?.waiver?.text)
    let entry = try #require(advice.firstMatch(of: /\{ ?(.*)WHY ?\}/)).1 + "the lock is gone"
    try allow(String(entry), "check: readable, secret: other, reason: long ago")
    let waived = try check()
    #expect([failed.status, waived.status] == [1, 0])
    #expect(waived.report.errors.allSatisfy { $0.allowed?.text == "the lock is gone" })
    let unused = waived.report.scenarios.flatMap(\.notes).filter {
      $0.message.text.contains("matches nothing")
    }
    #expect(unused.map(\.location?.line) == [3])

    try rename("login", to: "session")
    let next = try check()
    #expect(next.status == 1)
    #expect(
      next.report.errors.filter { $0.allowed == nil }.allSatisfy { $0.secret?.text == "token" })
  }

  @Test func aWaiverCoversTheOtherFindingsOfItsCause() throws {
    let shop = try Workspace.shop()
    let waiver = "allow: { check: preserved, secret: authToken, reason: signing in again is easy }"
    try shop.write(waiver, to: ".keydrill.yml")
    let (status, report) = try shop.check(
      "--depth", "1", "--baseline", "none", "--tag", "authToken")
    #expect(status == 0)
    let allowed = report.scenarios.flatMap(\.findings).filter { $0.allowed != nil }
    #expect(Set(allowed.map(\.check)).count > 1)
  }

  @Test func aSiteThatIsNotJudgedCanBeWaivedOrKnown() throws {
    try app.write(Self.legacy, to: "Legacy.m")
    try app.commit("The base")
    #expect(try check().status == 3)

    try app.write(Self.vault.replacing("Lock", with: "Passcode"), to: "Vault.swift")
    let known = try check("--since", "HEAD")
    #expect(known.status == 0 && known.report.status(of: "Legacy.m") == .unchanged)

    try app.replace("old", with: "login", in: "Legacy.m")
    #expect(try check("--since", "HEAD").status == 3)

    try allow("notJudged: Legacy.m, reason: tried on a phone")
    let waived = try check("--since", "HEAD")
    #expect(waived.status == 0 && waived.report.status(of: "Legacy.m") == .allowed)
  }

  @Test func aChangeThatLeavesStorageAloneRunsNothing() throws {
    try rename("lock", to: "passcode")
    try app.commit("The base")
    try app.write("// A comment.\n" + app.read("Vault.swift"), to: "Vault.swift")
    try app.write("let greeting = \"Hello\"", to: "Greeting.swift")
    let (status, report) = try check("--since", "HEAD")
    #expect(status == 0)
    #expect(report.scenarios.allSatisfy { $0.builds.isEmpty })
    #expect(Set(report.storage?.map(\.status) ?? []) == [.unchanged])
  }

  @Test func aKnownErrorIsListedWhereverItMovesAndOnlyANewOneFails() throws {
    try rename("lock", to: "passcode")
    try app.commit("The base")
    let moved = try app.read("Vault.swift").replacing("enum Login", with: "\n\n\nenum Account")
    try app.write(moved, to: "Vault.swift")
    let known = try check("--since", "HEAD")
    #expect(known.status == 0)
    #expect(Set(known.report.errors.map(\.knownIn?.text)) == ["HEAD"])

    try rename("login", to: "session")
    for format in ["sarif", "github"] {
      let result = try app.keydrill("check", "--depth=0", "--since=HEAD", "--format", format)
      #expect(result.status == 1)
      #expect(result.outputText.contains("'token'") && !result.outputText.contains("'pin'"))
    }
  }

  @Test func aLossInAMoveIsStillKnownWhenItsDestinationChanges() throws {
    let shop = try Workspace.shop()
    try shop.replace("shop.wallet", with: "shop.giftcards", in: "Shop/Wallet.swift")
    try shop.release("2.0")
    try shop.commit("The base")
    try shop.replace(
      "service: \"com.example.shop.session", with: "service: \"com.example.auth",
      in: "Shop/Session.swift")
    let (status, report) = try shop.check("--depth", "1", "--since", "HEAD")
    #expect(status == 1)
    let new = report.errors.filter { $0.knownIn == nil }
    #expect(new.count < report.errors.count && new.allSatisfy { $0.path.first?.text == "2.0" })
  }

  @Test func anotherWrongKeyIsANewError() throws {
    try rename("lock", to: "passcode")
    try app.commit("The base")
    try rename("passcode", to: "code")
    #expect(try check("--since", "HEAD").status == 1)
  }

  @Test func anAppWithNoSiteDoesNotPassForBeingUnchanged() throws {
    try app.write("let greeting = \"Hello\"", to: "Vault.swift")
    try app.release("2.0")
    try app.commit("The base")
    #expect(try check("--since", "HEAD").status == 3)
    #expect(try app.keydrill("check", "--since", "nowhere").status == 2)
  }

  @Test func theNearestSettingsCountAndTheCommandLineWins() throws {
    let repository = try Workspace()
    try repository.write(Self.vault, to: "ios/App/Vault.swift")
    try repository.write(Self.vault.replacing("\"lock\"", with: "\"old\""), to: "old/Vault.swift")
    try repository.release("1.0")
    func baselines(_ arguments: String...) throws -> [String]? {
      try repository.check(["ios/App", "--depth", "0"] + arguments).report.baselines?.map(
        \.ref.text)
    }
    try repository.write("baseline: old", to: ".keydrill.yml")
    #expect(try baselines() == ["./old"])
    #expect(try baselines("--releases", "1") == ["1.0"])
    try repository.write("baseline: ../../old", to: "ios/App/.keydrill.yml")
    try repository.write("taget: App", to: ".keydrill.yml")
    #expect(try baselines() == ["./old"])
    for command in ["check", "init", "fetch"] {
      let result = try repository.keydrill(command)
      #expect(result.status == 2 && result.errorText.hasPrefix(".keydrill.yml:1:1: error"))
    }
  }
}

extension RunReport {
  var errors: [Finding] { scenarios.flatMap(\.findings).filter { $0.severity == .error } }

  func status(of name: String) -> StorageRecord.Status? {
    storage?.first { $0.secret.text == name }?.status
  }
}
