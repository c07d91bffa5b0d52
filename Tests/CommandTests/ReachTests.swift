import Foundation
import Results
import Testing

/// Updates whose harm lies beside a site: in a caller, behind a protocol, or in code that cannot run.
@Suite(.needsLinux) struct ReachTests {
  @Test func aKeyBehindAProtocolOfAnInjectedStore() throws {
    let app = try Workspace.released(
      """
      protocol Store { var name: String { get }; func put(_ data: Data, key: String); func get(key: String) -> Data? }
      struct LiveStore: Store {
        let name = "privateKey"
        func put(_ data: Data, key: String) { Box().save(data, key: key) }
        func get(key: String) -> Data? { Box().load(key: key) }
      }
      extension DependencyValues { var store: Store { self[StoreKey.self] } }
      enum StoreKey { static let liveValue: Store = LiveStore() }
      final class User {
        @MainActor @Dependency(\\.store) private var store
        func signIn(_ data: Data) { store.put(data, key: store.name) }
        func key() -> Data? { store.get(key: store.name) }
      }
      """)
    try app.replace("\"privateKey\"", with: "\"private_key\"", in: "App.swift")
    try app.expectError(atLineWith: "let name")
  }

  @Test func aModelThatACallerWhichCannotRunDecodes() throws {
    let app = try Workspace.released(
      """
      struct Login: Codable {
        var token: String
      }
      enum Vault {
        static func put(_ data: Data) { Box().save(data, key: "login") }
        static func get() -> Data? { Box().load(key: "login") }
      }
      func signIn(_ login: Login) throws {
        guard Server.isUp else { return }
        Vault.put(try JSONEncoder().encode(login))
      }
      func restore() -> Login? {
        guard Server.isUp, let data = Vault.get() else { return nil }
        return try? JSONDecoder().decode(Login.self, from: data)
      }
      """)
    try app.replace(
      "var token: String", with: "var token: String\n  var scope: String", in: "App.swift")
    try app.expectError(atLineWith: "var scope")
  }

  @Test func aCaseOfAnEnumOfKeysWhoseCallersCannotRun() throws {
    let app = try Workspace.released(
      """
      enum Kind: String {
        case password
        case token = "oauth"
      }
      func put(_ data: Data, as kind: Kind) { Box().save(data, key: kind.rawValue) }
      func get(_ kind: Kind) -> Data? { Box().load(key: kind.rawValue) }
      func refresh(_ account: Account) { account.token = get(.token) }
      """)
    try app.replace("\"oauth\"", with: "\"oauth2\"", in: "App.swift")
    try app.expectError(atLineWith: "case token")
  }

  @Test func aCallerThatSpellsAnIDAnewIsNotJudged() throws {
    let app = try Workspace.released(
      """
      func put(_ data: Data, for user: String) { Box().save(data, key: "token." + user) }
      func get(for user: String) -> Data? { Box().load(key: "token." + user) }
      func show(_ account: Account) { account.send(get(for: account.email)) }
      """)
    try app.replace("account.email", with: "account.email.lowercased()", in: "App.swift")
    #expect(try app.check("--depth", "0").status == 3)
    try app.replace(
      "_ account: Account) { account.send(get(for: account.email.lowercased()",
      with: "_ own: Account) { own.send(get(for: own.email", in: "App.swift")
    #expect(try app.check("--depth", "0").status == 0)
  }

  @Test func aChangedReadOfWhatCouldNotBeSavedIsNotJudged() throws {
    let app = try Workspace.released(
      """
      func put(_ data: Data) { Box().save(data, key: Names.token) }
      func get() -> Data? { Box().load(key: "token") }
      """)
    try app.replace("\"token\"", with: "\"session\"", in: "App.swift")
    #expect(try app.check("--depth", "0").status == 3)
  }

