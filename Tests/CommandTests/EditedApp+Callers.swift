// Edits to the code above a store, which decides its service, its format, or when it is emptied.
extension EditedApp {
  private static let shelf = """
    struct Shelf {
      let prefix: String
      func put(_ data: Data, key: String) { Store.save(data, key: prefix + key) }
      func get(key: String) -> Data? { Store.load(key: prefix + key) }
    }

    """

  private static func move(to key: String, in screen: String = "", atLaunch: String = "") -> String
  {
    """
    let key = "\(key)"
    struct Tour: View { var body: some View { Text("")\(screen) } }
    struct Splash: View { var body: some View { Text("")\(atLaunch) } }
    """
  }

  static let callers = [
    EditedApp(
      testDescription: "the second of two factories that give one type its service",
      code: shelf + """
        struct Keys {
          let shelf: Shelf
          func keep(_ secret: Data) { shelf.put(secret, key: "secret") }
          func secret() -> Data? { shelf.get(key: "secret") }
        }
        enum Chat { static func make() -> Keys { Keys(shelf: Shelf(prefix: "sdk")) } }
        enum Pay {
          static func make() -> Keys { let own = Shelf(prefix: "sdk" /* pay */); return make(on: own) }
          static func make(on shelf: Shelf) -> Keys { Keys(shelf: shelf) }
        }
        """,
      original: "\"sdk\" /* pay */", harmful: "\"pay\"", sound: "\"s\" + \"dk\""),
    EditedApp(
      testDescription: "a case that is not the screen's first choice",
      code: swiftUI(
        "@State var region = Region.us; @State var input = \"\"",
        body:
          "Button(shelf(for: region).get(key: \"token\") == nil ? \"\" : \"In\") { shelf(for: region).put(Data(input.utf8), key: \"token\") }"
      ) + shelf + """
        enum Region { case us, eu }
        func shelf(for region: Region) -> Shelf { region == .us ? Shelf(prefix: "us") : Shelf(prefix: "eu") }
        """,
      original: "\"eu\"", harmful: "\"europe\"", sound: "\"e\" + \"u\""),
    EditedApp(
      testDescription: "a saved choice that picks the store of a token which is sent",
      code: swiftUI(
        "@AppStorage(\"region\") var region = Region.us; @State var input = \"\"",
        body:
          "Button(\"\") { shelf(for: region).put(Data(input.utf8), key: \"token\") }; Button(\"\") { send(password: shelf(for: region).get(key: \"token\")) }"
      ) + shelf + """
        enum Region: String { case us, eu }
        func send(password: Data?) {}
        func shelf(for region: Region) -> Shelf { region == .us ? Shelf(prefix: "us") : Shelf(prefix: "eu") }
        """,
      original: "\"eu\"", harmful: "\"europe\"", sound: "\"e\" + \"u\""),
    EditedApp(
      testDescription: "a number in a name that is now padded",
      code: """
        func name(_ door: Int) -> String { String(format: "door%d", door) }
        func keep(_ code: Data, door: Int) { Store.save(code, key: name(door)) }
        func code(door: Int) -> Data? { Store.load(key: name(door)) }
        """,
      original: "%d", harmful: "%02d", sound: "%1d"),
    EditedApp(
      testDescription: "buttons that convert what they save and what they read",
      code: swiftUI(
        "@State var typed = Data(); @State var isOpen = false",
        body: "Button(\"\") { signIn(typed) }; Button(\"\") { isOpen = token() == typed }")
        + session,
      original: "signIn(typed) }; Button(\"\") { isOpen = token() == typed",
      harmful:
        "signIn(typed.base64EncodedData()) }; Button(\"\") { isOpen = token() == typed.base64EncodedData()",
      sound: "signIn(Data(typed)) }; Button(\"\") { isOpen = token().map { $0 == typed } ?? false",
      isProvable: false),
    EditedApp(
      testDescription: "a save of one field that drops the other",
      code: """
        struct Record: Codable { var token: String?; var backupKey: String? }
        func read() -> Record { Store.load(key: "all").flatMap { try? JSONDecoder().decode(Record.self, from: $0) } ?? Record() }
        func write(_ record: Record) throws { Store.save(try JSONEncoder().encode(record), key: "all") }
        func renew(token: String) throws { var record = read(); record.token = token; try write(record) }
        """,
      original: "var record = read()", harmful: "var record = Record()",
      sound: "var record = Record(backupKey: read().backupKey)", isProvable: false),
    EditedApp(
      testDescription: "a removal when a screen disappears",
      code: swiftUI(
        "@State var shown: Data?",
        body: "Button(\"\") { signIn(Data()); shown = token(); wipe() }.onDisappear { shown = nil }"
      )
        + session + "\nfunc wipe() { Store.remove(key: \"token\") }",
      original: "shown = nil", harmful: "wipe()", sound: "shown = Data()", isProvable: false),
    EditedApp(
      testDescription: "an empty value saved for a reply that has none",
      code: session + "\nfunc renew(with reply: Data?) { if let reply { signIn(reply) } }",
      original: "if let reply { signIn(reply) }", harmful: "signIn(reply ?? Data())",
      sound:
        "if reply != nil { signIn(String(decoding: reply!, as: UTF8.self).data(using: .utf8) ?? Data()) }",
      isProvable: false),
    EditedApp(
      testDescription: "a removal for a link that is not known",
      code: delegate(
        launching: "",
        """
        @objc func tap() { signIn(Data()); _ = token(); wipe() }
        func application(_ app: UIApplication, open url: URL) -> Bool { route(url); return true }
        """) + session + """

          func wipe() { Store.remove(key: "token") }
          func route(_ url: URL) { if url.host == nil { print("unknown") } }
          """,
      original: "print(\"unknown\")", harmful: "wipe()", sound: "print(url)", isProvable: false),
    EditedApp(
      testDescription: "a move on a screen that a saved flag hides",
      code: swiftUI(
        "@AppStorage(\"toured\") var toured = false; @State var isReady = false",
        body:
          "VStack { if !toured { Tour() }; if !isReady { Splash() }; Button(token() == nil ? \"\" : \"In\") { signIn(Data()) } }"
      )
        + """
        func signIn(_ token: Data) { Store.save(token, key: key) }
        func token() -> Data? { Store.load(key: key) }
        func move() { SecItemUpdate(Store.item("token") as CFDictionary, [kSecAttrAccount: key] as CFDictionary) }
        \(move(to: "token"))
        """,
      original: move(to: "token"), harmful: move(to: "jwt", in: ".onAppear { move() }"),
      sound: move(to: "jwt", atLaunch: ".onAppear { move() }"), isProvable: false),
  ]
}
