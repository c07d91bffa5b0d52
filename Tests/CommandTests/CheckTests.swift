import Foundation
import OSSupport
import Results
import Testing

extension Workspace {
  /// The sample app, with its release.
  static func shop() throws -> Workspace {
    let shop = try Workspace()
    try FileManager.default.removeItem(atPath: shop.path)
    try #require(
      try Subprocess.run(checkout + "/scripts/make-shop", [shop.path], timeout: 60).status == 0)
    return shop
  }

  /// For an app that has had no release.
  fileprivate func checkMoves(_ arguments: String...) throws -> (status: Int32, report: RunReport) {
    try check(["--baseline", "none"] + arguments)
  }
}

/// A renamed key, a lossy move, their replay and their scenarios.
@Test(.needsLinux) func checkFindsTheShopsLossesAndInitWritesThemDown() throws {
  let shop = try Workspace.shop()
  let report = try shop.check("--depth", "1").report
  #expect(report.baselines?.map(\.ref.text) == ["1.0"])
  let renamed = try #require(report.scenarios[0].findings.first { $0.rank == 1 })
  #expect(renamed.saved?.text.hasPrefix("com.example.shop.giftcards/giftCard") == true)
  #expect(renamed.previousLine?.text.contains("giftcards") == true)
  #expect(renamed.changedIn?.text.hasSuffix("tidy the wallet") == true)
  let loss = try #require(report.scenarios[1].findings.first { $0.check.rawValue == "preserved" })
  #expect(try shop.keydrill("replay", renamed.case).status == 1)
  #expect(try shop.keydrill("replay", loss.case).status == 1)

  #expect(try shop.check("--depth", "0", "--skip-tag", "giftCard").status == 0)
  #expect(
    try shop.check("--depth", "0", "--tag", "authToken", "--require", "simulator").status == 3)

  #expect(try shop.keydrill("init").status == 0)
  let written = try shop.read("scenarios/migration.yaml")
  #expect(written.contains(#"git: "last-release""#))
  let failures = [report, try shop.report("--depth", "1")].map { report in
    Set(report.scenarios.filter { $0.verdict == .fail }.map(\.name))
  }
  #expect(failures[0].count == 3 && failures[0] == failures[1])
  #expect(try shop.keydrill("init").status == 2)

  try shop.replace("shop.wallet", with: "shop.giftcards", in: "Shop/Wallet.swift")
  #expect(try shop.keydrill("replay", renamed.case).status == 0)
}

@Test(.needsLinux) func aLostGroupFailsAndAnotherBundleIDHasNoVerdict() throws {
  let shop = try Workspace.shop()
  try shop.release("2.0")
  try shop.replace(
    "group.$(BUNDLE_ID_PREFIX).shop", with: "group.new", in: "Config/Shop.entitlements")
  let (status, report) = try shop.check("--depth", "0", "--baseline", "2.0")
  let finding = try #require(report.scenarios.first?.findings.first)
  #expect(status == 1 && finding.message.text.contains("group.com.example.shop"))
  #expect(finding.sourceLine?.text.contains("group.new") == true)

  try shop.replace(
    "BUNDLE_ID_PREFIX = com.example", with: "BUNDLE_ID_PREFIX = org.other",
    in: "Config/Shop.xcconfig")
  #expect(try shop.check("--depth", "0", "--baseline", "2.0").status == 3)
}

@Test func checkNeverPassesWhatItDidNotJudge() throws {
  let app = try Workspace()
  try app.write(
    """
    import Foundation
    import Security
    import SomeVault

    struct Login: Codable { var user: String, password: String, tries: Int }

    func store(_ text: String, as account: String) -> Bool {
      let item: [CFString: Any] = [
        kSecClass: kSecClassGenericPassword, kSecAttrService: "s", kSecAttrAccount: account,
        kSecAttrAccessGroup: "group.shared", kSecValueData: Data(text.utf8),
      ]
      return [errSecSuccess, errSecDuplicateItem].contains(SecItemAdd(item as CFDictionary, nil))
    }

    final class Account {
      static let shared = Account()
      private init() { migrateLogin() }

      private func migrateLogin() {
        guard UserDefaults.standard.bool(forKey: "signedIn"),
          let data = UserDefaults.standard.data(forKey: "login"),
          let login = try? JSONDecoder().decode(Login.self, from: data),
          store(login.password, as: login.user)
        else { return }
        UserDefaults.standard.removeObject(forKey: "login")
      }
    }

    func migratePin() {
      guard let pin = UserDefaults.standard.string(forKey: "pin") else { return }
      VaultKeychain().set(pin, forKey: "pin")
    }
    """, to: "App.swift")
  let (status, report) = try app.checkMoves()
  #expect(status == 3)
  #expect(report.scenarios.map(\.verdict) == [.pass, .incomplete])
  #expect(report.scenarios.first?.secrets?.map(\.text) == ["password"])
  #expect(
    report.scenarios.last?.problems.first?.message.text.hasPrefix("'migratePin()' is not judged")
      == true)
  // The user's own launch takes nothing out of the ledger.
  #expect(try app.checkMoves("--launch", "_ = Account.shared").status == 3)
  try app.replace("VaultKeychain().set(pin, forKey: \"pin\")", with: "_ = pin", in: "App.swift")
  #expect(try app.checkMoves("--launch", "_ = Account.shared").status == 0)
  try app.replace(
    "forKey: \"signedIn\"),", with: "forKey: \"signedIn\"), .random(in: 0...1) > 2,",
    in: "App.swift")
  #expect(try app.checkMoves().status == 3)
}

