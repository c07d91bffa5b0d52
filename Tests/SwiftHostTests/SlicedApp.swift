import Scenarios
import SwiftHost
import Wire

/// An app that does not compile whole, built once for all the tests of slicing.
enum SlicedApp {
  static let cases = """
    import CocoaLumberjackSwift
    import Foundation
    import KeychainAccess
    import Sentry
    import UIKit

    func mark(_ key: String) { UserDefaults.standard.set(true, forKey: key) }
    func marking(_ key: String) -> String { mark(key); return key }

    // What runs
    func unreached() { let broken: Int = "text"; Nowhere.call(broken) }
    func branches(_ isTaken: Bool) { if isTaken { Nowhere.call() }; mark("after") }
    class Base { func name(_ detail: Int = 0) -> String { "base" } }
    final class Derived: Base { override func name(_ detail: Int) -> String { "derived" } }
    protocol Named { func name() -> String }
    extension Named { func name() -> String { "default" } }
    struct Witness: Named { func name() -> String { "witness" } }
    struct Described: CustomStringConvertible { var description: String { "described" } }
    func pick(_ value: Any) -> String { "any" }
    func pick(_ value: Int) -> String { "int" }
    func pick(_ value: UIColor) -> String { "colour" }
    final class Record: Codable { var never = 1; var icon: UIImage?; var used = 2 }
    final class Eager { private let unnamed = marking("eager") }
    protocol Lending {}
    extension Dictionary: Lending {}
    extension Lending { func lent() -> String { "lent" } }
    func dispatches() throws {
      let encoder = JSONEncoder()
      encoder.outputFormatting = .sortedKeys
      let json = String(decoding: try encoder.encode(Record()), as: UTF8.self)
      let (base, named): (Base, any Named) = (Derived(), Witness())
      for key in [base.name(), named.name(), "\\(Described())", pick(1), json] { mark(key) }
      _ = Eager()
    }
    final class Screen: UIViewController, UITableViewDelegate {
      @IBOutlet weak var label: UILabel!
      private let spinner = UIActivityIndicatorView(style: .large)
      override func viewDidLoad() {
        super.viewDidLoad()
        label.text = "Hello"
        view.addSubview(spinner)
        mark("loaded")
      }
    }

    // What is passed over
    func logs(_ token: String) {
      DDLogInfo("has \\(token), \\(marking("argument"))", level: .info)
      SentrySDK.capture(message: "moved")
      [1].forEach { DDLogInfo("\\($0)") }
      UINavigationBar.appearance().tintColor = .red
      mark("after")
    }
    enum Theme {
      static func apply() {
        let appearance = UINavigationBarAppearance()
        appearance.configureWithOpaqueBackground()
      }
    }
    enum ImageCache {
      static func upgrade() { Kingfisher.clear() }
      static func tidy() { mark("tidied") }
    }
    func skips() {
      let database = Database.shared
      database.vacuum()
      ImageCache.upgrade()
      ImageCache.tidy()
    }

    final class Library {
      static let shared = Library()
      func rows() -> [String] { Sql.fetch() }
      func count() -> Int { Sql.count() }
      var newest: String? { Sql.first() }
      func title() -> String { Sql.title() }
      func version() -> Int { 3 }
      func keychainItems() -> [String] { Sql.fetch() }
    }
    func usesEmptyResults() {
      let library = Library.shared
      let count = library.count()
      mark("\\(count) \\(Library().rows()) \\(Library().newest ?? "none") \\(Library().version())")
    }
    func countsFiles() -> Int { Sql.count() }

    // What stops
    func absentWrapper() { Keychain(service: "s").remove("token") }
    struct Holder { let wrapper: Keychain?; func wipe() { wrapper?.removeAll() } }
    struct Store { func save() {} }
    func misspeltFunction() { marc("x") }
    func misspeltMethod() { Store().safe() }
    func misspeltOnText() { "token".stash() }
    func lookalike() { UICKeyChainStore.removeAllItems() }
    func unlistedAnalytics() { Analytics.logEvent("x") }
    func keep(_ value: Any) { mark("any") }
    func keep(_ value: some Storable) { mark("storable") }
    func overloadNeedsAbsentType() { keep("text") }
    func save(_ value: Any) { mark("any") }
    func save<Value: Storable>(_ value: Value) { mark("storable") }
    func overloadIsWithdrawn() { save("text") }
    func inLoggerArgument() { DDLogInfo("\\(Keychain().wipe())") }
    func inClosure() { UIView.animate(withDuration: 1) { mark("animated") } }
    func inHandedClosure(_ work: @escaping () -> Void) { UIView.performWithoutAnimation(work) }
    func inNamedFunction() { UIView.performWithoutAnimation(dispatchesNothing) }
    func dispatchesNothing() { mark("called") }
    enum Log { static func info(_ text: String) { Vault.append(text) } }
    protocol Sink { func flush() }
    struct Remote: Sink { func flush() { Vault.clear() } }
    func behindProtocol(_ sink: any Sink) { let size = UIScreen.main.scale; print(size); sink.flush() }
    func resultIsUsed() { if UIScreen.main.scale > 1 { mark("large") } }
    nonisolated(unsafe) var isReady = false
    func changesState() { isReady = UIScreen.main.isCaptured }
    final class Inheritor: AbsentBase {}
    struct Wrapped { @Secured("token") var token: String? }
    func usesRuntime() { _ = #selector(Store.save) }
    func usesSkippedValue() { let database = Database.shared; mark(database.name) }
    func twoStops() {
      First.call()
      Second.call()
      mark("after")
    }
    """

