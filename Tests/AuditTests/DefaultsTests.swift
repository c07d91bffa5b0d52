import Audit
import Testing

@Test(arguments: [
  "token", "authToken", "refresh_token", "ACCESS_TOKEN", "accesstoken", "user.password", "pwd",
  "clientSecret", "credentials", "auth", "basicAuth", "auth_header", "apiKey", "APIKey", "apikey",
  "x-api-key", "encryption_key", "privateKeyData", "com.example.auth.token", "jwt", "seedPhrase",
  "wifiPassword2", "tokenV2", "accessTokenStaging", "password.work.mail", "userPIN",
  "remember_token",
  "sessionCookie", "tokenForServer", "oauth2Token", "OAuthToken", "nightscoutAPIKey", "passCode",
  "openAIAPIKey",
  "remoteApnsKey", "lastUsedAuthToken",
])
func sensitiveKeysAreFound(key: String) {
  #expect(keys(in: "UserDefaults.standard.set(value, forKey: \"\(key)\")") == [key])
}

@Test(arguments: [
  "keyboardHeight", "authorName", "author", "hasSeenPasswordHint", "tokenExpiry", "token_type",
  "accessTokenExpirationDate", "isAuthenticated", "tokenizerMode", "secretary", "sortKey", "monkey",
  "publicKey", "hotkey", "nextPageToken", "serverChangeToken", "tokenSymbol", "auth.lastUser",
  "passwordLength", "pinned", "mapPin", "spinner", "authorizationStatus", "password_hint",
  "compass", "sshKeySource", "ApplePasscodeKeyboards", "cloudkit.server.token",
  "addressesWithPrivateKeys", "preferredAuth", "lastUsedAuth",
])
func harmlessKeysAreNot(key: String) {
  #expect(keys(in: "UserDefaults.standard.set(value, forKey: \"\(key)\")") == [])
}

@Test(arguments: [
  #"UserDefaults(suiteName: "g")?.set(v, forKey: "token")"#,
  #"Foundation.UserDefaults.standard\#n  .setValue(v,\#n forKey: "token")"#,
  #"func f() { let d = UserDefaults.standard\#n d.set(v, forKey: "token") }"#,
  #"func f() { guard let s = UserDefaults(suiteName: g) else { return }; s.set(v, forKey: "token") }"#,
  #"func f(in store: UserDefaults = .standard) { store.set(v, forKey: "token") }"#,
  #"class A { let p: UserDefaults?\#n func f() { self.p?.set(v, forKey: "token") } }"#,
  #"class A { var p: UserDefaults { .standard }\#n func f() { p.set(v, forKey: "token") } }"#,
  #"class A { lazy var p = { UserDefaults() }()\#n func f() { (p ?? .standard).set(v, forKey: "token") } }"#,
  #"extension UserDefaults { var t: String? { get { nil } set { set(newValue, forKey: "token") } } }"#,
  #"extension UserDefaults { var token: String? { get { nil } set { set(newValue, forKey: #function) } } }"#,
  #"typealias Prefs = UserDefaults\#nPrefs.standard.set(v, forKey: "token")"#,
  #"protocol S {}\#nextension UserDefaults: S {}\#nfunc f(s: any S) { s.set(v, forKey: "token") }"#,
  #"UserDefaults.appGroup.set(v, forKey: "token")"#, #"sharedDefaults.set(v, forKey: "token")"#,
  #"UserDefaults.standard["token"] = v"#, #"UserDefaults.standard.setValuesForKeys(["token": v])"#,
  #"CFPreferencesSetAppValue("token" as CFString, v, app)"#,
  #"struct V { @AppStorage("token") private var t = "" }"#,
  #"struct V { @AppStorage(wrappedValue: "", "token", store: .shared) var t: String }"#,
  #"extension Defaults.Keys { static let t = Key<String?>("token") }"#,
  #"enum K: String { case a, token }\#ndefaults.set(v, forKey: K.token.rawValue)"#,
  #"enum K: String { case token\#n var key: String { "\(rawValue)" } }\#ndefaults.set(v, forKey: K.token.key)"#,
  #"enum K: String { case t = "token" }\#ndefaults.set(v, forKey: K.t.rawValue)"#,
  #"extension String { static let t = "token" }\#ndefaults.set(v, forKey: .t)"#,
  #"class A { private static let k = "to" + "ken"\#n func f() { defaults.set(v, forKey: Self.k) } }"#,
  #"func key(_ n: String) -> String { "\(n)" }\#ndefaults.set(v, forKey: key("token"))"#,
  #"func put(_ v: Any, key: String) { defaults.set(v, forKey: key) }\#nput(v, key: "token")\#nput(true, key: "auth")"#,
  #"enum K: String { case token }\#nclass P { static let shared = P()\#n func put(_ v: String, for k: K) { defaults.set(v, forKey: k.rawValue) } }\#nP.shared.put(v, for: .token)"#,
  #"enum K: String { case token\#n func put(_ v: String) { defaults.set(v, forKey: rawValue) } }\#nK.token.put(v)"#,
  #"@propertyWrapper struct Kept<T> { let key: String\#n var wrappedValue: T { get { x } set { defaults.set(newValue, forKey: key) } } }\#nstruct S { @Kept(key: "token") var t: String\#n @Kept(key: "auth") var a: Bool }"#,
  #"struct P { subscript(k: String) -> Any? { get { nil } set { defaults.set(newValue, forKey: k) } } }\#nvar p = P()\#np["token"] = v"#,
  #"enum K { enum String: Swift.String { case token } }\#nfunc f(v: String) { defaults[.token] = v }"#,
  #"enum TextKey: String { case token }\#nextension UserDefaults { subscript(k: Flag) -> Bool { get { x } set { set(newValue, forKey: k.rawValue) } } }\#nUserDefaults.standard[.token] = v"#,
  #"if gone {\#n t = nil\#n}\#ndefaults.set(t, forKey: "token")"#,
])
func everyWayOfWritingIsFound(source: String) {
  #expect(keys(in: source) == ["token"])
}

