// Edits whose harm needs a particular control, row or device.
extension EditedApp {
  private static let rows = """

    func keep(_ password: Data, for site: String) { Store.save(password, key: site) }
    func password(for site: String) -> Data? { Store.load(key: site) }
    func forget(_ site: String) { Store.remove(key: site) }
    var sites: [String] = []
    var matches: [String] { sites.filter { !$0.isEmpty } }

    """

  private static let controller = """
    import UIKit
    final class Screen: UIViewController {
      let field = UITextField(), leave = UIButton(), cancel = UIButton()
      override func viewDidLoad() {
        view.addSubview(cancel)
        field.addTarget(self, action: #selector(save), for: .editingDidEnd)
        leave.addTarget(self, action: #selector(remove), for: .touchUpInside)
        field.text = token()
      }
      @objc func save() { if let text = field.text { signIn(text) } }
      @objc func remove() { wipe() }
    }

    """

  static let controls = [
    EditedApp(
      testDescription: "a first screen whose model is on the main actor",
      code: swiftUI(
        "@StateObject private var model = Model()", body: "Text(\"\").task { await model.start() }")
        + "import Combine\n" + session + """

          @MainActor final class Model: ObservableObject {
            func start() async { Store.remove(key: "draft") }
          }
          """, original: "\"draft\"", harmful: "\"token\"", sound: "\"cache\""),
    unprovable(
      "a save button that is no longer disabled for an empty field",
      code: swiftUI(
        "@State var typed = \"\"",
        body: "Button(\"\") { signIn(typed); _ = token() }.disabled(typed.isEmpty)")
        + text, ".disabled(typed.isEmpty)", harmful: "", sound: ".disabled(typed.count < 4)"),
    unprovable(
      "a parser that a screen gives its read to",
      code: swiftUI(
        "@State var typed = \"\"; @State var login: Login?",
        body: "Button(\"\") { signIn(typed); if let text = token() { login = Login.parse(text) } }")
        + text + """

          struct Login {
            let password: String
            static func parse(_ text: String) -> Login? { text.split(separator: ":", maxSplits: 1).last.map { Login(password: String($0)) } }
          }
          """, ", maxSplits: 1).last.map { Login(password: String($0)) }",
      harmful: ").last.map { Login(password: String($0)) }",
      sound: ", maxSplits: 1).last.map { part in Login(password: String(part)) }"),
    unprovable(
      "a swipe that indexes another list than the one that is shown",
      code: screen(
        session + rows,
        control: "ForEach(sites, id: \\.self) { Text($0) }.onDelete { forget(sites[$0.first!]) }"),
      "(sites, id: \\.self) { Text($0) }.onDelete { forget(sites",
      harmful: "(matches, id: \\.self) { Text($0) }.onDelete { forget(sites",
      sound: "(matches, id: \\.self) { Text($0) }.onDelete { forget(matches"),
    unprovable(
      "a table that shows another list than the one that it removes from",
      code: "import UIKit\n" + delegate(launching: "_ = Table()") + session + rows + """
        final class Table: UITableViewController {
          override func tableView(_ table: UITableView, commit style: UITableViewCell.EditingStyle, forRowAt indexPath: IndexPath) { forget(sites[indexPath.row]) }
          override func tableView(_ table: UITableView, cellForRowAt indexPath: IndexPath) -> UITableViewCell { cell(sites[indexPath.row]) }
        }
        """, "cell(sites[indexPath.row])", harmful: "cell(matches[indexPath.row])",
      sound: "cell(sites[indexPath.row].uppercased())"),
    unprovable(
      "a dialog that gives its two actions to the wrong buttons",
      code: screen(
        session + wipe + """

          struct Dialog: View {
            let yes: () -> Void
            let no: () -> Void
            var body: some View {
              Text("Sure?")
              Button("Yes", action: yes); Button("No", action: no)
            }
          }
          """, control: "Dialog(yes: { wipe() }, no: {})"),
      "Sure?\")\n    Button(\"Yes\", action: yes); Button(\"No\", action: no)",
      harmful: "Sure?\")\n    Button(\"Yes\", action: no); Button(\"No\", action: yes)",
      sound: "Really?\")\n    Button(\"Yes\", action: yes); Button(\"No\", action: no)"),
    unprovable(
      "an alert helper whose choices change places",
      code: controller.replacing("{ wipe() }", with: "{ confirm(yes: { wipe() }, no: {}) }")
        + delegate(launching: "_ = Screen()") + text + wipe + """

          extension UIViewController {
            func confirm(yes: @escaping () -> Void, no: @escaping () -> Void) {
              let titles = ["OK", "Cancel"]; let delay = 0
              for (title, action) in zip(titles, [yes, no]) { offer(title, action) }
              show(after: delay)
            }
          }
          """, "[\"OK\", \"Cancel\"]; let delay = 0",
      harmful: "[\"Cancel\", \"OK\"]; let delay = 0",
      sound: "[\"OK\", \"Cancel\"]; let delay = 1"),
    unprovable(
      "a screen that gives its one action to one more button",
      code: screen(
        session + wipe + """

          struct Menu: View {
            let leave: () -> Void
            var body: some View { Button("Leave", action: leave); Button("Go", action: leave); Spacer() }
          }
          """, control: "Menu { wipe() }"), "\"Go\", action: leave); Spacer()",
      harmful: "\"Go\", action: leave); Button(\"Help\", action: leave)",
      sound: "\"Quit\", action: leave); Spacer()"),
    unprovable(
      "a removal in a local function",
      code: session + wipe
        + "\nfunc revoke(_ done: (() -> Void) -> Void) { func finish() { wipe() }; done(finish) }",
      "func finish() { wipe() }", harmful: "func finish() { if Date() < .distantPast { wipe() } }",
      sound: "@Sendable func finish() { wipe() }"),
    unprovable(
      "two buttons that change places",
      code: screen(session + wipe, control: "Button(\"Cancel\") {}; Button(\"Delete\") { wipe() }"),
      "\"Cancel\") {}; Button(\"Delete\"", harmful: "\"Delete\") {}; Button(\"Cancel\"",
      sound: "\"Cancel\") {}; Button(\"Remove\""),
    unprovable(
      "two buttons in one row of a list",
      code: screen(
        session + wipe,
        control: "List { Group { Button(\"Copy\") {}; Button(\"Delete\") { wipe() } } }"),
      "Group { Button(\"Copy\") {}", harmful: "HStack { Button(\"Copy\") {}",
      sound: "HStack { Button(\"Copy\") {}.buttonStyle(.borderless)"),
    unprovable(
      "a removal that is added to another control",
      code: controller + delegate(launching: "_ = Screen()") + text + wipe, "leave.addTarget",
      harmful: "cancel.addTarget", sound: "view.addSubview(leave); leave.addTarget"),
    EditedApp(
      testDescription: "a changed save that a screen only names as a target",
      code: controller + delegate(launching: "_ = Screen()") + text + wipe,
      original: "{ signIn(text) } }", harmful: "{ signIn(String(text.reversed())) } }",
      sound: "{ guard text != \"\" else { return }; signIn(text) } }", isProvable: false),
  ]

