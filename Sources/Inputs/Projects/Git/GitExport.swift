import Basics
import Foundation
import OSSupport
import Synchronization

/// The code and settings of one commit, copied out of git's object store, which is only read.
///
/// Any other file is copied when it is asked for.
final class GitExport: Sendable {
  /// Stands for a file whose contents git lacks, so that its folder lists it.
  private static let placeholder: Data = Data("#error(\"git lacks this file\")\n".utf8)

  /// By repository and commit. They last as long as the process.
  private static let made: Mutex<[[String]: GitExport]> = {
    atexit {
      for export in GitExport.made.withLockIfAvailable({ Array($0.values) }) ?? [] {
        export.copy.remove()
      }
    }
    return Mutex([:])
  }()

  let commit: String
  private let repository: Repository
  private let copy: TemporaryFolder
  private let copier: CommitCopier
  private let listing: CommitListing
  private let uncopied: Mutex<[String: CommitListing.Part]>
  /// The files that git tracks today and their folders, in lower case since a Mac ignores case.
  private let tracked: Set<String>

  static func of(_ commit: String, in repository: Repository) throws -> GitExport {
    try made.withLock { made in
      let export = try made[[repository.root, commit]] ?? GitExport(commit, in: repository)
      made[[repository.root, commit]] = export
      return export
    }
  }

  private init(_ commit: String, in repository: Repository) throws {
    self.commit = commit
    self.repository = repository
    copy = try TemporaryFolder()
    listing = try CommitListing(commit, in: repository)
    tracked = try Self.trackedPaths(in: repository)
    copier = CommitCopier(folder: copy.path)
    var others: [String: CommitListing.Part] = [:]
    for part in listing.parts {
      for file in part.files where !file.isLink && !CommitCopier.isCodeOrSettings(file.path) {
        others[file.path] = CommitListing.Part(repository: part.repository, files: [file])
      }
    }
    uncopied = Mutex(others)
    for path in listing.lacking.keys where CommitCopier.isCodeOrSettings(path) {
      try copier.write(Self.placeholder, to: path)
    }
    try copier.copy(listing, where: CommitCopier.isCodeOrSettings)
    linkGeneratedSources()
  }

  /// Where the commit's version of a path is or would be. Nil for one outside the repository.
  func location(of path: String) -> String? {
    repository.relativePath(path).map(location(ofRelative:))
  }

  /// Where a path is read from, or nil if that is the work tree.
  func source(of path: String) -> String? {
    guard let relative = repository.relativePath(path) else { return nil }
    let location = location(ofRelative: relative)
    return Paths.exists(location) || tracked.contains(relative.lowercased()) ? location : nil
  }

  /// The command that gets the contents of the file at a location, if git lacks them.
  func commandThatGets(_ location: String) -> String? {
    guard !listing.lacking.isEmpty, let real = Paths.resolved(location) else { return nil }
    return listing.lacking[Paths.relative(real, to: copy.path)]
  }

  private func location(ofRelative path: String) -> String {
    uncopied.withLock { uncopied in
      if let part = uncopied.removeValue(forKey: path) {
        try? copier.copy(part.files, from: part.repository)
      }
    }
    return Paths.join(copy.path, path)
  }

  private static func trackedPaths(in repository: Repository) throws -> Set<String> {
    var paths: Set<String> = []
    for file in try repository.records(["ls-files", "-z", "--recurse-submodules"]) {
      var path = file.lowercased()
      while paths.insert(path).inserted { path = Paths.parent(of: path) }
    }
    return paths
  }

  /// Code that git ignores is made by a build step, and belongs to its folder in any commit.
  private func linkGeneratedSources() {
    let ignored = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]
    for path in (try? repository.records(ignored)) ?? []
    where path.hasSuffix(".swift") || path.lowercased().hasSuffix("generated/") {
      let link = Paths.join(copy.path, path)
      if copier.holds(Paths.parent(of: link)) { symlink(Paths.join(repository.root, path), link) }
    }
  }
}
