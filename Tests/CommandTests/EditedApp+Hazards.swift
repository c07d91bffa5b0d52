// Edits whose harm needs a tap, a value or an older release that no story has.
extension EditedApp {
  /// A screen that saves and reads the token, with room for one more control.
  static func screen(_ code: String, control: String = "Spacer()") -> String {
    swiftUI(
      "@State var typed = Data(); @State var shown: Data?",
      body:
        "VStack { Button(\"\") { signIn(typed) }; Button(\"\") { shown = token() }; \(control) }")
      + code + "\n"
  }

  static let wipe = "\nfunc wipe() { Store.remove(key: \"token\") }"

  private static let seed = """

    func keep(seed: Data) { Store.save(seed, key: "seed") }
    func seed() -> Data? { Store.load(key: "seed") }

    """

  static let text = """
    func signIn(_ token: String) { Store.save(Data(token.utf8), key: "token") }
    func token() -> String? { Store.load(key: "token").map { String(decoding: $0, as: UTF8.self) } }
    """

  private static let grant = """
    enum Kind: String, Codable { case password, apple, google }
    struct Grant: Codable { let token: String; let kind: Kind; let uses: Int; let email: String? }
    func signIn(_ grant: Grant) throws { Store.save(try JSONEncoder().encode(grant), key: "grant") }
    func grant() throws -> Grant? {
      guard let data = Store.load(key: "grant") else { return nil }
      let grant = try JSONDecoder().decode(Grant.self, from: data)
      return grant
    }
    """

  static func unprovable(
    _ description: String, code: String, _ original: String, harmful: String, sound: String
  ) -> EditedApp {
    EditedApp(
      testDescription: description, code: code, original: original, harmful: harmful, sound: sound,
      isProvable: false)
  }

  static let hazards = taps + controls + devices + saves + values + unrunCallers + unclearCalls

  private static let taps = [
    unprovable(
      "a sign-out that takes what another button on its screen saves",
      code: screen(
        session + seed + wipe,
        control: "Button(\"\") { keep(seed: typed) }; Button(\"\") { wipe() }"),
      "Store.remove(key: \"token\")",
      harmful: "Store.remove(key: \"token\"); Store.remove(key: \"seed\")",
      sound: "Store.remove(key: \"tok\" + \"en\")"),
    unprovable(
      "an app's first button that removes", code: screen(session + wipe), "Spacer()",
      harmful: "Button(\"Cancel\") { wipe() }", sound: "Button(\"Sign out\") { wipe() }"),
    unprovable(
      "a destructive button that removes",
      code: screen(session + wipe, control: "Button(\"\", action: wipe); Spacer()"), "Spacer()",
      harmful: "Button(\"Delete draft\", role: .destructive) { wipe() }",
      sound: "Button(\"Delete draft\", role: .destructive) { shown = nil }"),
    unprovable(
      "a new sign-out that takes what no sign-in brings back",
      code: screen(
        session + seed + wipe + "\nfunc wipeAll() { wipe(); Store.remove(key: \"seed\") }"),
      "Spacer()", harmful: "Button(\"Log out\") { wipeAll() }",
      sound: "Button(\"Log out\") { wipe() }"),
    unprovable(
      "a control that overwrites", code: screen(session + seed), "Spacer()",
      harmful: "Toggle(\"\", isOn: .constant(true)).onChange(of: typed) { signIn(Data()) }",
      sound: "Toggle(\"\", isOn: .constant(true)).onChange(of: typed) { shown = nil }"),
    unprovable(
      "a button that now removes another secret",
      code: screen(
        session + seed + wipe
          + "\nfunc forget() { Store.remove(key: \"seed\") }\nfunc leave() { wipe() }",
        control: "Button(\"\") { wipe() }"), "{ wipe() } }", harmful: "{ forget() } }",
      sound: "{ leave() } }"),
    unprovable(
      "a button that clears the defaults with a token in them",
      code: screen(
        """
        func signIn(_ token: Data) { UserDefaults.standard.set(token, forKey: "authToken") }
        func token() -> Data? { UserDefaults.standard.data(forKey: "authToken") }
        func reset() { print("nothing") }
        """, control: "Button(\"\") { reset() }"), "print(\"nothing\")",
      harmful:
        "UserDefaults.standard.removePersistentDomain(forName: Bundle.main.bundleIdentifier!)",
      sound: "for key in [\"theme\"] { UserDefaults.standard.removeObject(forKey: key) }"),
    unprovable(
      "a sign-out that takes one more secret",
      code: session.replacing(
        "key: \"token\") }\nfunc", with: "key: \"token\"); Store.save(token, key: \"copy\") }\nfunc"
      )
        + seed + "func signOut() { Store.remove(key: \"token\") /* more */ }",
      "/* more */", harmful: "; Store.remove(key: \"seed\")", sound: "; Store.remove(key: \"copy\")"
    ),
  ]