@Test(arguments: [
  #"// defaults.set(v, forKey: "token")"#, ##"print(#"defaults.set(v, forKey: "token")"#)"##,
  #"defaults.string(forKey: "token")"#, #"defaults.removeObject(forKey: "token")"#,
  #"defaults.set(nil, forKey: "token")"#, #"defaults.set("", forKey: "token")"#,
  #"defaults.set(true, forKey: "token")"#, #"defaults.set(t != nil, forKey: "token")"#,
  #"defaults.set(Date(), forKey: "token")"#,
  #"func f(on: Bool) { defaults.set(on, forKey: "auth") }"#,
  #"struct V { @AppStorage("biometricAuth") var on = false }"#,
  #"enum Way: String { case a }\#nstruct V { @AppStorage("auth") var way: Way }"#,
  #"keychain.set(v, forKey: "token")"#, #"coder.encode(v, forKey: "token")"#,
  #"cache.setObject(v, forKey: "token")"#,
  #"NSUbiquitousKeyValueStore.default.set(v, forKey: "token")"#,
  #"func f(defaults: NSMutableDictionary) { defaults.setValue(v, forKey: "token") }"#,
  #"var defaults = [String: Any]()\#ndefaults["token"] = v"#,
  #"class A { let s = UserDefaults() }\#nclass B { let s = Keychain()\#n func f() { s.set(v, forKey: "token") } }"#,
  #"func a() { let s = UserDefaults() }\#nfunc b(s: Vault) { s.set(v, forKey: "token") }"#,
  #"let themeKey = "theme"\#ndefaults.set(v, forKey: themeKey)"#,
  #"let a = b + a\#nlet b = a\#ndefaults.set(v, forKey: a)"#,
  #"t = nil\#ndefaults.set(t, forKey: "token")"#,
])
func nothingElseIs(source: String) {
  #expect(keys(in: source) == [])
}

