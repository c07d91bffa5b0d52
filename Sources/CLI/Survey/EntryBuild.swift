import Basics
import Scenarios
import SwiftHost
import Wire

/// One build that can launch any of several pieces of code, so that they share one compile.
struct EntryBuild: Sendable {
  /// A build that always launches the same one.
  private struct Entry: Build {
    let whole: SwiftBuild
    let number: Int

    var observesLock: Bool { whole.observesLock }
    var observesDates: Bool { whole.observesDates }
    var deploymentTarget: OSVersion? { whole.deploymentTarget }

    func start(_ request: LaunchRequest) throws -> any Launch {
      var request = request
      request.secrets[EntryBuild.selector] = SecretBytes(utf8: String(number))
      return try whole.start(request)
    }

    func frames(at site: CallSite) -> [SourceFrame] { whole.frames(at: site) }
  }

  /// The file that the generated code is said to be in.
  static let file: String = "keydrill check"
  private static let selector: String = "keydrill entry"

  let whole: SwiftBuild
  /// What it passes over although the user has not vouched for it.
  let unvouched: [String]

  /// A statement that does not compile stops only the launches that choose it.
  init(
    _ statements: [String], importing modules: Set<String>, spec: SwiftSpec,
    passingOver unvouched: [String] = [], options: HostOptions
  ) throws {
    self.unvouched = unvouched
    let imports = modules.sorted().map { "@testable import \($0)" }
    let cases = statements.enumerated().map { "case \"\($0)\":\n  \($1)" }
    let lines =
      imports + ["switch KeydrillLauncher.secret(\"\(Self.selector)\") {"] + cases + [
        "default: break", "}",
      ]
    var spec = spec
    spec.launch = Snippet(
      code: lines.joined(separator: "\n"), position: SourcePosition(file: Self.file, line: 1))
    spec.hasCandidates = true
    spec.skip += unvouched.map { Located($0, at: spec.position) }
    whole = try SwiftBuild.prepare(spec, options: options)
  }

  subscript(number: Int) -> any Build { Entry(whole: whole, number: number) }

  /// What `work` gives once the slice has stopped growing, and the stops that it reached.
  func settle<Value>(_ work: () throws -> Value) throws -> (value: Value?, stops: [Stop]) {
    var value: Value?
    do {
      try SwiftBuild.settle([whole]) {
        value = nil
        value = try work()
      }
      return (value, [])
    } catch let reached as StopsReached {
      return (value, reached.stops)
    }
  }
}
