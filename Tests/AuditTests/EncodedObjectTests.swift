import Audit
import Testing

private let login: String =
  "struct Login: Codable { let user: String\n var accessToken: String? }\n"

@Test(arguments: [
  #"func f(l: Login) { defaults.set(try? JSONEncoder().encode(l), forKey: "s") }"#,
  #"func f(l: [Login]) { if let d = try? encoder.encode(l) { defaults.set(d, forKey: "s") } }"#,
  #"func f() { let l = Login(user: u)\#n defaults.set(try e.encode(l), forKey: "s") }"#,
  #"var l: Login? { get { nil } set { defaults.set(try? e.encode(newValue), forKey: "s") } }"#,
  #"extension Login { func save() { defaults.set(try? e.encode(self), forKey: "s") } }"#,
  #"func f(l: Login) { defaults.set(NSKeyedArchiver.archivedData(withRootObject: l), forKey: "s") }"#,
  #"struct Site { let next: [Site]\#n let logins: [String: Login] }\#nfunc f(s: Site) { defaults.set(try? e.encode(s), forKey: "s") }"#,
])
func anEncodedObjectIsJudgedByItsProperties(source: String) {
  #expect(
    audit(["A.swift": login + source]).findings.map(\.message) == [
      "'Login.accessToken' is written to UserDefaults, under 's'"
    ])
}

@Test(arguments: [
  "let name: String\n let tokenExpiry: String", "let password: Bool", "let token: Coin",
  "static let token: String = name", "var token: String { vault.token }", "let next: [Item]",
  "let name: String\n var token: String?\n enum CodingKeys: String, CodingKey { case name }",
  "let name: String\n var token: String?\n func encode(with c: NSCoder) { c.encode(name) }",
])
func whatIsHarmlessOrNotEncodedIsNoFinding(members: String) {
  let write = #"func f(i: Item) { defaults.set(try? e.encode(i), forKey: "s") }"#
  #expect(keys(in: "struct Item { \(members) }\n\(write)") == [])
}

@Test func objectiveCMayArchiveASwiftClass() {
  let result = audit([
    "Login.swift": login,
    "Store.m": """
    @interface Store () {
      NSMutableDictionary<NSString *, Login *> *logins;
    }
    @end
    @implementation Store
    - (void)save {
      [defaults setObject:[NSKeyedArchiver archivedDataWithRootObject:logins] forKey:@"s"];
    }
    @end
    """,
  ])
  #expect(result.findings.map(\.key) == ["s"])
}
