import Basics
import Candidates
import Discovery
import FormatSupport
import Testing

private let wrapper = """
  protocol Storing { func put(_ text: String, key: String) throws; func take(key: String) -> String? }
  final class MockStore: Storing { func put(_ text: String, key: String) {}; func take(key: String) -> String? { nil } }
  final class Vault: Storing {
    init(service: String = "s") {}
    func put(_ text: String, key: String) throws { SecItemAdd(query(text), nil) }
    func take(key: String) -> String? { SecItemCopyMatching(query, &result) }
  }
  """
private let move = """
  if let old = UserDefaults.standard.string(forKey: "k") { try? Vault().put(old, key: "k") }
  UserDefaults.standard.removeObject(forKey: "k")
  """

private func candidates(_ source: String) -> [Candidate] {
  CandidateFinder(
    CodeBase([.init(path: "Vault.swift", text: wrapper), .init(path: "App.swift", text: source)])
  ).candidates
}

struct CandidateTests {
  @Test(arguments: [
    ("class A { private func migrate() { MOVE } }", true),
    ("@main struct App { init() { /* migrate() */ } }\nfunc migrate() { MOVE }", true),
    ("@main struct App { init() { migrate() } }\nfunc migrate() { MOVE }", false),
    ("@main struct App {}\nclass A { @objc func migrate() { MOVE } }", false),
    ("@main struct App {}\n@objcMembers class A { func migrate() { MOVE } }", false),
    ("@main struct App {}\npublic func migrate() { MOVE }", false),
    ("func migrate() { MOVE }", false),
  ])
  func aMigrationIsUnusedOnlyIfNothingCanCallIt(source: String, isUnused: Bool) throws {
    let found = candidates(source.replacing("MOVE", with: move))
    let migration = try #require(found.first { $0.title.hasSuffix("migrate()") })
    #expect(migration.role == (isUnused ? .unused : .named))
  }

  @Test(arguments: [
    ("func migrate() { MOVE }", "migrate()"),
    (
      "enum A { enum B { static func migrate() async throws -> Bool { MOVE } } }",
      "_ = try await A.B.migrate()"
    ),
    (
      "class A { static let shared = A(); private init() {}\n func migrate(dry: Bool = false) { MOVE } }",
      "A.shared.migrate()"
    ),
    ("class A { static let shared: A = .init()\n private init() { MOVE } }", "_ = A.shared"),
    (
      "struct A { let defaults: UserDefaults\n var note: String?\n var token: String? { MOVE } }",
      "_ = A(defaults: UserDefaults.standard).token"
    ),
    (
      "actor A { init?(store: any Storing, log: Logger?) {}\n func migrate(_ user: String) { MOVE } }",
      "await A(store: Vault(), log: nil)!.migrate(\"user\")"
    ),
    (
      "struct ID { init?(nonEmpty text: String?) {} }\nfunc migrate(id: ID) { MOVE }",
      "migrate(id: ID(nonEmpty: \"text\")!)"
    ),
    ("struct A { private init() {}\n func migrate() { MOVE } }", "A().migrate()"),
    (
      "protocol P {}\nenum A: P {}\nextension P { static func migrate(at: Stamp) { MOVE } }\ntypealias Stamp = Int",
      "A.migrate(at: 0)"
    ),
    (
      "struct A { mutating func migrate(done: @escaping (Bool) -> Void) { MOVE } }",
      "var receiver = A(); receiver.migrate(done: { _ in })"
    ),
    (
      "extension UserDefaults { func migrate(kind: Kind) { MOVE } }\nenum Kind { case x(Int), y }",
      "UserDefaults.standard.migrate(kind: Kind.y)"
    ),
  ])
  func aCallIsMadeFromWhatIsDeclared(source: String, statement: String) {
    #expect(candidates(source.replacing("MOVE", with: move)).first?.call?.statement == statement)
  }

  @Test func whatCannotBeMadeIsNamed() {
    let found = candidates("func migrate(in context: NSManagedObjectContext) { \(move) }")
    #expect(
      found.map(\.unmakeableType) == ["NSManagedObjectContext"] && found.map(\.role) == [.named])
  }

  @Test func aGuardingCallerComesFirstAndOthersLast() {
    let found = candidates(
      """
      func start() { migrate() }
      func migrate() { \(move) }
      func once() { if !defaults.bool(forKey: "done") { migrate() }; defaults.set(true, forKey: "done") }
      """)
    #expect(found.map(\.title) == ["once()", "migrate()", "start()"])
  }

  @Test func storageIsReachedThroughProtocolsSettersAndAbsentLibraries() {
    let found = candidates(
      """
      class A {
        let store: Storing
        var token: String? { get { nil } set { try? store.put(newValue, key: "k") } }
        func migrateBySetter() { token = old }
        func migrateByLibrary() { keychain["k"] = old }
        func migrateDatabase() { _ = token }
        func needsMigration() { token = old }
        func upgradeToPro() { token = receipt }
        @IBAction func upgradeNow() { token = token }
        func signIn() { token = new }
      }
      """)
    #expect(found.map(\.title) == ["A.migrateBySetter()", "A.migrateByLibrary()"])
  }

  @Test func aMigrationWhoseStorageIsBehindClosuresIsStillTried() {
    let found = candidates(
      """
      func migrateSecrets() { Current.write(Current.secureStorage.read("old")) }
      func migrateTheme() { Current.write(Current.settings.read("theme")) }
      """)
    #expect(found.map(\.title) == ["migrateSecrets()"])
  }

  @Test func codeThatIsNotNamedAsAMigrationMustHandOnWhatItReads() {
    let found = candidates(
      """
      func restore() {
        guard let saved = defaults.string(forKey: "k") else { return }
        let trimmed = saved.lowercased()
        try? Vault().put(trimmed, key: "k")
        defaults.removeObject(forKey: "k")
      }
      func signIn(token: String) {
        let theme = defaults.string(forKey: "theme")
        apply(theme)
        try? Vault().put(token, key: "k")
        defaults.removeObject(forKey: "draft")
      }
      """)
    #expect(found.map(\.title) == ["restore()"])
  }

  @Test func theShapeIsThatOfTheDecodedType() {
    let found = candidates(
      """
      struct Login: Codable {
        enum Kind: String, Codable { case basic = "b", other }
        enum CodingKeys: String, CodingKey { case token = "access_token", kind, id, tries }
        let token: String?
        let kind: Kind
        var id = UUID()
        var tries = 0
        var isValid: Bool { true }
      }
      func migrate() { _ = try? JSONDecoder().decode([Login].self, from: data); \(move) }
      """)
    let login = ValueShape.record([
      .init("access_token", .leaf(.text)), .init("kind", .constant(.text("b"))),
      .init("id", .leaf(.uuid)),
      .init("tries", .constant(.integer(1))),
    ])
    #expect(found.first?.shapes == [.list(login), login])
  }

  @Test func damagedSourceNeverTraps() {
    let source = """
      struct L: Codable { let a: [String: [L]]; init(from d: Decoder) { a = try c.decode(T.self, forKey: .a) } }
      class A { static let shared = A(); var t: String? = "" { didSet { \(move) } }
        private func migrate(_ f: (Int) -> Void, l: L) { _ = d["k"] as? String; decode([L].self); \(move) }
        init() { migrate({ _ in }, l: l) } }
      """
    var withCandidates = 0
    _ = Mutator.run("candidates", inputs: [source.utf8Data]) {
      withCandidates += min(1, candidates(String(decoding: $0, as: UTF8.self)).count)
    }
    #expect(withCandidates > 0)
  }
}
