extension EditedApp {
  static let all: [EditedApp] = places + formats + lives + callers + hazards

  static let session = """
    func signIn(_ token: Data) { Store.save(token, key: "token") }
    func token() -> Data? { Store.load(key: "token") }
    """

  static func delegate(launching launch: String, _ members: String = "") -> String {
    """
    import UIKit
    @main class Delegate: UIResponder, UIApplicationDelegate {
      func application(_ app: UIApplication, didFinishLaunchingWithOptions options: [UIApplication.LaunchOptionsKey: Any]?) -> Bool {
        \(launch)
        return true
      }
      \(members)
    }

    """
  }

  static func swiftUI(_ members: String, body: String) -> String {
    """
    import SwiftUI
    @main struct Shop: App { var body: some Scene { WindowGroup { Root() } } }
    struct Root: View {
      \(members)
      var body: some View { \(body) }
    }

    """
  }

  private static func screens(key: String, home: String = "", welcome: String = "") -> String {
    """
    let key = "\(key)"
    struct Home: View { var body: some View { Text(token() == nil ? "" : "Hello")\(home) } }
    struct Welcome: View { var body: some View { Button("") { signIn(Data()) }\(welcome) } }
    """
  }

  private static let places = [
    EditedApp(
      testDescription: "a file that moves, so that the new code makes no storage call",
      code: """
        var file: URL { URL.documentsDirectory.appending(path: "token.txt") }
        func signIn(token: String) throws { try Data(token.utf8).write(to: file) }
        func token() throws -> Data? { FileManager.default.fileExists(atPath: file.path) ? try Data(contentsOf: file) : nil }
        """,
      original: "\"token.txt\"", harmful: "\"token.dat\"", sound: "\"token\" + \".txt\""),
    EditedApp(
      testDescription: "a key that is the name of a generic type",
      code: """
        struct Login: Codable { let token: String }
        struct Vault<Value: Codable> {
          var key: String { String(describing: Value.self) }
          func put(_ value: Value) throws { Store.save(try JSONEncoder().encode(value), key: key) }
          func get() throws -> Value? { try Store.load(key: key).map { try JSONDecoder().decode(Value.self, from: $0) } }
        }
        func signIn(token: String) throws { try Vault<Login>().put(Login(token: token)) }
        func restore() throws -> Login? { try Vault<Login>().get() }
        """,
      original: "struct Login: Codable { let token: String }",
      harmful: "struct Grant: Codable { let token: String }; typealias Login = Grant",
      sound: "struct Login: Codable, Sendable { let token: String }"),
    EditedApp(
      testDescription: "a key that is given to a factory of closures",
      code: """
        struct Client {
          var load: () -> Data?
          var save: (Data) -> Void
          static func live(key: String) -> Self { Self(load: { Store.load(key: key) }, save: { Store.save($0, key: key) }) }
        }
        struct World { var tokens = Client.live(key: "token") }
        """,
      original: "\"token\"", harmful: "\"live.\" + \"token\"", sound: "\"to\" + \"ken\""),
    EditedApp(
      testDescription: "a key that is the name of a property",
      code: """
        enum Secrets {
          static var apiKey: Data? {
            get { Store.load(key: #function) }
            set { Store.save(newValue ?? Data(), key: #function) }
          }
        }
        """,
      original: "var apiKey", harmful: "var serviceKey", sound: "nonisolated var apiKey"),
    EditedApp(
      testDescription: "a screen's own AppStorage",
      code: swiftUI(
        "@AppStorage(\"api_token\") private var apiToken = \"\"", body: "Text(apiToken)"),
      original: "\"api_token\"", harmful: "\"apiToken\"", sound: "\"api\" + \"_token\""),
    EditedApp(
      testDescription: "a view model that saves what its form has given it",
      code: """
        final class Form {
          var email = ""
          var password = ""
          func submit() {
            UserDefaults.standard.set(email, forKey: "last")
            Store.save(Data(password.utf8), key: name(email))
          }
          func fill() -> Bool {
            guard let last = UserDefaults.standard.string(forKey: "last"), let data = Store.load(key: name(last)) else { return false }
            password = String(decoding: data, as: UTF8.self)
            return true
          }
          func name(_ email: String) -> String { email }
        }
        """,
      original: "{ email }", harmful: "{ email.lowercased() }", sound: "{ String(email) }"),
  ]

