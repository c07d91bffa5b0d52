import Basics
import Foundation
import OSSupport
import Scenarios

/// The source files of one commit, copied out of git's object store. Neither the work tree nor the
/// index is read or written.
struct GitExport {
  private static let extensions: [String] = [".swift", ".h"] + SourceTree.foreignExtensions

  let commit: String
  private let repository: Repository
  private let copy: TemporaryFolder

  /// Copies what lies at or below `paths`, from the repository that holds the first of them.
  init(_ ref: Located<String>, paths: [String], everything: Bool, environment: [String: String])
    throws
  {
    repository = try Repository(around: paths.first ?? ".", for: ref, environment: environment)
    let verify = ["rev-parse", "--verify", "--quiet", "--end-of-options", ref.value + "^{commit}"]
    guard let line = try? repository.line(verify) else {
      throw InputError(
        "git knows no tag, branch or commit '\(ref.value)'", at: ref.position,
        help: "a shallow clone, as in CI, lacks older ones: run 'git fetch --tags --unshallow'")
    }
    commit = line
    copy = try TemporaryFolder()
    let inside = paths.compactMap(repository.relativePath)
    let listing = try repository.run(
      ["ls-tree", "-r", "-z", commit, "--"] + (everything ? [] : inside))
    try write(listing.split(separator: 0).compactMap(Entry.init))
  }

  /// Where the commit's version of a path is, or nil for one outside the repository.
  func location(of path: String) -> String? {
    repository.relativePath(path).map { Paths.join(copy.path, $0) }
  }

  private struct Entry {
    var isLink: Bool
    var object: String
    var path: String

    /// From `MODE TYPE OBJECT<tab>PATH`.
    init?(_ record: Data) {
      guard let tab = record.firstIndex(of: 9) else { return nil }
      let fields = String(decoding: record[..<tab], as: UTF8.self).split(separator: " ")
      path = String(decoding: record[(tab + 1)...], as: UTF8.self)
      guard fields.count == 3, fields[1] == "blob", !Paths.components(of: path).contains("..")
      else { return nil }
      isLink = fields[0] == "120000"
      object = String(fields[2])
      guard isLink || GitExport.extensions.contains(where: path.hasSuffix) else { return nil }
    }
  }

  private func write(_ entries: [Entry]) throws {
    // Links come last, so that no file is written through one.
    let entries = entries.filter { !$0.isLink } + entries.filter(\.isLink)
    let request = Data(entries.map { $0.object + "\n" }.joined().utf8)
    var rest = try repository.run(["cat-file", "--batch"], input: request)[...]
    for entry in entries {
      let header = rest.prefix { $0 != 0x0A }
      let size = String(decoding: header, as: UTF8.self).split(separator: " ").last
      guard let size = size.flatMap({ Int($0) }) else {
        throw NoVerdict("git does not have the contents of \(entry.path) at \(commit)")
      }
      let contents = rest.dropFirst(header.count + 1).prefix(size)
      rest = rest.dropFirst(header.count + size + 2)
      let path = Paths.join(copy.path, entry.path)
      try FileManager.default.createDirectory(
        atPath: Paths.parent(of: path), withIntermediateDirectories: true)
      if entry.isLink {
        symlink(String(decoding: contents, as: UTF8.self), path)
      } else {
        try AtomicFile.write(contents, to: path)
      }
    }
  }
}

private struct Repository {
  private var root: String
  private let environment: [String: String]

  init(around path: String, for ref: Located<String>, environment: [String: String]) throws {
    guard Subprocess.find("git", environment: environment) != nil else {
      throw NoVerdict("git is not installed, and this build's sources come from it")
    }
    // A hook exports these for its own repository, which need not be this one.
    self.environment = environment.filter { !["GIT_DIR", "GIT_WORK_TREE"].contains($0.key) }
    root = Self.split(path).folder
    do {
      root = try line(["rev-parse", "--show-toplevel"])
    } catch let error as NoVerdict {
      throw InputError(
        "cannot take '\(ref.value)' from a git repository: \(error.message)", at: ref.position)
    }
  }

  func run(_ arguments: [String], input: Data? = nil) throws -> Data {
    let result = try Subprocess.run(
      "git", ["--literal-pathspecs"] + arguments, directory: root, environment: environment,
      input: input, timeout: 300)
    guard result.status == 0 else {
      throw NoVerdict(result.errorText.trimmingCharacters(in: .whitespacesAndNewlines))
    }
    return result.output
  }

  func line(_ arguments: [String]) throws -> String {
    String(decoding: try run(arguments).dropLast(), as: UTF8.self)
  }

  func relativePath(_ path: String) -> String? {
    let (folder, rest) = Self.split(path)
    let parts = Paths.components(of: folder) + rest
    let rootParts = Paths.components(of: root)
    guard parts.starts(with: rootParts) else { return nil }
    return Paths.join(".", parts.dropFirst(rootParts.count).joined(separator: "/"))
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
