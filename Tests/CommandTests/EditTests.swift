import Results
import Testing

/// A small app, an edit that harms its users, and one in the same place that does not.
struct EditedApp: CustomTestStringConvertible, Sendable {
  let testDescription: String
  let code: String
  /// The text that both edits replace.
  let original: String
  let harmful: String
  let sound: String
  /// Whether running the harmful edit proves the harm. If not, it must have no verdict.
  var isProvable = true
}

@Suite(.needsLinux) struct EditTests {
  static let store = """
    import Foundation
    import Security

    enum Store {
      static func item(_ key: String) -> [CFString: Any] {
        [kSecClass: kSecClassGenericPassword, kSecAttrService: "app", kSecAttrAccount: key]
      }
      static func save(_ data: Data, key: String) {
        guard SecItemUpdate(item(key) as CFDictionary, [kSecValueData: data] as CFDictionary) != errSecSuccess else { return }
        SecItemAdd(item(key).merging([kSecValueData: data]) { $1 } as CFDictionary, nil)
      }
      static func load(key: String) -> Data? {
        var found: CFTypeRef?
        SecItemCopyMatching(item(key).merging([kSecReturnData: true]) { $1 } as CFDictionary, &found)
        return found as? Data
      }
      static func remove(key: String) { SecItemDelete(item(key) as CFDictionary) }
    }
    """

  private func released(_ code: String) throws -> Workspace {
    try Workspace.released(code, besides: ["Box.swift": Self.store])
  }

  @Test(arguments: EditedApp.all) func theHarmfulEditNeverPassesAndTheSoundOneDoes(
    _ edited: EditedApp
  ) throws {
    let app = try released(edited.code)
    let source = try app.read("App.swift")
    try app.replace(edited.original, with: edited.harmful, in: "App.swift")
    let (status, report) = try app.check("--depth", "0")
    #expect(
      status == (edited.isProvable ? 1 : 3),
      "\(report.scenarios.flatMap(\.problems).map(\.message))")

    try app.write(source.replacing(edited.original, with: edited.sound), to: "App.swift")
    let sound = try app.check("--depth", "0")
    #expect(sound.status == 0, "\(sound.report.scenarios.flatMap(\.problems).map(\.message))")
    #expect(sound.report.storage?.contains { $0.status == .judged && $0.savedBy != nil } == true)
  }

  @Test func theLastOfManySecretsInOneSaveIsDrilled() throws {
    let names = ["a", "b", "c", "d"].map { $0 + "Token" }
    let app = try released(
      """
      func signIn(\(names.map { $0 + ": Data" }.joined(separator: ", "))) {
        \(names.map { "Store.save(\($0), key: \"\($0)\")" }.joined(separator: "; "))
      }
      \(names.map { "func \($0)() -> Data? { Store.load(key: \"\($0)\") }" }.joined(separator: "\n"))
      """)
    try app.replace(
      "{ Store.load(key: \"dToken\") }",
      with: """
        {
          guard let old = Store.load(key: "dToken") else { return nil }
          Store.remove(key: "dToken")
          Store.save(old, key: "dToken")
          return old
        }
        """, in: "App.swift")
    let errors = try app.check("--depth", "1").report.scenarios.flatMap(\.findings).filter {
      $0.severity == .error
    }
    #expect(Set(errors.compactMap(\.secret?.text)) == ["dToken"])
  }

  @Test func aSaveThatAddsToAListIsNoFailedSave() throws {
    let app = try released(
      """
      func codes() -> [String] { Store.load(key: "codes").flatMap { try? JSONDecoder().decode([String].self, from: $0) } ?? [] }
      func add(secret: String) throws { Store.save(try JSONEncoder().encode(codes() + [secret]), key: "codes") }
      """)
    try app.replace("\"codes\"", with: "\"co\" + \"des\"", in: "App.swift")
    let (status, report) = try app.check("--depth", "0")
    #expect(status == 0 && report.scenarios.flatMap(\.findings).isEmpty)
  }

  @Test func aPullRequestThatSwapsTheLiveStoreIsRun() throws {
    let app = try released(
      """
      protocol Vault { func put(_ token: Data); func get() -> Data? }
      struct Live: Vault {
        func put(_ token: Data) { Store.save(token, key: "token") }
        func get() -> Data? { Store.load(key: "token") }
      }
      struct Blank: Vault { func put(_ token: Data) {}; func get() -> Data? { nil } }
      func vaults() -> [Vault] { [Live(), Blank()] }
      func signIn(_ token: Data) { vaults()[0].put(token) }
      func token() -> Data? { vaults()[0].get() }
      """)
    try app.replace("[Live(), Blank()]", with: "[Blank(), Live()]", in: "App.swift")
    #expect(try app.check("--depth", "0", "--since", "1.0").status == 1)
  }

  @Test func aCallThatTheReleaseLeftOutTooIsNotBlamed() throws {
    let app = try released(
      """
      func refresh() { if let old = Store.load(key: "cached") { Store.save(old, key: "token") } }
      #if os(macOS)
        func wake() { refresh() }
      #endif
      func signIn(_ token: Data) { Store.save(token, key: "token") }
      func token() -> Data? { Store.load(key: "token") }
      """)
    try app.replace("kSecAttrService: \"app\"", with: "kSecAttrService: \"App\"", in: "Box.swift")
    try app.expectError(atLineWith: "kSecAttrService")
  }

  @Test(arguments: [
    ("func stage() -> Int { 1 }", "func stage() -> Int { 2 }"),
    ("// more", "extension Key: CustomStringConvertible { var description: String { \"Key\" } }"),
  ])
  func aChangeFarFromTheReadIsBlamed(original: String, changed: String) throws {
    let app = try released(
      """
      enum Key { case token }
      func stage() -> Int { 1 }
      \((1...5).map { "func step\($0)() -> Int { \($0 == 5 ? "stage" : "step\($0 + 1)")() }" }.joined(separator: "\n"))
      func signIn(_ token: Data) { Store.save(token, key: "v\\(step1()).\\(Key.token)") }
      func token() -> Data? { Store.load(key: "v\\(step1()).\\(Key.token)") }
      // more
      """)
    try app.replace(original, with: changed, in: "App.swift")
    try app.expectError(atLineWith: changed)
  }
}
