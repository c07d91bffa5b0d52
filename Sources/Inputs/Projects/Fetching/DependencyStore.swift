import Basics
import Foundation
import OSSupport

/// The source of dependencies in keydrill's cache: one folder for each address and revision.
package struct DependencyStore: Sendable {
  /// The revision of one that the project neither pins nor limits.
  static let anyRevision: String = "HEAD"

  private let folder: String

  package init(cacheFolder: String) {
    folder = Paths.join(cacheFolder, "dependencies")
  }

  /// Lets another cache find what this one has fetched. Gives the folder that both then use.
  package func share(withCache other: String) -> String? {
    guard Paths.isFolder(folder) else { return nil }
    try? FileManager.default.createDirectory(atPath: other, withIntermediateDirectories: true)
    symlink(folder, DependencyStore(cacheFolder: other).folder)
    return folder
  }

  func find(_ dependency: Dependency) -> String? {
    let stored = Paths.names(in: revisions(of: dependency))
    let revision =
      dependency.revision ?? dependency.range.map { $0.highest(of: stored) } ?? Self.anyRevision
    return revision.map { place(of: dependency, at: $0) }.flatMap { Paths.isFolder($0) ? $0 : nil }
  }

  /// Copies a commit's code, with `extras` by file name. The folder appears whole, by a rename.
  @discardableResult
  func add(
    _ commit: String, of repository: Repository, as dependency: Dependency, revision: String,
    extras: [String: String] = [:]
  ) throws -> String {
    let listing = try CommitListing(commit, in: repository)
    guard !listing.lacking.keys.contains(where: CommitCopier.isCodeOrSettings) else {
      throw NoVerdict("git lacks some of its files")
    }
    let place = place(of: dependency, at: revision)
    try FileManager.default.createDirectory(
      atPath: Paths.parent(of: place), withIntermediateDirectories: true,
      attributes: [.posixPermissions: 0o700])
    let draft = try TemporaryFolder(in: folder)
    defer { draft.remove() }
    let copier = CommitCopier(folder: draft.path)
    // A manifest may read the files beside it.
    try copier.copy(listing) { CommitCopier.isCodeOrSettings($0) || !$0.contains("/") }
    for link in listing.parts.flatMap(\.files) where link.isLink {
      let path = Paths.join(draft.path, link.path)
      let leadsOut = Paths.resolved(path).map(copier.holds) != true
      if leadsOut, copier.holds(Paths.parent(of: path)) { unlink(path) }
    }
    for (name, text) in extras { try copier.write(Data(text.utf8), to: Self.fileName(name)) }
    guard rename(draft.path, place) == 0 || Paths.isFolder(place) else {
      throw SystemError("write to \(folder)")
    }
    return place
  }

  private func revisions(of dependency: Dependency) -> String {
    var source = dependency.url.map(RemoteAddress.identity) ?? dependency.name
    if case .pod(let specs) = dependency.origin { source += " in " + (specs ?? "trunk") }
    return Paths.join(folder, String(SHA256Digest.hex(Data(source.utf8)).prefix(16)))
  }

  /// It ends in the name, which SwiftPM takes for a package's identity.
  private func place(of dependency: Dependency, at revision: String) -> String {
    [revisions(of: dependency), Self.fileName(revision), Self.fileName(dependency.name)]
      .joined(separator: "/")
  }

  /// A lock file's text must not lead out of the folder.
  private static func fileName(_ text: String) -> String {
    let isPlain = text.wholeMatch(of: /\w[\w.+-]{0,120}/) != nil
    return isPlain ? text : SHA256Digest.hex(Data(text.utf8))
  }
}