  private static func login(_ declarations: String) -> String {
    """
    \(declarations)
    func signIn(_ login: Login) throws { Store.save(try JSONEncoder().encode(login), key: "login") }
    func restore() -> Login? { Store.load(key: "login").flatMap { try? JSONDecoder().decode(Login.self, from: $0) } }
    """
  }

  private static let formats = [
    EditedApp(
      testDescription: "the last case of a stored enum",
      code: login(
        """
        enum Provider: String, Codable { case email, apple, twitter }
        struct Login: Codable { let token: String; let provider: Provider }
        """),
      original: "twitter", harmful: "x", sound: "google, x = \"twitter\""),
    EditedApp(
      testDescription: "a case that takes another's number",
      code: login(
        """
        enum Digest: Int, Codable { case sha1, sha256 }
        struct Login: Codable { let token: String; let digest: Digest }
        """),
      original: "case sha1,", harmful: "case md5, sha1,", sound: "case md5 = -1, sha1,",
      isProvable: false),
    EditedApp(
      testDescription: "a label for what a case carries",
      code: login("enum Login: Codable { case signedIn(String) }"),
      original: "signedIn(String)", harmful: "signedIn(token: String)",
      sound:
        "signedIn(token: String); enum SignedInCodingKeys: String, CodingKey { case token = \"_0\" }"
    ),
    EditedApp(
      testDescription: "a decoder that cannot read even the new code's own save",
      code: login("struct Login: Codable { let access_token: String }")
        .replacing("JSONDecoder()", with: "decoder()")
        + "\nfunc decoder() -> JSONDecoder { JSONDecoder() }",
      original: "{ JSONDecoder() }",
      harmful:
        "{ let own = JSONDecoder(); own.keyDecodingStrategy = .convertFromSnakeCase; return own }",
      sound: "{ let own = JSONDecoder(); own.dateDecodingStrategy = .iso8601; return own }"),
    EditedApp(
      testDescription: "a key that an archive lacks",
      code: """
        final class Login: NSObject, NSSecureCoding {
          static var supportsSecureCoding: Bool { true }
          let token: String
          init(token: String) { self.token = token }
          func encode(with coder: NSCoder) { coder.encode(token, forKey: "token") }
          convenience init?(coder: NSCoder) {
            guard let token = coder.decodeObject(of: NSString.self, forKey: "token") else { return nil }
            self.init(token: token as String)
          }
        }
        func signIn(_ login: Login) throws {
          Store.save(try NSKeyedArchiver.archivedData(withRootObject: login, requiringSecureCoding: true), key: "login")
        }
        func restore() -> Login? { Store.load(key: "login").flatMap { try? NSKeyedUnarchiver.unarchivedObject(ofClass: Login.self, from: $0) } }
        """,
      original: "NSString.self, forKey: \"token\")", harmful: "NSString.self, forKey: \"jwt\")",
      sound:
        "NSString.self, forKey: \"jwt\") ?? coder.decodeObject(of: NSString.self, forKey: \"token\")"
    ),
    EditedApp(
      testDescription: "an archive whose reader cannot run",
      code: """
        final class Login: NSObject, NSCoding {
          let token: String
          init(token: String) { self.token = token }
          func encode(with coder: NSCoder) { coder.encode(token, forKey: "token") }
          init?(coder: NSCoder) { token = coder.decodeObject(forKey: "token") as? String ?? "" }
        }
        func signIn(token: String) throws {
          NSKeyedArchiver.setClassName("Login", for: Login.self)
          Store.save(try NSKeyedArchiver.archivedData(withRootObject: Login(token: token), requiringSecureCoding: false), key: "login")
        }
        func restore() -> Login? { Store.load(key: "login").flatMap(Server.unarchive) }
        """,
      original: "(\"Login\"", harmful: "(\"Grant\"", sound: "(\"Log\" + \"in\"", isProvable: false),
    EditedApp(
      testDescription: "a token that its reader takes apart",
      code: """
        func decodeJWT(_ jwt: String) -> Bool { jwt.split(separator: ".").count == 3 }
        let key = "session"
        func signIn(jwt: String) { if decodeJWT(jwt) { Store.save(Data(jwt.utf8), key: key) } }
        func restore() -> String? { Store.load(key: key).map { String(decoding: $0, as: UTF8.self) }.flatMap { decodeJWT($0) ? $0 : nil } }
        """,
      original: "count == 3", harmful: "count == 5", sound: "count > 2"),
    EditedApp(
      testDescription: "a prefix that moves from the save to the read",
      code: """
        func prefixes() -> (saved: String, read: String) { ("Bearer ", "") }
        func signIn(token: String) { Store.save(Data((prefixes().saved + token).utf8), key: "header") }
        func header() -> String? { Store.load(key: "header").map { prefixes().read + String(decoding: $0, as: UTF8.self) } }
        """,
      original: "(\"Bearer \", \"\")", harmful: "(\"\", \"Bearer \")",
      sound: "(\"Bearer\" + \" \", \"\")",
      isProvable: false),
  ]

