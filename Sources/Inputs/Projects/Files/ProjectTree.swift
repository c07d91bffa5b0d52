import Basics
import OSSupport
import Scenarios

/// A project's files, as the work tree has them or as one commit does.
///
/// Paths are always those that the user knows. What a commit lacks and git does not track today
/// comes from the work tree, since generated files and checkouts are in no commit.
package struct ProjectTree: Sendable {
  package static let foreignExtensions: [String] = [".m", ".mm", ".c", ".cc", ".cpp"]

  private var export: GitExport?
  /// For a patch that is being tried: the copy to read for each file, by the file's real path.
  package var copies: [String: String] = [:]

  package var commit: String? { export?.commit }

  /// The work tree.
  package init() {}

  /// The commit `ref` of the repository that holds `path`, or the work tree if there is no `ref`.
  package init(at ref: Located<String>?, around path: String, environment: [String: String]) throws
  {
    guard let ref else { return }
    guard Subprocess.find("git", environment: environment) != nil else {
      throw NoVerdict("git is not installed, and this build's sources come from it")
    }
    let repository: Repository
    do {
      repository = try Repository(around: path, environment: environment)
    } catch {
      throw InputError(
        "cannot take '\(ref.value)' from a git repository: \(error.reason)", at: ref.position)
    }
    guard let commit = repository.commit(ref.value) else {
      throw InputError(
        "git knows no tag, branch or commit '\(ref.value)'", at: ref.position,
        help: "a shallow clone, as in CI, lacks older ones: run 'git fetch --tags --unshallow'")
    }
    export = try GitExport.of(commit, in: repository)
  }

  /// Where the commit's version of a path would be, if there is a commit and it can hold the path.
  package func committedLocation(of path: String) -> String? { export?.location(of: path) }

  /// Where a path is read from.
  package func location(of path: String) -> String { export?.source(of: path) ?? path }

  /// The patched copy of the file at a location, or else that location.
  package func patched(_ location: String) -> String {
    copies.isEmpty ? location : Paths.resolved(location).flatMap { copies[$0] } ?? location
  }

  /// Whether the tree itself has a path, with no help from the work tree.
  func holds(_ path: String) -> Bool { Paths.exists(committedLocation(of: path) ?? path) }

  /// Throws for a file of a commit whose contents git lacks, as in a partial clone.
  package func requireContents(of path: String, at location: String) throws(InputError) {
    guard let export, let command = export.commandThatGets(location) else { return }
    throw InputError(
      "git does not have this file as it was at \(export.commit.prefix(10))",
      at: SourcePosition(file: path), help: "get it with: " + command)
  }

  package func exists(_ path: String) -> Bool { Paths.exists(location(of: path)) }

  func isFolder(_ path: String) -> Bool { Paths.isFolder(location(of: path)) }

  func names(in folder: String) -> [String] { Paths.names(in: location(of: folder)) }

  /// The path as it is spelt on disk, or nil if nothing is there. A Mac ignores case, so projects
  /// often have it wrong.
  func find(_ path: String) -> String? {
    if exists(path) { return path }
    guard let name = Paths.components(of: path).last, name != "..", name != ".",
      let folder = find(Paths.parent(of: path))
    else { return nil }
    let match = names(in: folder).first { $0.lowercased() == name.lowercased() }
    return match.map { Paths.join(folder, $0) }
  }

  /// Reads a file's location, and puts the path that the user knows in any error.
  func reading<Value>(_ path: String, _ read: (String) throws(InputError) -> Value)
    throws(InputError) -> Value
  {
    try requireContents(of: path, at: location(of: path))
    do {
      return try read(patched(location(of: path)))
    } catch {
      var error = error
      error.position?.file = path
      if let commit, location(of: path) != path { error.message += " (at \(commit.prefix(10)))" }
      throw error
    }
  }

  package func text(of path: String) throws(InputError) -> String {
    try reading(path) { location throws(InputError) in try TextFile.read(location, limit: 64 << 20)
    }
  }

  /// Whether a file is code that a target would compile.
  package static func isSource(_ path: String) -> Bool {
    let name = Paths.components(of: path).last ?? ""
    return !isManifest(name) && !path.contains(".docc/")
      && ([".swift"] + foreignExtensions).contains(where: name.hasSuffix)
  }

  static func isManifest(_ name: String) -> Bool {
    name == "Package.swift" || name.hasPrefix("Package@swift-")
  }
}
