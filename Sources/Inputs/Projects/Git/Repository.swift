import Basics
import Foundation
import OSSupport

/// The git repository around a path, which is only ever read.
package struct Repository: Sendable {
  /// There is none that can be read.
  package struct Absent: Error {
    package var reason: String
    package var help: String

    package init(reason: String, help: String) {
      self.reason = reason
      self.help = help
    }
  }

  /// A hook exports these for its own repository, which need not be this one.
  private static let hookVariables: [String] = [
    "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX",
  ]

  /// Absolute, with links resolved.
  private(set) var root: String
  private var environment: [String: String]

  package init(around path: String, environment: [String: String]) throws(Absent) {
    try self.init(bare: Self.split(path).folder, environment: environment)
    do {
      root = try line(["rev-parse", "--show-toplevel"])
    } catch {
      throw Self.refusal((error as? NoVerdict)?.message ?? "\(error)")
    }
  }

  /// One with no work tree, or one that is still to be made.
  init(bare folder: String, environment: [String: String]) throws(Absent) {
    guard Subprocess.find("git", environment: environment) != nil else {
      throw Absent(reason: "git is not installed", help: "install git")
    }
    root = folder
    self.environment = environment.filter { !Self.hookVariables.contains($0.key) }
    // Its refusals are told apart by their words.
    self.environment["LC_ALL"] = "C"
  }

  /// Its top folder, as a path from the working directory.
  package var folder: String {
    Paths.join(".", Paths.relative(root, to: Paths.resolved(".") ?? Paths.absolute(".")))
  }

  /// The commit that a tag, a branch or a hash names.
  package func commit(_ ref: String) -> String? {
    try? line(["rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{commit}"])
  }

  /// The short hash and the subject of the commit since `base` that last changed a line, if one did.
  package func lastChange(toLine line: Int, of path: String, since base: String) -> String? {
    guard let file = relativePath(path),
      let fields = try? lines([
        "blame", "--porcelain", "-L", "\(line),\(line)", "^" + base, "--", file,
      ]),
      let hash = fields.first?.prefix(7), hash != "0000000", !fields.contains("boundary"),
      let subject = fields.first(where: { $0.hasPrefix("summary ") })?.dropFirst("summary ".count)
    else { return nil }
    return "\(hash) \(subject)"
  }

  /// Makes a partial clone get, in one request, the files that it lacks of a commit.
  ///
  /// If it cannot, each is reported when it is read.
  package func fetchFiles(of commit: String) {
    _ = try? run(["diff", "--shortstat", "--no-renames", "--no-ext-diff", commit, "HEAD", "--"])
  }

  /// The repository of a submodule, or a bare one, which git is not to look for above `folder`.
  func nested(at folder: String) -> Repository {
    var nested = self
    nested.root = folder
    let inner = Paths.join(folder, ".git")
    nested.environment["GIT_DIR"] = Paths.exists(inner) ? inner : folder
    // The work tree that a removed submodule names is gone, and git would refuse to start.
    nested.environment["GIT_WORK_TREE"] = folder
    return nested
  }

  func run(_ arguments: [String], input: Data? = nil) throws -> Data {
    let result = try Subprocess.run(
      "git", ["--literal-pathspecs", "--no-optional-locks"] + arguments, directory: root,
      environment: environment, input: input, timeout: 300)
    guard !result.timedOut else { throw NoVerdict("git did not end in five minutes") }
    guard result.status == 0 else {
      throw NoVerdict(result.errorText.trimmingCharacters(in: .whitespacesAndNewlines))
    }
    return result.output
  }

  func line(_ arguments: [String]) throws -> String {
    String(decoding: try run(arguments).dropLast(), as: UTF8.self)
  }

  func lines(_ arguments: [String]) throws -> [String] {
    try run(arguments).split(separator: 0x0A).map { String(decoding: $0, as: UTF8.self) }
  }

  /// The output of a command that is given `-z`.
  func records(_ arguments: [String]) throws -> [String] {
    try run(arguments).split(separator: 0).map { String(decoding: $0, as: UTF8.self) }
  }

  func relativePath(_ path: String) -> String? {
    let (folder, rest) = Self.split(path)
    let parts = Paths.components(of: folder) + rest
    let rootParts = Paths.components(of: root)
    guard parts.starts(with: rootParts) else { return nil }
    return Paths.join(".", parts.dropFirst(rootParts.count).joined(separator: "/"))
  }

  private static func refusal(_ message: String) -> Absent {
    if message.contains("safe.directory") {
      let folder = message.firstMatch(of: /repository at '(.*)'/).map { String($0.1) } ?? "FOLDER"
      return Absent(
        reason: "git refuses this repository, which has another owner and is not a safe.directory",
        help: "run: git config --global --add safe.directory " + folder.shellWord)
    }
    if message.contains("not a git repository") {
      return Absent(
        reason: "this is not a git repository",
        help: "run keydrill in a clone, or give --baseline a folder that holds the last release")
    }
    return Absent(
      reason: String(message.prefix { $0 != "\n" }), help: "make 'git status' work in this folder")
  }

  /// The deepest folder of a path that exists today, with links followed, and what comes after it.
  private static func split(_ path: String) -> (folder: String, rest: [String]) {
    var folder = Paths.absolute(path)
    var rest: [String] = []
    while !Paths.isFolder(folder), let name = Paths.components(of: folder).last {
      rest.insert(name, at: 0)
      folder = Paths.parent(of: folder)
    }
    return (Paths.resolved(folder) ?? folder, rest)
  }
}