  /// Enough to make an app large, and `part0()` costly.
  private static var otherParts: UpdatePair.Tree {
    let filler = (0..<20).map { number in
      let text = String(repeating: "// Some other part of the app.\n", count: 250)
      return (
        "Part\(number).swift",
        text + "func part\(number)() { \(number < 19 ? "part\(number + 1)()" : "") }"
      )
    }
    return Dictionary(uniqueKeysWithValues: filler)
  }

  @Test(arguments: [("SecItemUpdate", 0), ("SecItemDelete", 1)])
  func aMoveBeforeAReadIsJudgedWithoutALargeAppsLaunch(call: String, status: Int32) throws {
    let app = try Workspace.released(
      """
      import UIKit
      @main class Delegate: UIResponder, UIApplicationDelegate {
        func applicationDidFinishLaunching(_ app: UIApplication) { if Absent.isOn { _ = token() }; part0() }
        @objc func tap() { signIn(Data()) }
      }
      func signIn(_ token: Data) { Box().save(token, key: "token") }
      func token() -> Data? {
        // first
        return Box().load(key: "token")
      }
      """, besides: Self.otherParts)
    let changes = call == "SecItemUpdate" ? ", [kSecAttrAccount: \"jwt\"] as CFDictionary" : ""
    let source = try app.read("App.swift").replacing("\"token\"", with: "\"jwt\"")
    try app.write(
      source.replacing("// first", with: "Move.run()") + """

        enum Move {
          static func run() {
            \(call)([kSecClass: kSecClassGenericPassword, kSecAttrService: "app", kSecAttrAccount: "token"] as CFDictionary\(changes))
          }
        }
        """, to: "App.swift")
    #expect(try app.check("--depth", "0").status == status)
  }

  @Test(arguments: ["true", "token() != nil"])
  func aRemovalThatOpensNoGetterIsPartOfALargeAppsLaunch(result: String) throws {
    let app = try Workspace.released(
      """
      import UIKit
      @main class Delegate: UIResponder, UIApplicationDelegate {
        func applicationDidFinishLaunching(_ app: UIApplication) { _ = start(); part0() }
        @objc func tap() { signIn(Data()); _ = token(); Session.wipe() }
      }
      func signIn(_ token: Data) { Box().save(token, key: "token") }
      func token() -> Data? { Box().load(key: "token") }
      func start() -> Bool {
        // first
        return \(result)
      }
      enum Session {
        static func wipe() { SecItemDelete([kSecClass: kSecClassGenericPassword] as CFDictionary) }
      }
      """, besides: Self.otherParts)
    try app.replace("// first", with: "Session.wipe()", in: "App.swift")
    #expect(try app.check("--depth", "0").status == 1)
  }

  @Test(arguments: [
    "func renew() async throws { signIn(try await Absent.send(request()) /* reply */) }",
    "func renew() { let old = token(); Absent.renew(old).start { signIn($0 ?? old! /* reply */) } }",
  ])
  func aSaveOfAServersReplyIsNoMove(renewal: String) throws {
    let app = try Workspace.released(
      """
      func signIn(_ token: Data) { Box().save(token, key: "token") }
      func token() -> Data? { Box().load(key: "token") }
      func request() -> Data? { _ = URLRequest(url: URL(filePath: "/")); return token() }
      \(renewal)
      """)
    try app.replace("/* reply */", with: "as Data", in: "App.swift")
    #expect(try app.check("--depth", "0").status == 0)
  }

  @Test(arguments: [("applicationDidBecomeActive", 0), ("applicationDidFinishLaunching", 1)])
  func anAppIsActiveOnlyOnceItsLaunchIsOver(method: String, status: Int32) throws {
    let app = try Workspace.released(
      """
      import UIKit
      @main class Delegate: UIResponder, UIApplicationDelegate {
        func \(method)(_ app: UIApplication) { /* move */ }
        @objc func tap() { signIn(Data()); _ = token() }
      }
      func signIn(_ token: Data) { Box().save(token, key: "token") }
      func token() -> Data? { Box().load(key: "token") }
      """)
    let source = try app.read("App.swift").replacing("\"token\"", with: "\"jwt\"")
    try app.write(
      source.replacing("/* move */", with: "move()") + """

        @MainActor func move() {
          guard UIApplication.shared.applicationState == .active else { return }
          let old: [CFString: Any] = [kSecClass: kSecClassGenericPassword, kSecAttrAccount: "token"]
          SecItemUpdate(old as CFDictionary, [kSecAttrAccount: "jwt"] as CFDictionary)
        }
        """, to: "App.swift")
    #expect(try app.check("--depth", "0").status == status)
  }