@Test func aMigrationIsNotJudgedByWhatItsReceiverMoves() throws {
  let app = try Workspace()
  try app.write(
    """
    import Foundation
    import Security

    func store(_ text: String, as account: String) -> Bool {
      let item: [CFString: Any] = [
        kSecClass: kSecClassGenericPassword, kSecAttrAccount: account, kSecValueData: Data(text.utf8),
      ]
      return [errSecSuccess, errSecDuplicateItem].contains(SecItemAdd(item as CFDictionary, nil))
    }

    struct Account: Codable { var id: String }

    final class Session {
      var accounts: [Account] = []

      init() {
        let list = UserDefaults.standard.data(forKey: "accounts") ?? Data()
        accounts = (try? JSONDecoder().decode([Account].self, from: list)) ?? []
        migrateToken()
      }

      func migrateToken() {
        guard let token = UserDefaults.standard.string(forKey: "token"), store(token, as: "token")
        else { return }
        UserDefaults.standard.removeObject(forKey: "token")
      }

      func migratePasswords() {
        for account in accounts where account.id.hasPrefix("user-") {
          guard let text = UserDefaults.standard.string(forKey: "password." + account.id) else { continue }
          _ = store(text, as: account.id)
          UserDefaults.standard.removeObject(forKey: "password." + account.id)
        }
      }
    }
    """, to: "App.swift")
  let (status, report) = try app.checkMoves("--depth", "1")
  #expect(status == 3)
  let reason = try #require(report.scenarios.last?.problems.first?.message.text)
  #expect(reason.hasPrefix("'Session.migratePasswords()' is not judged"))

  try app.replace(#" where account.id.hasPrefix("user-")"#, with: "", in: "App.swift")
  #expect(try app.checkMoves("--depth", "1").status == 1)
}

@Test func oneLoopThatLosesManySecretsIsOneEntry() throws {
  let app = try Workspace()
  try app.write(
    """
    import Foundation
    import Security

    func migrate() {
      for key in ["accessToken", "refreshToken", "password"] {
        guard let text = UserDefaults.standard.string(forKey: key) else { continue }
        let item: [CFString: Any] = [
          kSecClass: kSecClassGenericPassword, kSecAttrAccount: key, kSecValueData: Data(text.utf8),
        ]
        SecItemAdd(item as CFDictionary, nil)
        UserDefaults.standard.removeObject(forKey: key)
      }
    }
    """, to: "App.swift")
  let text = try app.keydrill("check", "--baseline", "none", "--depth", "1").outputText
  #expect(text.ranges(of: ": error: ").count == 1)
  #expect(text.contains("affects 'refreshToken', 'password'"))
  #expect(text.contains("as reported above, at App.swift:11"))
  #expect(try app.checkMoves("--max-time", "0.001").status == 3)
}

@Test func aMistakeThatAFunctionRepeatsIsOneEntry() throws {
  let app = try Workspace()
  try app.write(
    """
    import Foundation
    import Security

    func save(_ text: String, as account: String) {
      let item: [CFString: Any] = [
        kSecClass: kSecClassGenericPassword, kSecAttrAccount: account, kSecValueData: Data(text.utf8),
      ]
      SecItemAdd(item as CFDictionary, nil)
    }

    func migrateLogin() {
      if let token = UserDefaults.standard.string(forKey: "token") {
        save(token, as: "token")
        UserDefaults.standard.removeObject(forKey: "token")
      }
      if let password = UserDefaults.standard.string(forKey: "password") {
        save(password, as: "password")
        UserDefaults.standard.removeObject(forKey: "password")
      }
    }

    func migrateKey() {
      guard let key = UserDefaults.standard.string(forKey: "apiKey") else { return }
      save(key, as: "apiKey")
      UserDefaults.standard.removeObject(forKey: "apiKey")
    }
    """, to: "App.swift")
  let lines = try app.keydrill("check", "--baseline", "none", "--depth", "1").outputText.split(
    separator: "\n")
  let errors = lines.filter { $0.contains(": error: ") }.map { $0.prefix { $0 != " " } }
  #expect(errors == ["App.swift:14:", "App.swift:25:"])
  #expect(lines.contains { $0.contains("affects 'password'; shows at App.swift:18") })
}

@Test func aLockedStartIsTriedOnlyWhereNoScreenComesFirst() throws {
  let app = try Workspace()
  try app.write(
    """
    import Security
    import SwiftUI

    func migrate() {
      let defaults = UserDefaults.standard
      guard !defaults.bool(forKey: "done") else { return }
      if let token = defaults.string(forKey: "token") {
        let item: [CFString: Any] = [
          kSecClass: kSecClassGenericPassword, kSecAttrAccount: "token", kSecValueData: Data(token.utf8),
        ]
        guard [errSecSuccess, errSecDuplicateItem].contains(SecItemAdd(item as CFDictionary, nil))
        else { return }
        defaults.removeObject(forKey: "token")
      }
      defaults.set(true, forKey: "done")
    }

    @main struct Shop: App {
      var body: some Scene { WindowGroup { Text("Shop").onAppear { migrate() } } }
    }
    """, to: "App.swift")
  #expect(try app.checkMoves().status == 0)
  let (status, report) = try app.checkMoves("--start", "background")
  #expect(status == 1)
  #expect(report.scenarios.first?.findings.contains { $0.defect == "done-while-locked" } == true)

  try app.replace("var body", with: "init() { migrate() }\n  var body", in: "App.swift")
  #expect(try app.checkMoves().status == 1)
}

@Test func anOldProtectionClassIsAnErrorOnlyIfAReadAsksForTheNewOne() throws {
  let app = try Workspace()
  try app.write(
    """
    import Foundation
    import Security

    var item: [CFString: Any] { [kSecClass: kSecClassGenericPassword, kSecAttrAccount: "token"] }
    var protection: [CFString: Any] { [kSecAttrAccessible: kSecAttrAccessibleAfterFirstUnlock] }

    func migrate() {
      guard !UserDefaults.standard.bool(forKey: "done") else { return }
      SecItemUpdate(item as CFDictionary, protection as CFDictionary)
      UserDefaults.standard.set(true, forKey: "done")
    }

    func isSignedIn() -> Bool { SecItemCopyMatching(item as CFDictionary, nil) == errSecSuccess }
    """, to: "App.swift")
  let (status, report) = try app.checkMoves("--depth", "1")
  #expect(status == 0)
  #expect(report.scenarios.first?.findings.map(\.check.rawValue).contains("recovers") == true)
  try app.replace(
    "Matching(item as", with: "Matching(item.merging(protection) { $1 } as", in: "App.swift")
  #expect(try app.checkMoves("--depth", "1").status == 1)
}

@Test func theReportListsWhatWasPassedOverAndWhatThatLeavesUnjudged() throws {
  let app = try Workspace()
  try app.write(
    """
    import CocoaLumberjackSwift
    import Foundation

    func pendingJobs() -> [String] { JobQueue.all() }

    func start() {
      let token = UserDefaults.standard.string(forKey: "token") ?? ""
      for job in pendingJobs() { print(job) }
      DDLogInfo("has \\(token)")
    }
    """, to: "App.swift")
  try app.write(
    """
    secrets: { token: { from: { defaults: token } } }
    builds:
      - id: "1"
      - { id: "2", swift: { sources: [App.swift], launch: start(), skip: [pendingJobs] } }
    """, to: "start.yaml")
  let result = try #require(app.report("start.yaml", "--depth", "0").scenarios.first)
  #expect(result.skipped?.map(\.name.text) == ["pendingJobs", "DDLogInfo"])
  let notes = result.notes.map(\.message.text)
  #expect(notes.contains { $0.hasPrefix("'pendingJobs' was passed over and taken to give []") })
  #expect(notes.contains { $0.hasPrefix("'DDLogInfo' is given 'token'") })
}

@Test func checkAndInitWithNothingToJudge() throws {
  let folder = try Workspace()
  #expect(try folder.keydrill("check").status == 2)
  #expect(try folder.keydrill("init").status == 0)
  #expect(try folder.keydrill("validate").errorText.contains("fill in this blank"))
  try folder.write("let theme = UserDefaults.standard.string(forKey: \"theme\")", to: "App.swift")
  #expect(try folder.keydrill("check").status == 3)
}