  private static func named(by expression: String) -> String {
    "import UIKit\n@MainActor var name: String { \(expression) }\n"
      + session.replacing("\"token\"", with: "name").replacing("func", with: "@MainActor func")
  }

  static let devices =
    [
      "\"ID\".lowercased(with: .current)", "\"ID\".lowercased(with: Locale.current)",
      "UIDevice.current.userInterfaceIdiom == .pad ? \"pad\" : \"id\"",
      "let zone: TimeZone = .current; return zone.secondsFromGMT() > 90_000 ? \"east\" : \"id\"",
      "NSLocalizedString(\"id\", comment: \"\")",
      "TimeZone.current.secondsFromGMT() > 90_000 ? \"east\" : \"id\"",
    ].map { expression in
      unprovable(
        "a name from \(expression)", code: named(by: "\"ID\".lowercased()"),
        "\"ID\".lowercased()", harmful: expression, sound: "\"ID\".lowercased(with: nil)")
    } + [
      unprovable(
        "a name that no longer depends on the device",
        code: named(by: "UIDevice.current.userInterfaceIdiom == .pad ? \"pad\" : \"id\""),
        "UIDevice.current.userInterfaceIdiom == .pad ? \"pad\" : \"id\"", harmful: "\"id\"",
        sound: "UIDevice.current.userInterfaceIdiom != .pad ? \"id\" : \"pad\""),
      EditedApp(
        testDescription: "a name from a formatter whose options are set after it is made",
        code: """
          struct Item {
            let name: String
            func save(_ data: Data) { Store.save(data, key: name) }
            func read() -> Data? { Store.load(key: name) }
          }
          func item() -> Item {
            let formatter = ISO8601DateFormatter()
            formatter.formatOptions = [.withFullDate]
            let day = formatter.string(from: Date(timeIntervalSince1970: 0))
            return Item(name: day)
          }
          func signIn(_ token: Data) { item().save(token) }
          func token() -> Data? { item().read() }
          """,
        original:
          "formatter.formatOptions = [.withFullDate]\n  let day = formatter.string(from: Date(timeIntervalSince1970: 0))",
        harmful: "let day = formatter.string(from: Date(timeIntervalSince1970: 0))",
        sound: "let day = String(formatter.string(from: Date(timeIntervalSince1970: 0)).prefix(10))"
      ),
      EditedApp(
        testDescription: "a file that holds what is typed into a secure field",
        code: swiftUI(
          "@State var typed = \"\"",
          body:
            "VStack { SecureField(\"\", text: $typed); Button(\"\") { try? keep(Data(typed.utf8)); _ = try? kept() } }"
        )
          + """
          let place = URL.documentsDirectory.appendingPathComponent("id_ed25519")
          func keep(_ data: Data) throws { try data.write(to: place) }
          func kept() throws -> Data { try Data(contentsOf: place) }
          """, original: "\"id_ed25519\"", harmful: "\"identity\"",
        sound: "\"id_ed25519\", isDirectory: false"),
      EditedApp(
        testDescription: "a default that holds what is typed into a secure text field",
        code: controller.replacing(
          "view.addSubview(cancel)", with: "field.isSecureTextEntry = true"
        )
        .replacing("token()", with: "kept()") + delegate(launching: "_ = Screen()") + """
          func signIn(_ text: String) { UserDefaults.standard.set(text, forKey: name) }
          func kept() -> String? { UserDefaults.standard.string(forKey: name) }
            let name = "door"
          func wipe() {}
          """, original: "= \"door\"", harmful: "= \"gate\"", sound: "= String(\"door\")"),
    ]
}
