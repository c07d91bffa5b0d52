import Results
import Testing

/// What keydrill cannot run or see gives no verdict when an update meets it, and only then.
@Suite(.needsLinux) struct HazardTests {
  private static let move = """
    func move() {
      guard let old = Store.load(key: "legacy") else { return }
      Store.save(old, key: "token")
      if Store.load(key: "token") == old { Store.remove(key: "legacy") }
    }
    """

  private func released(_ code: String) throws -> Workspace {
    try Workspace.released(code, besides: ["Box.swift": EditTests.store])
  }

  private func expectNoVerdict(_ app: Workspace, saying text: String) throws {
    let (status, report) = try app.check("--depth", "0")
    let reasons = report.scenarios.flatMap(\.problems).map(\.message.text)
    #expect(status == 3 && reasons.contains { $0.contains(text) }, "\(reasons)")
  }

  private func expectPass(_ app: Workspace) throws {
    let (status, report) = try app.check("--depth", "0")
    #expect(status == 0, "\(report.scenarios.flatMap(\.problems).map(\.message))")
  }

  @Test(arguments: [
    ("\"legacy\"", "\"lgacy\""),
    ("Store.save(old, key: \"token\")", "Store.save(old, key: \"tokn\")"),
    ("move()\n", "\n"),
  ])
  func aBrokenMoveFromAnOlderRelease(original: String, broken: String) throws {
    let code = EditedApp.delegate(launching: "move()") + EditedApp.session + "\n" + Self.move
    let app = try released(code)
    try app.write("import Foundation\n" + code.replacing(original, with: broken), to: "App.swift")
    try expectNoVerdict(app, saying: "1.0 finds what an older release left at app/legacy")
  }

  @Test func aMisspeltPlaceThatAReadFallsBackTo() throws {
    let fallback = "Store.load(key: \"token\") ?? Store.load(key: \"legacy\")"
    let app = try released(
      EditedApp.session.replacing("Store.load(key: \"token\")", with: fallback))
    try app.replace("\"legacy\"", with: "\"leg\" + \"acy\"", in: "App.swift")
    try expectPass(app)
    try app.replace("\"acy\"", with: "\"cy\"", in: "App.swift")
    try expectNoVerdict(app, saying: "an older release left at app/legacy")
    try app.replace(" ?? Store.load(key: \"leg\" + \"cy\")", with: "", in: "App.swift")
    try expectNoVerdict(app, saying: "an older release left at app/legacy")
  }

  @Test func aMoveThatIsDeletedWholeNeedsAWaiver() throws {
    let app = try released(
      EditedApp.delegate(launching: "move()") + EditedApp.session + "\n" + Self.move)
    try app.write(
      "import Foundation\n" + EditedApp.delegate(launching: "") + EditedApp.session, to: "App.swift"
    )
    try expectNoVerdict(app, saying: "an older release left at app/legacy")
    try app.write("allow: [{notJudged: move(), reason: 0.9 is retired}]", to: ".keydrill.yml")
    try expectPass(app)
  }

  @Test func aButtonsSaveThatMovesToTheKeychainIsNotOneMore() throws {
    let screen = EditedApp.swiftUI(
      "@State var typed = Data()", body: "Button(\"\") { keep(typed); _ = kept() }")
    let app = try released(
      screen + """
        func keep(_ pem: Data) { UserDefaults.standard.set(pem, forKey: "pem") }
        func kept() -> Data? { UserDefaults.standard.data(forKey: "pem") }
        """)
    let moved = """
      func keep(_ pem: Data) { Store.save(pem, key: "pem"); UserDefaults.standard.removeObject(forKey: "pem") }
      func kept() -> Data? { Store.load(key: "pem") ?? UserDefaults.standard.data(forKey: "pem") }
      """
    try app.write(screen + moved, to: "App.swift")
    try expectPass(app)
  }