  static let launch = """
    switch secret("case") {
    case "branch": branches(false)
    case "takenBranch": branches(true)
    case "dispatches": try dispatches()
    case "lent": mark([1: 2].lent())
    case "screen": Screen().viewDidLoad()
    case "logs": logs(secret("token"))
    case "theme": Theme.apply(); mark("after")
    case "skips": skips()
    case "absentWrapper": absentWrapper()
    case "holder": Holder(wrapper: nil).wipe()
    case "misspeltFunction": misspeltFunction()
    case "misspeltMethod": misspeltMethod()
    case "misspeltOnText": misspeltOnText()
    case "lookalike": lookalike()
    case "unlistedAnalytics": unlistedAnalytics()
    case "overloadNeedsAbsentType": overloadNeedsAbsentType()
    case "overloadIsWithdrawn": overloadIsWithdrawn()
    case "inLoggerArgument": inLoggerArgument()
    case "inClosure": inClosure()
    case "inHandedClosure": inHandedClosure {}
    case "inNamedFunction": inNamedFunction()
    case "behindLogger": Log.info("x")
    case "behindProtocol": behindProtocol(Remote())
    case "resultIsUsed": resultIsUsed()
    case "changesState": changesState()
    case "absentSuperclass": _ = Inheritor()
    case "absentWrapperAttribute": _ = Wrapped()
    case "selector": usesRuntime()
    case "usesSkippedValue": usesSkippedValue()
    case "emptyResults": usesEmptyResults()
    case "noEmptyResult": mark(Library().title())
    case "storageResult": mark("\\(Library().keychainItems())")
    case "unskippedResult": mark("\\(countsFiles())")
    case "twoStops": twoStops()
    case "private": hidden()
    case "grows": Runner0().run()
    case "wrongCandidate": mark()
    default: notDeclared()
    }
    """

  /// Calls that names alone cannot follow, in more source than is compiled at once.
  private static var padding: String {
    let types = (0..<8).map { number in
      "struct Step\(number) { func next() -> Int { mark(\"step \(number)\"); return 1 } }"
    }
    return """
      private func hidden() { mark("hidden") }
      struct Runner0 { func run() { _ = [Step3()].map { $0.next() } } }
      \(types.joined(separator: "\n"))
      // \(String(repeating: "x", count: 150_000))
      """
  }

  private static let shared = Result {
    let files = ["App/Cases.swift": cases, "App/More.swift": padding]
    let project = try Project(files, launch: launch)
    project.spec.mayUseSecrets = true
    project.spec.probes = ["nil"]
    project.spec.skip = ["ImageCache.upgrade", "Database", "Library"].map(Project.located)
    return (project, try project.build())
  }

  /// Throws `StopsReached` if it reaches any.
  static func run(_ name: String) throws -> (trial: Trial, passed: [PassedCall]) {
    let build = try shared.get().1
    var request = LaunchRequest()
    request.secrets = ["case": SecretBytes(utf8: name), "token": SecretBytes(utf8: "hunter22")]
    let trial = try SwiftBuild.settle([build]) { try Trial(build, request) }
    return (trial, build.passedCalls)
  }

  static func line(of text: String) -> Int? {
    cases.components(separatedBy: "\n").firstIndex { $0.contains(text) }.map { $0 + 1 }
  }
}