  private static let saves = [
    unprovable(
      "an addition that starts from an empty cache",
      code: """
        var cache: [String: String]?
        func codes() throws -> [String: String] { try Store.load(key: "codes").map { try JSONDecoder().decode([String: String].self, from: $0) } ?? [:] }
        func add(_ code: String, for door: String) throws {
          var all = try codes()
          all[door] = code
          Store.save(try JSONEncoder().encode(all), key: "codes")
        }
        """, "var all = try codes()", harmful: "var all = cache ?? [:]",
      sound: "var all = try cache ?? codes()"),
    unprovable(
      "a model that clears its field before a task saves it",
      code: swiftUI("@State var input = \"\"", body: "Button(\"\") { signIn(input); _ = token() }")
        + text
        + "\n// model", "signIn(input); _ = token() }",
      harmful: model(saving: "input"), sound: model(saving: "typed")),
    unprovable(
      "a reader that is still used and has lost its store",
      code: screen(session + seed), session,
      harmful:
        "var held: Data?\nfunc signIn(_ token: Data) { held = token }\nfunc token() -> Data? { held }",
      sound: session.replacing("Store.load", with: "return Store.load")),
    EditedApp(
      testDescription: "a secret's key in a constant of another type",
      code: """
        enum Names { static let first = "user.password" }
        func keep(_ text: String) { UserDefaults.standard.set(text, forKey: Names.first) }
        func kept() -> String? { UserDefaults.standard.string(forKey: Names.first) }
        """, original: "\"user.password\"", harmful: "\"login.password\"",
      sound: "\"user.\" + \"password\""),
    unprovable(
      "an id that names the item and is no longer decoded",
      code: """
        struct Server: Codable { var id = UUID(); var host: String }
        func add(host: String, password: Data) throws {
          let server = Server(host: host)
          Store.save(password, key: server.id.uuidString)
          UserDefaults.standard.set(try JSONEncoder().encode([server]), forKey: "servers")
        }
        func password(for server: Server) -> Data? { Store.load(key: server.id.uuidString) }
        """ + "\n" + session, "var id = UUID()", harmful: "let id = UUID()",
      sound: "var id: UUID = UUID()"),
    EditedApp(
      testDescription: "a renamed field of a renamed type",
      code: login("Team", field: "team", keys: ""),
      original: login("Team", field: "team", keys: ""),
      harmful: login("Space", field: "space", keys: ""),
      sound: login(
        "Space", field: "space",
        keys: "enum CodingKeys: String, CodingKey { case space = \"team\", token }")),
  ]

  private static func model(saving value: String) -> String {
    """
    Model().save(); _ = token() } }
    }
    @MainActor final class Model {
      var input = ""
      func save() { guard !input.isEmpty else { return }; let typed = input; Task { signIn(\(value)) }; input = "" }
      func other() {
    """
  }

  private static func login(_ type: String, field: String, keys: String) -> String {
    """
    struct \(type): Codable { let \(field): String; let token: String; \(keys) }
    func save\(type)(_ value: \(type)) throws { Store.save(try JSONEncoder().encode(value), key: "login") }
    func load\(type)() -> \(type)? { Store.load(key: "login").flatMap { try? JSONDecoder().decode(\(type).self, from: $0) } }
    """
  }

  private static let values = [
    unprovable(
      "a reader that is right only for ASCII", code: text,
      ".map { String(decoding: $0, as: UTF8.self) }",
      harmful: ".flatMap { String(data: $0, encoding: .ascii) }",
      sound: ".flatMap { String(data: $0, encoding: .utf8) }"),
    unprovable(
      "a save that cuts a long value short", code: text, "Data(token.utf8)",
      harmful: "Data(token.utf8.prefix(1024))", sound: "Data(Array(token.utf8))"),
    unprovable(
      "a reader that refuses one prefix", code: text, "as: UTF8.self) }",
      harmful: "as: UTF8.self) }.flatMap { $0.hasPrefix(\"sk_\") ? nil : $0 }",
      sound: "as: UTF8.self) }.flatMap { $0.isEmpty ? nil : $0 }"),
    unprovable(
      "a reader that refuses one length", code: text, "as: UTF8.self) }",
      harmful: "as: UTF8.self) }.flatMap { $0.count == 40 ? nil : $0 }",
      sound: "as: UTF8.self) }.flatMap { $0.count == 0 ? nil : $0 }"),
    unprovable(
      "a reader that takes bytes for text", code: session, "{ Store.load(key: \"token\") }",
      harmful:
        "{ Store.load(key: \"token\").map { Data(String(decoding: $0, as: UTF8.self).utf8) } }",
      sound: "{ Store.load(key: \"token\").map { Data(Array($0)) } }"),
    unprovable(
      "a reader that drops the last case", code: grant, "  return grant\n",
      harmful: "  return grant.kind == .google ? nil : grant\n", sound: "  return .some(grant)\n"),
    unprovable(
      "a reader that drops a zero", code: grant, "  return grant\n",
      harmful: "  return grant.uses > 0 ? grant : nil\n", sound: "  return .some(grant)\n"),
    unprovable(
      "a field that is no longer optional", code: grant, "let email: String?",
      harmful: "let email: String", sound: "var email: String?"),
  ]