  @Test func aSaveThatKeepsOnlyTheNewestOfMany() throws {
    let app = try released(
      """
      func codes() throws -> [String] { try Store.load(key: "codes").map { try JSONDecoder().decode([String].self, from: $0) } ?? [] }
      func recent() throws -> [String] { try codes() }
      func add(code: String) throws { Store.save(try JSONEncoder().encode(recent() + [code]), key: "codes") }
      """)
    try app.replace("{ try codes() }", with: "{ try codes().suffix(25) }", in: "App.swift")
    try expectNoVerdict(app, saying: "after 27 saves like that of")
  }

  @Test func aDevicesOwnKeyThatGoesToICloudKeychain() throws {
    let app = try released(
      """
      import Security
      func key() -> Data {
        if let own = Store.load(key: "key") { return own }
        let made = Data(UUID().uuidString.utf8)
        Store.save(made, key: "key")
        return made
      }
      """)
    try app.replace(
      "if let own = Store.load(key: \"key\") { return own }",
      with: """
        let (synced, data) = (Store.item("key").merging([kSecAttrSynchronizable: true]) { $1 }, kSecReturnData)
        SecItemUpdate(Store.item("key") as CFDictionary, [kSecAttrSynchronizable: true] as CFDictionary)
        var found: CFTypeRef?
        SecItemCopyMatching(synced.merging([data: true]) { $1 } as CFDictionary, &found)
        if let own = found as? Data { return own }
        """, in: "App.swift")
    try expectNoVerdict(app, saying: "iCloud Keychain will now keep only one")
  }

  @Test(arguments: [
    "func keep(_ x: String) { Safe.shared.put(x, at: \"apiKey\") }\nfunc get() -> String? { Safe.shared.take(\"apiKey\") }",
    "let own = CredentialsManager(name: \"apiKey\")\nfunc keep(_ x: String) { own.store(x) }\nfunc get() -> String? { own.first() }",
  ])
  func aStoreOfAnAbsentLibrary(code: String) throws {
    let app = try released(EditedApp.session + "\n" + code + "\nlet greeting = 1")
    try app.replace("greeting = 1", with: "greeting = 2", in: "App.swift")
    try expectPass(app)
    try app.write(try app.read("App.swift").replacing("apiKey", with: "secret"), to: "App.swift")
    try expectNoVerdict(app, saying: "through a library that is absent")
  }

  @Test(arguments: [
    "func send(_ request: inout URLRequest) { if let own = handle() { request.setValue(own, forHTTPHeaderField: \"Authorization\") } }",
    "func open(password: String?) {}\nfunc start() { open(password: handle()) }",
    "struct Form: View { @State var typed = \"\"; var body: some View { SecureField(\"\", text: $typed).onSubmit { keep(typed) } } }",
    "func key() -> SymmetricKey { SymmetricKey(data: Data((handle() ?? \"\").utf8)) }",
  ])
  func aPlainValueIsASecretByItsUse(use: String) throws {
    let store = """
      func keep(_ text: String) { UserDefaults.standard.set(text, forKey: "user.h") }
      func handle() -> String? { UserDefaults.standard.string(forKey: "user.h") }
      """
    let app = try Workspace.released(
      EditedApp.session,
      besides: [
        "Box.swift": EditTests.store, "Plain.swift": "import Foundation\n" + store,
        "Use.swift": "import CryptoKit\nimport SwiftUI\n" + use,
      ])
    try app.write(
      "import Foundation\n" + store.replacing("user.h", with: "user.k"), to: "Plain.swift")
    try app.expectError(atLineWith: "user.k")
  }

  @Test func aGetterWithANewConditionThatCannotRun() throws {
    let app = try released(EditedApp.session)
    try app.replace(
      "{ Store.load(", with: "{ guard Flags.isOn else { return nil }; return Store.load(",
      in: "App.swift")
    try expectNoVerdict(app, saying: "cannot find 'Flags'")
  }

  @Test func aRenamedMethodInAnAppThatMakesSelectorsFromText() throws {
    let app = try released(
      EditedApp.session + """

        class Bridge: NSObject {
          @objc func renew(_ value: Data) { Store.save(value, key: "token") }
          func route(_ name: String) { perform(NSSelectorFromString(name + ":"), with: Data()) }
        }
        """)
    try app.replace("renew(_ value", with: "renew(token value", in: "App.swift")
    try expectNoVerdict(app, saying: "makes selectors from text")
  }