@Test(arguments: [
  (#"defaults.set(["accessToken": t], forKey: "s")"#, true),
  (
    #"func f() { let all: [Any] = [["id": i, "password": p]]\#n defaults.set(all, forKey: "s") }"#,
    true
  ),
  (#"let k = "token"\#nfunc f() { all[i][k] = t\#n defaults.set(all, forKey: "s") }"#, true),
  (#"func f() { all.append(["token": t])\#n defaults.set(all, forKey: "s") }"#, true),
  (
    #"func f() { one["password"] = p\#n all[i] = one\#n defaults.set(all, forKey: "s") }"#,
    true
  ),
  (#"func f() { a = b\#n b = a\#n defaults.set(b, forKey: "s") }"#, false),
  (#"defaults.set(["auth": true, "author": a, "token": ""], forKey: "s")"#, false),
  (
    #"func f() { all["token"] = nil\#n other["token"] = t\#n defaults.set(all, forKey: "s") }"#,
    false
  ),
  (#"func f() { let t = all["token"]\#n defaults.set(all, forKey: "s") }"#, false),
])
func aDictionaryIsJudgedByItsEntries(source: String, isFound: Bool) {
  #expect(keys(in: source) == (isFound ? ["s"] : []))
}

@Test(arguments: [
  (
    #"func f() { let d = try NSKeyedArchiver.archivedData(withRootObject: s)\#n defaults.set(d, forKey: "authState") }"#,
    true
  ),
  (#"defaults.set(state.asDictionary, forKey: "sso-authstate")"#, true),
  (#"func f(p: Data) { defaults.set(p, forKey: "secretPrefix") }"#, true),
  (#"defaults.set(state.rawValue, forKey: "authState")"#, false),
  (#"func f(d: Data) { defaults.set(d, forKey: "windowState") }"#, false),
])
func bytesUnderTheNameOfAStateAreTheSecretItself(source: String, isFound: Bool) {
  #expect(keys(in: source).count == (isFound ? 1 : 0))
}

@Test func keysAreResolvedAcrossFilesAndNamespaces() {
  let result = audit([
    "Keys.swift": """
    enum Look { enum Keys { static let main = "theme" } }
    enum Login { enum Keys { static let main = "refresh_token" } }
    let passwordKey = "k1"
    """,
    "Use.swift": #"""
    defaults.set(v, forKey: Look.Keys.main)
    defaults.set(v, forKey: Login.Keys.main)
    defaults.set(v, forKey: "\(Login.Keys.main).\(user.id)")
    defaults.set(v, forKey: passwordKey)
    defaults.set(user.password, forKey: "k2")
    defaults.set(v, forKey: String(format: "%@_secret", host))
    """#,
  ])
  let expected = [
    "2 refresh_token", #"3 refresh_token.\(id)"#, "4 k1", "5 k2", #"6 \(host)_secret"#,
  ]
  #expect(result.findings.map { "\($0.line) \($0.key)" } == expected)
}

@Test func objectiveCIsRead() {
  let result = audit([
    "Keys.h": "#define kMacro @\"api_key\"\nextern NSString *const kShared;",
    "Keys.m": "NSString * const kShared = @\"password\";",
    "Store.m": """
    @interface Store ()
    @property (nonatomic) NSUserDefaults *prefs;
    @end
    @implementation Store
    - (void)put:(id)value under:(NSString *)key { [self.prefs setObject:value forKey:key]; }
    - (void)save:(NSString *)v {
      [[NSUserDefaults standardUserDefaults] setObject:v forKey:kShared];
      NSUserDefaults *d = [[NSUserDefaults alloc] initWithSuiteName:@"g"];
      [d setValue:v ?: @"" forKey:kMacro];
      [_prefs setObject:v forKey:[NSString stringWithFormat:@"token-%@", user]];
      [self put:v under:@"secret"];
      [d setObject:@YES forKey:@"auth"];
      [d setBool:on forKey:@"auth"];
      [params setObject:v forKey:@"token"];
    }
    @end
    """,
    "Use.swift": "defaults.set(v, forKey: kShared)",
  ])
  #expect(
    result.findings.map(\.key) == ["password", "api_key", #"token-\(user)"#, "secret", "password"])
}

@Test func aPushTokenIsOnlyAWarning() {
  let result = audit(["A.swift": #"defaults.set(v, forKey: "deviceToken")"#])
  #expect(result.findings.map(\.rule) == [.pushTokenInDefaults])
  #expect(
    audit(["A.swift": #"defaults.set(token, forKey: "APNs")"#]).findings.map(\.rule) == [
      .pushTokenInDefaults
    ])
  #expect(!result.fails(strict: false) && result.fails(strict: true))
}
