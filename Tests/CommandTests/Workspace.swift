import Foundation
import OSSupport
import Results
import Testing

let checkout = Paths.parent(
  of: Paths.parent(of: Paths.parent(of: Paths.resolved(#filePath) ?? #filePath)))

private final class BundleMarker {}

/// A folder of a user's own, in which the built `keydrill` is run.
struct Workspace {
  static let binary: String = {
    let bundle = Bundle(for: BundleMarker.self).bundlePath
    return Paths.join(bundle.hasSuffix(".xctest") ? Paths.parent(of: bundle) : bundle, "keydrill")
  }()

  private let folder: TemporaryFolder
  /// With a space, an accent and shell characters, so that every test tries those.
  let path: String

  init(copying fixture: String? = nil) throws {
    folder = try TemporaryFolder()
    path = Paths.join(folder.path, "my $app's é")
    if let fixture {
      try FileManager.default.copyItem(
        atPath: Paths.join(checkout, "fixtures/" + fixture), toPath: path)
    } else {
      try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
    }
  }

  func write(_ text: String, to name: String) throws {
    let file = Paths.join(path, name)
    try FileManager.default.createDirectory(
      atPath: Paths.parent(of: file), withIntermediateDirectories: true)
    try Data(text.utf8).write(to: URL(fileURLWithPath: file))
  }

  func read(_ name: String) throws -> String {
    try String(contentsOfFile: Paths.join(path, name), encoding: .utf8)
  }

  @discardableResult func keydrill(_ arguments: String...) throws -> Subprocess.Result {
    try Subprocess.run(Self.binary, arguments, directory: path, timeout: 900)
  }

  func report(_ arguments: String...) throws -> RunReport {
    let result = try Subprocess.run(
      Self.binary, ["run", "--format", "json"] + arguments, directory: path, timeout: 900)
    return try JSONDecoder().decode(RunReport.self, from: result.output)
  }

  func check(_ arguments: String...) throws -> (status: Int32, report: RunReport) {
    try check(arguments)
  }

  func check(_ arguments: [String]) throws -> (status: Int32, report: RunReport) {
    let result = try Subprocess.run(
      Self.binary, ["check", "--format", "json"] + arguments, directory: path, timeout: 900)
    try #require(!result.output.isEmpty, "\(result.errorText)")
    return (result.status, try JSONDecoder().decode(RunReport.self, from: result.output))
  }

  func replace(_ old: String, with new: String, in name: String) throws {
    let text = try read(name)
    try #require(text.contains(old))
    try write(text.replacing(old, with: new), to: name)
  }

  func git(_ arguments: String...) throws {
    let identity = [
      "-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgSign=false",
    ]
    let result = try Subprocess.run("git", identity + arguments, directory: path, timeout: 60)
    try #require(result.status == 0, "\(result.errorText)")
  }

  func commit(_ subject: String) throws {
    try git("init")
    try git("add", "-A")
    try git("commit", "--allow-empty", "-m", subject)
  }

  func release(_ tag: String) throws {
    try commit(tag)
    try git("tag", tag)
  }

  /// The name and contents of every file under a folder.
  func files(under name: String) throws -> [Data] {
    let root = Paths.join(path, name)
    return try FileManager.default.subpathsOfDirectory(atPath: root).flatMap {
      [Data($0.utf8), FileManager.default.contents(atPath: Paths.join(root, $0)) ?? Data()]
    }
  }
}

func stepsScenario(_ steps: String, top: String = "") -> String {
  """
  secrets: { token: { from: { defaults: token }, to: { service: s, account: a } } }
  builds: [{ id: "1" }, { id: "2", steps: [\(steps)] }]
  \(top)
  """
}

let safeScenario = stepsScenario("{ move: token }")
let lossyScenario = stepsScenario(
  "{ read: token.from, as: v }, { delete: token.from }, { add: token.to, value: $v }")

extension Trait where Self == ConditionTrait {
  /// For a test of source lines or causes, which the native route cannot give.
  static var needsLinux: Self {
    #if os(Linux)
      .enabled(if: true)
    #else
      .disabled("only the Linux launcher does this")
    #endif
  }
}
