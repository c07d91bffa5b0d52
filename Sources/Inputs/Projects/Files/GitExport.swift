import Basics
import Foundation
import OSSupport
import Scenarios

/// Some files of one commit, copied out of git's object store. Neither the work tree nor the
/// index is read or written.
struct GitExport: Sendable {
  let commit: String
  private let repository: Repository
  private let copy: TemporaryFolder

  /// Copies the files with one of `suffixes`, from the repository that holds the first of `paths`.
  ///
  /// Unless `everything` is wanted, only what lies at or below `paths` is copied.
  init(
    _ ref: Located<String>, paths: [String], everything: Bool, suffixes: [String],
    environment: [String: String]
  ) throws {
    do {
      repository = try Repository(around: paths.first ?? ".", environment: environment)
    } catch let error as Repository.Absent {
      throw InputError(
        "cannot take '\(ref.value)' from a git repository: \(error.reason)", at: ref.position)
    }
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
    let entries = listing.split(separator: 0).compactMap(Entry.init)
    try write(entries.filter { $0.isLink || suffixes.contains(where: $0.path.hasSuffix) })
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