  @Test func aParameterThatTheAppLeavesNilIsNotMadeUp() throws {
    let pair = UpdatePair(name: "field-nil-suite-means-standard")
    let app = try UpdatePair.workspace(from: pair.tree("old"), to: pair.tree("new"))
    let text = try app.keydrill("check", "--depth", "0").outputText
    #expect(text.contains("is not readable") && !text.contains("Example.com"), "\(text)")
  }

  @Test(arguments: [
    ("load(key: String) -> Data? { _ = 1", "", 0),
    ("load(key: String) -> Data? {", ".lowercased()", 3),
  ])
  func aSiteIsJudgedThroughAWrapperThatCannotRunIfThatIsUnchanged(
    head: String, change: String, status: Int32
  ) throws {
    let app = try Workspace.released(
      """
      func signIn(_ token: Data) { Box().save(token, key: "token") }
      func token() -> Data? { Box().load(key: "token") }
      final class Account {
        func secret(named name: String) -> Data? { Absent.isOpen ? Box().load(key: name/* */) : nil }
      }
      func pin() -> Data? { Account().secret(named: "PIN") }
      """)
    try app.replace("load(key: String) -> Data? {", with: head + "\n", in: "Box.swift")
    try app.replace("/* */", with: change, in: "App.swift")
    #expect(try app.check("--depth", "0").status == status)
  }

  @Test func aTypeThatCannotCompileDoesNotStopCallsOfItsMembersNames() throws {
    let app = try Workspace.released(
      """
      protocol Named {}
      extension Named { func itemName() -> String { "token" } }
      struct Login: Named {}
      enum Post: Int, Named {
        case first = Absent.first
        func itemName() -> String { "post" }
      }
      func signIn(_ token: Data, from post: Post? = nil) { Box().save(token, key: "token") }
      func token() -> Data? { Box().load(key: [Login()].map { $0.itemName() }[0]) }
      """)
    try app.replace("service = \"app\"", with: "service = \"shop\"", in: "Box.swift")
    try app.expectError(atLineWith: "shop")
  }

  @Test func aLargeAppStopsAtAPlainLossUnlessThatIsWaived() throws {
    let app = try Workspace.released(
      """
      func putPin(_ data: Data) { Box().save(data, key: "pin") }
      func getPin() -> Data? { Box().load(key: "pin") }
      func migrate() {
        part0()
        guard let token = UserDefaults.standard.data(forKey: "token") else { return }
        UserDefaults.standard.removeObject(forKey: "token")
        Box().save(token, key: "token")
      }
      """, besides: Self.otherParts)
    try app.replace("key: \"pin\"", with: "key: \"code\"", in: "App.swift")
    func errors() throws -> Set<String> {
      let findings = try app.check("--depth", "1").report.scenarios.flatMap(\.findings)
      return Set(
        findings.filter { $0.severity == .error && $0.allowed == nil }.compactMap(\.secret?.text))
    }
    #expect(try errors() == ["pin"])
    try app.write(
      "allow: [{check: readable, secret: pin, reason: asked for anew}]", to: ".keydrill.yml")
    #expect(try errors() == ["token"])
  }

