import Audit
import Testing

@Test(arguments: [
  #"func fill(_ t: String) { info["token"] = t }"#,
  #"func fill(_ t: String) { self.info.updateValue(t, forKey: "password") }"#,
  #"func fill(_ t: String) { info = ["user": ["token": t]] }"#,
  #"func fill(_ t: String) { put(into: &info, t, key: "token") }"#,
  #"func fill(_ t: String) { var more = [String: Any]()\#n more["token"] = t\#n info.merge(more) { $1 } }"#,
])
func aDictionaryInAPropertyIsFilledAnywhere(filler: String) {
  let store = """
    class Account { var info: [String: Any] = [:]
      func save() { UserDefaults.standard.set(info, forKey: "account") } }
    class Request { var info: [String: Any] = [:] }
    """
  #expect(
    audit(["A.swift": store, "B.swift": "extension Account { \(filler) }"]).findings.map(\.key) == [
      "account"
    ])
  #expect(audit(["A.swift": store, "B.swift": "extension Request { \(filler) }"]).findings.isEmpty)
}

@Test(arguments: [
  (#"_info[@"token"] = t;"#, 1), (#"[self.info setObject:t forKey:@"password"];"#, 1),
  (#"[Utils dict:_info setObject:t forKey:@"password"];"#, 1), (#"_info[@"name"] = t;"#, 0),
  (#"t = [_info objectForKey:@"token"];"#, 0), (#"[_info removeObjectForKey:@"token"];"#, 0),
])
func soItIsInObjectiveC(filler: String, count: Int) {
  let source = """
    @implementation Account { NSMutableDictionary *_info; }
    - (void)save { [[NSUserDefaults standardUserDefaults] setObject:[_info copy] forKey:self.identifier]; }
    - (void)fill:(NSString *)t { \(filler) }
    @end
    """
  #expect(audit(["A.m": source]).findings.count == count)
}

@Test(arguments: [
  #"""
  struct Key { let value: String; static let a = Key(value: "auth_token"); static let b = Key(value: "theme") }
  func save(_ s: String, at key: Key) { UserDefaults.standard.set(s, forKey: key.value) }
  func f() { save(x, at: .a); save(x, at: Key.b) }
  """#,
  #"""
  struct Slot { let text: String }
  extension Slot { static let a: Slot = .init(text: "auth_token") }
  func f() { UserDefaults.standard.set(x, forKey: Slot.a.text) }
  """#,
  #"""
  struct Setting<T> { let fallback: T; let name: String
    var full: String { "auth_" + name } }
  let a = Setting<String>(fallback: "", name: "token")
  func f() { UserDefaults.standard.set(x, forKey: a.full) }
  """#,
])
func aKeyIsFollowedIntoAStruct(source: String) {
  #expect(keys(in: source) == ["auth_token"])
}

private let wrappers = """
  @propertyWrapper class Stored { let key: String; init(key: String) { self.key = key }
    var wrappedValue: String? { get { nil } set { UserDefaults.standard.set(newValue, forKey: key) } }
    func remove() { UserDefaults.standard.removeObject(forKey: key) } }

  """

@Test(arguments: [
  (#"func f() { let old = Stored(key: "token"); move(old.wrappedValue); old.remove() }"#, false),
  (#"func f() { Stored(key: "token").remove() }"#, false),
  (#"func f() { let old = Stored(key: "token"); old.wrappedValue = x; old.remove() }"#, true),
  (#"func f() { let old = Stored(key: "token"); fill(old); old.remove() }"#, true),
  (#"class A { @Stored(key: "token") var t: String?\#n func f() { move(t); t = nil } }"#, false),
  (
    #"class A { @Stored(key: "token") var t: String?\#n func f() { t = nil } }\#nfunc g(a: A) { a.t = x }"#,
    true
  ),
  (#"class A { @Stored(key: "token") var t: String?\#n func f() { t = nil; bind($t) } }"#, true),
  (
    #"class A { @Stored(key: "token") var t: String?\#n func f() { t = nil; t?.append(x) } }"#, true
  ),
  (#"class A { @Stored(key: "token") var t: String? }"#, true),
  (
    #"var t: DefaultsKey<String?> { DefaultsKey("token") }\#nfunc f() { Defaults.remove(\.t) }"#,
    false
  ),
  (
    #"var t: DefaultsKey<String?> { DefaultsKey("token") }\#nfunc f() { Defaults.remove(\.t); Defaults[\.t] = x }"#,
    true
  ),
  (
    #"var t: String? { get { nil } set { UserDefaults.standard.set(newValue, forKey: "token") } }\#nfunc f() { t = nil }"#,
    false
  ),
])
func aWrapperThatOnlyReadsAndRemovesIsNoWrite(source: String, isFinding: Bool) {
  let result = audit(["A.swift": wrappers + source])
  #expect(result.findings.map(\.key) == (isFinding ? ["token"] : []))
  #expect(result.keys.contains { $0.name == "token" })
}

@Test(arguments: [
  ("let bugsnagAPIKey = @", false), ("Amplitude.start(apiKey: @)", false),
  ("enum Mixpanel { static let token = @ }", false), ("let clientToken = @", false),
  ("let mixpanelSecret = @", true), ("Backend.start(apiKey: @)", true),
])
func aKeyThatIsMeantToShipIsNoSecret(source: String, isFinding: Bool) {
  #expect(keys(in: source.replacing("@", with: "\"\(randomValue)\"")).isEmpty != isFinding)
}

@Test func anOverloadForNumbersHidesNoWrite() {
  let source = """
    struct Settings {
      func set(_ value: Double, for key: String) { UserDefaults.standard.set(value, forKey: key) }
      func set(_ value: String, for key: String) { UserDefaults.standard.set(value, forKey: key) }
      func signIn(_ text: String, tries: Int) {
        set(text, for: "password")
        set(text, for: "accessTokenHex")
        UserDefaults.standard.set(tries + 1, forKey: "passcode.app.count.key")
      }
    }
    """
  #expect(keys(in: source) == ["password", "accessTokenHex"])
}