  private static let lives = [
    EditedApp(
      testDescription: "a key that the launch makes",
      code: delegate(launching: "_ = deviceKey()") + """
        let tag = Data("device".utf8)
        func deviceKey() -> SecKey? {
          var found: CFTypeRef?
          let query: [CFString: Any] = [kSecClass: kSecClassKey, kSecAttrApplicationTag: tag, kSecReturnRef: true]
          guard SecItemCopyMatching(query as CFDictionary, &found) == errSecItemNotFound else { return found.map { $0 as! SecKey } }
          let attributes: [CFString: Any] = [
            kSecAttrKeyType: kSecAttrKeyTypeECSECPrimeRandom, kSecAttrKeySizeInBits: 256,
            kSecPrivateKeyAttrs: [kSecAttrIsPermanent: true, kSecAttrApplicationTag: tag] as [CFString: Any],
          ]
          return SecKeyCreateRandomKey(attributes as CFDictionary, nil)
        }
        """,
      original: "\"device\"", harmful: "\"Device\"", sound: "(\"de\" + \"vice\")"),
    EditedApp(
      testDescription: "a clean-up when the user leaves the app",
      code: delegate(launching: "", "// leaving") + session,
      original: "// leaving",
      harmful:
        "func applicationDidEnterBackground(_ app: UIApplication) { Store.remove(key: \"token\") }",
      sound:
        "func applicationDidEnterBackground(_ app: UIApplication) { Store.remove(key: \"draft\") }"),
    EditedApp(
      testDescription: "a clean-up when the scene's phase changes",
      code: swiftUI(
        "@Environment(\\.scenePhase) var phase",
        body: "Text(\"\").onChange(of: phase) { _, new in if new == .background { lock() } }")
        + session + "\nfunc lock() { /* lock */ }",
      original: "/* lock */", harmful: "Store.remove(key: \"token\")",
      sound: "Store.remove(key: \"draft\")"),
    EditedApp(
      testDescription: "a clean-up by an observer",
      code: delegate(
        launching:
          "NotificationCenter.default.addObserver(forName: UIApplication.didEnterBackgroundNotification, object: nil, queue: nil) { _ in Self.left() }",
        "nonisolated static func left() { /* lock */ }") + session,
      original: "/* lock */", harmful: "Store.remove(key: \"token\")",
      sound: "Store.remove(key: \"draft\")"),
    EditedApp(
      testDescription: "a field that is saved before it is loaded",
      code: swiftUI(
        "@State var draft = Data()",
        body: "Text(\"\").task { draft = token() ?? Data() }.onSubmit { keep(draft) }") + session
        + "\nfunc keep(_ data: Data) { if data.isEmpty { Store.remove(key: \"token\") } else { signIn(data) } }",
      original: ".task { draft = token() ?? Data() }",
      harmful:
        ".task { draft = token() ?? Data() }.onChange(of: draft, initial: true) { keep(draft) }",
      sound:
        ".onAppear { draft = token() ?? Data() }.onChange(of: draft, initial: true) { keep(draft) }"
    ),
    EditedApp(
      testDescription: "a live store that nothing makes any more",
      code: swiftUI(
        "var vault: Vault { Live() }",
        body: "Button(vault.get() == nil ? \"In\" : \"Out\") { vault.put(Data()) }")
          + """
          protocol Vault { func put(_ token: Data); func get() -> Data? }
          struct Live: Vault {
            func put(_ token: Data) { Store.save(token, key: "token") }
            func get() -> Data? { Store.load(key: "token") }
          }
          struct Blank: Vault { func put(_ token: Data) {}; func get() -> Data? { nil } }
          """,
      original: "{ Live() }", harmful: "{ Blank() }", sound: "{ Live.init() }", isProvable: false),
    EditedApp(
      testDescription: "a move on the screen where users sign in",
      code: """
        import SwiftUI
        @main struct Shop: App {
          @AppStorage("welcomed") var welcomed = false
          var body: some Scene { WindowGroup { if welcomed { Home() } else { Welcome() } } }
        }
        func signIn(_ token: Data) { Store.save(token, key: key) }
        func token() -> Data? { Store.load(key: key) }
        func move() { SecItemUpdate(Store.item("token") as CFDictionary, [kSecAttrAccount: key] as CFDictionary) }
        \(screens(key: "token"))
        """,
      original: screens(key: "token"),
      harmful: screens(key: "jwt", welcome: ".onAppear { move() }"),
      sound: screens(key: "jwt", home: ".onAppear { move() }"), isProvable: false),
    EditedApp(
      testDescription: "a lock that clears a property whose observer deletes",
      code: delegate(
        launching: "",
        "func applicationWillResignActive(_ app: UIApplication) { Wallet.shared.lock() }") + """
          final class Wallet {
            static let shared = Wallet()
            var seed: Data? { didSet { if let seed { Store.save(seed, key: "seed") } else { Store.remove(key: "seed") } } }
            var isLocked = true
            func unlock() { if let saved = Store.load(key: "seed") { seed = saved } }
            func lock() { isLocked = true }
          }
          func open() { Wallet.shared.unlock() }
          """,
      original: "{ isLocked = true }", harmful: "{ isLocked = true; seed = nil }",
      sound: "{ isLocked = seed != nil }"),
    EditedApp(
      testDescription: "a first screen that removes what it has read",
      code: swiftUI("", body: "Text(\"\").task { resume() }") + session
        + "\nfunc resume() { /* check */ }",
      original: "/* check */", harmful: "if token() != nil { Store.remove(key: \"token\") }",
      sound: "Store.remove(key: \"draft\")", isProvable: false),
    EditedApp(
      testDescription: "a launch that loads its session too early",
      code: delegate(launching: "Session.shared.profile = \"main\"; Session.shared.restore()") + """
        final class Session {
          static let shared = Session()
          var profile = "guest"
          private(set) var token: Data?
          func restore() { token = Store.load(key: "token.\\(profile)") }
          func signIn(_ token: Data) { Store.save(token, key: "token.\\(profile)") }
        }
        """,
      original: "Session.shared.profile = \"main\"; Session.shared.restore()",
      harmful: "Session.shared.restore(); Session.shared.profile = \"main\"",
      sound: "Session.shared.profile = \"ma\" + \"in\"; Session.shared.restore()"),
    EditedApp(
      testDescription: "a subscriber that is given the initial nil",
      code: """
        import Combine
        final class Auth: ObservableObject {
          @Published var token: Data?
          private var sink: AnyCancellable?
          init() {
            sink = $token.dropFirst().sink { value in
              if let value { Store.save(value, key: "token") } else { Store.remove(key: "token") }
            }
            if let saved = Store.load(key: "token") { token = saved }
          }
        }
        """,
      original: ".dropFirst()", harmful: "", sound: ".dropFirst().removeDuplicates()"),
    EditedApp(
      testDescription: "a flag that the release never passes",
      code: delegate(launching: "", "@objc func tap() { signIn(Data()); _ = token() }") + """
        func put(_ token: Data, shared: Bool) { Store.save(token, key: shared ? "shared" : "token") }
        func get(shared: Bool) -> Data? { Store.load(key: shared ? "shared" : "token") }
        func signIn(_ token: Data) { put(token, shared: false) }
        func token() -> Data? { get(shared: false) }
        """,
      original: "{ get(shared: false) }", harmful: "{ get(shared: true) }",
      sound: "{ get(shared: true) ?? get(shared: false) }"),
  ]
}