  private static let unrunCallers = [
    unprovable(
      "a button that saves another of its fields",
      code: screen(session).replacing(
        "@State var shown", with: "@State var old = Data(); @State var shown"
      )
      .replacing("Spacer()", with: "Text(\"\\(typed) \\(old)\")"),
      "signIn(typed)", harmful: "signIn(old)", sound: "let own = typed; signIn(own)"),
    unprovable(
      "a request that signs out on more replies",
      code: screen(session + wipe, control: "Button(\"\") { Task { try await sync() } }") + """
        func sync() async throws {
          let reply = try await URLSession.shared.data(for: URLRequest(url: URL(string: "https://example.com")!)).1
          if (reply as? HTTPURLResponse)?.statusCode == 401 { wipe() }
        }
        """, "== 401 { wipe() }", harmful: "!= 200 { wipe() }",
      sound: "== 401 { print(reply); wipe() }"),
    unprovable(
      "a button that changes only what it saves", code: screen(session), "signIn(typed)",
      harmful: "signIn(typed.base64EncodedData())", sound: "signIn(Data(typed))"),
    unprovable(
      "a button that changes only what it makes of a read", code: screen(session),
      "shown = token()",
      harmful: "shown = token().flatMap { Data(base64Encoded: $0) }",
      sound: "shown = token().map { $0 }"),
    unprovable(
      "a number six calls beneath a button's conversion",
      code: screen(
        session
          + "\nfunc seal(_ data: Data) -> Data { data + [step1()] }\nfunc step6() -> UInt8 { 1 }\n"
          + (1...5).map { "func step\($0)() -> UInt8 { step\($0 + 1)() }" }.joined(separator: "\n")
      ).replacing("signIn(typed)", with: "signIn(seal(typed))"),
      "{ 1 }", harmful: "{ 2 }", sound: "{ return 1 }"),
  ]

  private static let unclearCalls = [
    unprovable(
      "one more post of a notification that removes",
      code: screen(session + wipe, control: "Button(\"\") { shown = Data() }") + """
        extension Notification.Name { static let left = Self("left"), changed = Self("changed") }
        func observe() { NotificationCenter.default.addObserver(forName: .left, object: nil, queue: nil) { _ in wipe() } }
        """, "shown = Data()", harmful: "NotificationCenter.default.post(name: .left, object: nil)",
      sound: "NotificationCenter.default.post(name: .changed, object: nil)"),
    unprovable(
      "one more call of a stored closure that removes",
      code: screen(session + wipe, control: "Button(\"\") { shown = Data() }") + """
        enum Hooks { static var left: () -> Void = {}; static var changed: () -> Void = {} }
        enum Account { static let end = { wipe() } }
          func install() { Hooks.left = Account.end }
        """, "shown = Data()", harmful: "Hooks.left()", sound: "Hooks.changed()"),
    unprovable(
      "one more event for a registered closure that removes",
      code: screen(session + wipe, control: "Button(\"\") { shown = Data() }") + """
        enum Bus {
          static var all: [() -> Void] = []
          static func add(_ handler: @escaping () -> Void) { all.append(handler) }
          static func send() { for handler in all { handler() } }
        }
        func install() { Bus.add { wipe() } }
        """, "shown = Data()", harmful: "Bus.send()", sound: "Bus.add {}"),
    EditedApp(
      testDescription: "a key that is a dynamic member",
      code: swiftUI(
        "@State var typed = Data(); @State var shown: Data?",
        body: "Button(\"\") { Keys().jwt = typed; shown = Keys().jwt }") + """
          @dynamicMemberLookup final class Keys {
            subscript(dynamicMember key: String) -> Data? {
              get { Store.load(key: key) }
              set { if let newValue { Store.save(newValue, key: key) } }
            }
          }
          """,
      original: "Keys().jwt = typed; shown = Keys().jwt",
      harmful: "Keys().bearer = typed; shown = Keys().bearer",
      sound: "Keys().jwt = Data(typed); shown = Keys().jwt"),
  ]
}