  @Test func anAppWithDartNeedsAWaiver() throws {
    let app = try released(
      "import Flutter\n" + EditedApp.delegate(launching: "") + EditedApp.session)
    try expectNoVerdict(app, saying: "the app runs Dart")
    try app.write("allow: [{notJudged: Dart, reason: it keeps no secret}]", to: ".keydrill.yml")
    try expectPass(app)
  }

  @Test(arguments: ["application.on-demand-install-capable", "application"])
  func aChangeToTheStorageOfAnAppClipOrAWatchApp(product: String) throws {
    let app = try Workspace.withExtension()
    let project = "App.xcodeproj/project.pbxproj"
    try app.replace(
      "app-extension\"; productReference", with: product + "\"; productReference", in: project)
    if product == "application" {
      try app.replace(
        "CODE_SIGN_ENTITLEMENTS = Send/", with: "SDKROOT = watchos; CODE_SIGN_ENTITLEMENTS = Send/",
        in: project)
    }
    let own =
      "func pin() throws -> Data? { try KeyBox(service: \"own\").data(for: \"pin\") }\nlet shown = try? pin()"
    try app.write("import Foundation\nlet title = 1\n" + own, to: "Send/Own.swift")
    try app.release("1.0")
    try app.replace("title = 1", with: "title = 2", in: "Send/Own.swift")
    try expectPass(app)
    try app.replace("\"pin\"", with: "\"code\"", in: "Send/Own.swift")
    try expectNoVerdict(app, saying: "does not run a watch app or an App Clip")
  }

  @Test(arguments: [
    (
      "let text = SecCopyErrorMessageString(-25300, nil) as String? ?? \"\"\nif text.contains(\"not be found\") { return nil }",
      "wording of an error"
    ),
    (
      "if CocoaError(.fileNoSuchFile).localizedDescription.hasPrefix(\"The file\") { return nil }",
      "wording of an error"
    ),
    (
      "SecItemDelete([kSecClass: kSecClassCertificate, kSecAttrIssuer: Data()] as CFDictionary)",
      "certificate by its issuer"
    ),
  ])
  func aReadThatTheModelWouldAnswerWrongly(code: String, reason: String) throws {
    let app = try released("import Security\n" + EditedApp.session)
    try app.replace(
      "{ Store.load(key: \"token\") }", with: "{\n\(code)\nreturn Store.load(key: \"token\")\n}",
      in: "App.swift")
    try expectNoVerdict(app, saying: reason)
  }

  @Test(arguments: [
    ("{ _ = add(token) }", false), ("-> Bool { add(token) }", true),
    ("throws { if !add(token) { throw CancellationError() } }", true),
    ("{ if isVacant() { _ = add(token) } }", true),
    (
      "{ if isVacant() { _ = add(token) }; SecItemAdd(Store.item(\"seen\") as CFDictionary, nil) }",
      true
    ),
  ])
  func aSaveMayStartToReplaceOnlyIfItFailedToInSilence(save: String, wasMeant: Bool) throws {
    let app = try released(
      """
      import Security
      func signIn(_ token: Data) \(save)
      func token() -> Data? { Store.load(key: "token") }
      private func isVacant() -> Bool { token() == nil }
      private func add(_ data: Data) -> Bool {
        return SecItemAdd(Store.item("token").merging([kSecValueData: data]) { $1 } as CFDictionary, nil) == errSecSuccess
      }
      """)
    let replacing = save.replacing("isVacant()", with: "true").replacing("add(", with: "replace(")
    try app.replace(
      save,
      with: replacing
        + "\nprivate func replace(_ data: Data) -> Bool { Store.save(data, key: \"token\"); return true }",
      in: "App.swift")
    if wasMeant {
      try expectNoVerdict(app, saying: "it now takes 'token'")
    } else {
      try expectPass(app)
    }
  }
}
