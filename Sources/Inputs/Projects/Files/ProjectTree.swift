import Basics
import OSSupport
import Scenarios

/// A project's files, as the work tree has them or as one commit does.
///
/// Paths are always those that the user knows. What a commit lacks comes from the work tree, since
/// generated files, checkouts and stand-ins are never in it.
package struct ProjectTree: Sendable {
  /// What a commit's copy is made for.
  package enum Purpose: Sendable {
    case settings
    case compiling
  }

  package static let foreignExtensions: [String] = [".m", ".mm", ".c", ".cc", ".cpp"]
  private static let settingsSuffixes: [String] = [
    ".pbxproj", ".xcworkspacedata", ".xcconfig", ".entitlements", ".plist", "Package.swift",
    "Package.resolved", "Podfile.lock", "Cartfile.resolved",
  ]

  private var export: GitExport?

  package var commit: String? { export?.commit }

  /// The work tree.
  package init() {}

  /// The commit `ref`, of the repository that holds the first of `paths`.
  package init(
    at ref: Located<String>, paths: [String], everything: Bool, for purpose: Purpose,
    environment: [String: String]
  ) throws {
    let code = purpose == .compiling ? [".swift", ".h"] + Self.foreignExtensions : []
    export = try GitExport(
      ref, paths: paths, everything: everything, suffixes: Self.settingsSuffixes + code,
      environment: environment)
  }

  /// Where the commit's version of a path would be, if there is a commit and it can hold the path.
  package func committedLocation(of path: String) -> String? { export?.location(of: path) }

  /// Where a path is read from.
  package func location(of path: String) -> String {
    committedLocation(of: path).flatMap { Paths.exists($0) ? $0 : nil } ?? path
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
    do {
      return try read(location(of: path))
    } catch {
      var error = error
      error.position?.file = path
      if let commit, location(of: path) != path { error.message += " (at \(commit.prefix(10)))" }
      throw error
    }
  }

  func text(of path: String) throws(InputError) -> String {
    try reading(path) { location throws(InputError) in try TextFile.read(location, limit: 64 << 20)
    }
  }

  /// Whether a file is code that a target would compile.
  package static func isSource(_ path: String) -> Bool {
    let name = Paths.components(of: path).last ?? ""
    let isManifest = name == "Package.swift" || name.hasPrefix("Package@swift-")
    return !isManifest && !path.contains(".docc/")
      && ([".swift"] + foreignExtensions).contains(where: name.hasSuffix)
  }
}