  @Test func aDoubtThatAPlainLossHidesIsNotLaidToThePatch() throws {
    let app = try Workspace.released(
      """
      func putPin(_ data: Data) { Box().save(data, key: "pin") }
      func getPin() -> Data? {
        return Box().load(key: "pin")
      }
      """, besides: Self.otherParts.merging(["Old.m": "void f() { SecItemDelete(query); }"]) { $1 })
    try app.replace("key: \"pin\"", with: "key: \"code\"", in: "App.swift")
    try app.replace("query", with: "other", in: "Old.m")
    let whole = try app.keydrill("fix", "--depth", "1")
    #expect(
      whole.status == 3 && whole.errorText.contains("with it or without"), "\(whole.errorText)")
    #expect(try app.keydrill("fix", "pin", "--depth", "1").outputText.contains("StorageMigration"))
  }

  @Test func aMoveAmongStepsThatCannotRunIsLiftedOut() throws {
    let steps = (0..<150).map { "  Database.upgrade(to: \($0))" }.joined(separator: "\n")
    let app = try Workspace.released(
      """
      func upgrade() {
        while Database.isBusy { return }
      \(steps)
        if let token = UserDefaults.standard.data(forKey: "token") {
          Box().save(token, key: "token")
          UserDefaults.standard.removeObject(forKey: "token")
        }
      }
      """,
      besides: ["Rest.swift": String(repeating: "// Some other part of the app.\n", count: 5_000)])
    let (status, report) = try app.check("--depth", "1")
    let errors = report.scenarios.flatMap(\.findings).filter { $0.severity == .error }
    #expect(status == 1 && errors.contains { $0.check == .preserved })
  }

  @Test func aWipeAmongTheStepsOfALongLaunchIsFoundAtItsOwnLine() throws {
    let steps = (0..<150).map { "    once(\"step\($0)\") { Database.upgrade() }" }
    let app = try Workspace.released(
      """
      import Security
      import UIKit
      @main final class Delegate: UIResponder, UIApplicationDelegate {
        func applicationDidFinishLaunching(_ application: UIApplication) { upgrade() }
        func upgrade() {
          while Database.isBusy { return }
          once("installed") {
            Database.create()
            SecItemDelete([kSecClass: kSecClassGenericPassword] as CFDictionary)
          }
      \(steps.joined(separator: "\n"))
          once("moved") {
            if let token = UserDefaults.standard.data(forKey: "token") {
              Box().save(token, key: "token")
              if Box().load(key: "token") == token { UserDefaults.standard.removeObject(forKey: "token") }
            }
          }
        }
        func once(_ name: String, _ step: () -> Void) {
          if UserDefaults.standard.bool(forKey: name) { return }
          step()
          UserDefaults.standard.set(true, forKey: name)
        }
      }
      """,
      besides: ["Rest.swift": String(repeating: "// Some other part of the app.\n", count: 5_000)])
    let findings = try app.check("--depth", "1").report.scenarios.flatMap(\.findings)
    let losses = findings.filter { $0.check == .preserved }.compactMap(\.sourceLine?.text)
    #expect(losses.contains { $0.contains("SecItemDelete") }, "\(losses)")
  }

  @Test func aWaiverNamesASecretThatHasADigit() throws {
    let app = try Workspace.released(
      """
      func put(_ data: Data) { Box().save(data, key: "Login_2") }
      func get() -> Data? { Box().load(key: "Login_2") }
      """)
    try app.replace("Login_2", with: "Login_3", in: "App.swift")
    let output = try app.keydrill("check", "--depth", "0").outputText
    #expect(output.contains("secret: Login_2, reason: WHY"), "\(output)")
  }

  @Test func aKeyThatAFunctionPutsTogether() throws {
    let app = try Workspace.released(
      """
      enum Version {
        case current
        var name: String { "auth2" }
        func key(for user: String) -> String { "\\(user)@\\(name)" }
      }
      func put(_ data: Data, user: String, version: Version) { Box().save(data, key: version.key(for: user)) }
      func get(user: String, version: Version) -> Data? { Box().load(key: version.key(for: user)) }
      """)
    try app.replace("auth2", with: "auth3", in: "App.swift")
    try app.expectError(atLineWith: "var name")
  }

  @Test func aKeyManyCallsAwayFromCodeThatCannotRunIsNotUnchanged() throws {
    let makers = (0..<8).map { "func name\($0)() -> String { name\($0 + 1)() }" }
    let app = try Workspace.released(
      """
      \(makers.joined(separator: "\n"))
      func name8() -> String { Names.prefix.lowercased() }
      func put(_ data: Data) { Box().save(data, key: name0()) }
      func get() -> Data? { Box().load(key: name0()) }
      """)
    try app.replace("lowercased", with: "uppercased", in: "App.swift")
    #expect(try app.check("--depth", "0").status == 3)
  }

  @Test func aQueryThatPassesThroughAGenericBox() throws {
    let app = try Workspace.released(
      """
      import Security
      struct Locked<Value> { let content: Value }
      struct System {
        func addItem(_ query: CFDictionary) { SecItemAdd(query, nil) }
        func copyItem(_ query: CFDictionary) -> Data? {
          var found: CFTypeRef?
          SecItemCopyMatching(query, &found)
          return found as? Data
        }
      }
      let system = Locked(content: System())
      struct Item {
        let service: String
        var query: [CFString: Any] { [kSecClass: kSecClassGenericPassword, kSecAttrService: service] }
        func put(_ data: Data) {
          system.content.addItem(query.merging([kSecValueData: data]) { $1 } as CFDictionary)
        }
        func get() -> Data? {
          system.content.copyItem(query.merging([kSecReturnData: true]) { $1 } as CFDictionary)
        }
      }
      let tokens = "com.example.tokens"
      func signIn(_ data: Data) { Item(service: tokens).put(data) }
      func token() -> Data? { Item(service: tokens).get() }
      """)
    try app.replace("com.example.tokens", with: "com.example.auth", in: "App.swift")
    try app.expectError(atLineWith: "let tokens")
  }

  @Test func aModelThatAPrivateSetterEncodes() throws {
    let app = try Workspace.released(
      """
      enum Login: Codable { case guest, member(token: String) }
      final class Session {
        let name = "login"
        private(set) var login: Login? {
          get {
            guard let data = Box().load(key: name) else { return nil }
            return try? PropertyListDecoder().decode(Login.self, from: data)
          }
          set {
            if let newValue = newValue { Box().save(try! PropertyListEncoder().encode(newValue), key: name) }
          }
        }
      }
      """)
    try app.replace("\"login\"", with: "\"session\"", in: "App.swift")
    try app.expectError(atLineWith: "let name")
  }

  @Test func aTypeOrASelfThatIsSpeltOutChangesNothing() throws {
    let app = try Workspace.released(
      """
      final class Session {
        let name = Names.token
        var suffix: String?
        func put(_ data: Data) { if suffix == nil { Box().save(data, key: name) } }
        func get(name: String) -> Data? { Box().load(key: self.name) }
      }
      """)
    try app.replace("let name =", with: "let name: String =", in: "App.swift")
    try app.replace("String?", with: "String? = nil", in: "App.swift")
    try app.replace("key: name)", with: "key: self.name)", in: "App.swift")
    #expect(try app.check("--depth", "0").status == 0)
    try app.replace("load(key: self.name)", with: "load(key: Names.prefix + name)", in: "App.swift")
    #expect(try app.check("--depth", "0").status == 3)
  }

  @Test func aMoveInAClosureThatAnotherFileDeclares() throws {
    let app = try Workspace.released(
      """
      \(String(repeating: "// Some other part of the app.\n", count: 50))
      let live = Steps(upgrade: {
        guard let token = Box().load(key: "old") else { return }
        Box().save(token, key: "token")
      })
      """, besides: ["Steps.swift": "struct Steps { let upgrade: () -> Void }"])
    #expect(try app.check("--depth", "0").report.storage?.isEmpty == false)
  }
}
