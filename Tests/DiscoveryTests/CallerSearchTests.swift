import Candidates
import Scenarios
import Testing

private let storage = """
  func migrate() {
    if let old = UserDefaults.standard.string(forKey: "k") { SecItemAdd(query(old), nil) }
    UserDefaults.standard.removeObject(forKey: "k")
  }
  final class Session: ObservableObject {
    static let shared = Session()
    static let title = "Shop"
    init() { migrate() }
  }
  """
private let app = "@main struct Shop: App { var body: some Scene { WindowGroup { Home() } } }\n"
private let home = "struct Home: View { let session = Session.shared }\n"
private let delegate = "@main class Delegate: UIResponder, UIApplicationDelegate"
private let didLaunch = "func application(_ app: App, didFinishLaunchingWithOptions options: O)"

private func start(_ source: String, of title: String = "migrate()") throws -> Start {
  let finder = CandidateFinder(
    CodeBase([.init(path: "Storage.swift", text: storage), .init(path: "App.swift", text: source)]))
  return finder.start(of: try #require(finder.candidates.first { $0.title == title }))
}

struct CallerSearchTests {
  @Test(arguments: [
    home,
    "@main struct Shop: App { init() { migrate() } }",
    "@main struct Shop: App { let session = Session() }",
    "@main struct Shop: App { @State var session: Session = .init() }",
    "@main struct Shop: App { init() { [migrate].forEach { $0() } } }",
    "@main struct Shop: App { var body: some Scene { Main().backgroundTask(.x) { migrate() } } }",
    "\(delegate) { \(didLaunch) { _ = Session.shared } }",
    "\(delegate) { \(didLaunch) { _ = Root() } }\nclass Root: UIViewController { let s = Session() }",
    "\(delegate) { \(didLaunch) { _ = Child() } }\nclass Child: Session {}",
    "\(delegate) { \(didLaunch) { migrate(); context.evaluatePolicy(.any) } }",
    """
    \(delegate) { let steps: [Step] = []\n \(didLaunch) { for step in steps { step.run() } } }
    protocol Step { func run() }
    struct First: Step { func run() { migrate() } }
    """,
    app + home + "class Push: NSObject, PKPushRegistryDelegate { func received() { migrate() } }",
    "\(delegate) { \(didLaunch) { observe(.didBecomeActiveNotification) { sync() }; migrate() } }",
    app + home + "class Bridge: NSObject { @objc func start() { migrate() } }",
    app + home + "struct Refresh: AppIntent { func perform() { _ = Session.shared } }",
  ])
  func codeThatTheSystemCanReachStartsInTheBackground(source: String) throws {
    #expect(try start(source) == .background)
  }

  @Test(arguments: [
    app + home,
    "@main struct Shop: App { @StateObject var session = Session() }",
    "@main struct Shop: App { var body: some Scene { Home().task { migrate() } } }",
    "@main struct Shop: App { init() { print(Session.title, URLSession.shared) } }\n" + home,
    "\(delegate) { func applicationDidBecomeActive(_ app: App) { migrate() } }",
    "\(delegate) {}\nclass Base: UITableViewController {}\n"
      + "class Login: Base { override func viewDidLoad() { migrate() } }",
    "\(delegate) { \(didLaunch) { unlock { migrate() } } }\n"
      + "func unlock(then: Done) { context.evaluatePolicy(.any, reply: then) }",
    app + home + "func leftOver() { migrate() }",
    "\(delegate) { \(didLaunch) { observe(.didBecomeActiveNotification) { Task { migrate() } } } }",
    "\(delegate) { \(didLaunch) { if app.isProtectedDataAvailable { migrate() } } }",
  ])
  func codeBehindAScreenOrAGateMayNot(source: String) throws {
    #expect(try start(source) == .unknown)
  }

  @Test func aGuardThatIsRunLeavesNoDoubt() throws {
    let source = """
      \(delegate) { \(didLaunch) { prepare() } }
      func prepare() { if !UIApplication.shared.isProtectedDataAvailable { migrate() } }
      """
    #expect(try start(source, of: "prepare()") == .background)
  }
}
