import Foundation
import OSSupport

/// Every file of a commit, with those of its submodules at the commits that it records.
struct CommitListing: Sendable {
  /// The files that one repository holds.
  struct Part: Sendable {
    let repository: Repository
    var files: [File] = []
  }

  struct File: Sendable {
    let path: String
    let object: String
    let isLink: Bool
  }

  private static let deepestSubmodule: Int = 8

  private(set) var parts: [Part] = []
  /// For each file whose contents git lacks, the command that gets them.
  private(set) var lacking: [String: String] = [:]
  private let top: Repository
  /// Where git keeps submodules, also those that have since been moved or removed.
  private let stores: String

  init(_ commit: String, in repository: Repository) throws {
    top = repository
    let common = try repository.line(["rev-parse", "--git-common-dir"])
    stores = Paths.join(Paths.join(repository.root, common), "modules")
    try add(commit, of: repository, at: "", depth: 0)
  }

  private mutating func add(
    _ commit: String, of repository: Repository, at prefix: String, depth: Int
  ) throws {
    // Asked this way, a partial clone does not go to its server.
    let objects = ["rev-list", "--objects", "--no-object-names", "--no-walk", "--missing=print"]
    let absent = Set(try repository.lines(objects + [commit]).filter { $0.hasPrefix("?") })
    let command = "git -C \(Paths.join(top.folder, prefix).shellWord) diff --stat \(commit)"
    var part = Part(repository: repository)
    for record in try repository.records(["ls-tree", "-r", "-z", "--full-tree", commit]) {
      // `MODE TYPE OBJECT<tab>PATH`
      let halves = record.utf8.split(separator: 9, maxSplits: 1).map { String(Substring($0)) }
      let fields = (halves.first ?? "").split(separator: " ").map(String.init)
      guard halves.count == 2, fields.count == 3,
        Set(Paths.components(of: halves[1].lowercased())).isDisjoint(with: ["..", ".git"])
      else { continue }
      let path = prefix + halves[1]
      if fields[1] == "commit" {
        if depth < Self.deepestSubmodule { try addSubmodule(fields[2], at: path, depth: depth + 1) }
      } else if absent.contains("?" + fields[2]) {
        lacking[path] = command
      } else {
        part.files.append(File(path: path, object: fields[2], isLink: fields[0] == "120000"))
      }
    }
    parts.append(part)
  }

  private mutating func addSubmodule(_ commit: String, at path: String, depth: Int) throws {
    let folder = Paths.join(top.root, path)
    let checkout = Paths.exists(folder + "/.git") ? [top.nested(at: folder)] : []
    let holders = checkout + Self.repositories(below: stores, depth: 0).map(top.nested)
    if let holder = holders.first(where: { $0.commit(commit) != nil }) {
      return try add(commit, of: holder, at: path + "/", depth: depth)
    }
    // Its files of today tell which ones it would be wrong to take as absent.
    let command = "git -C \(Paths.join(top.folder, path).shellWord) fetch origin \(commit)"
    for file in try checkout.flatMap({ try $0.records(["ls-files", "-z"]) }) {
      lacking[path + "/" + file] = command
    }
  }

  private static func repositories(below folder: String, depth: Int) -> [String] {
    guard depth < deepestSubmodule else { return [] }
    return Paths.names(in: folder).map { Paths.join(folder, $0) }.flatMap { path in
      guard Paths.exists(path + "/HEAD") else { return repositories(below: path, depth: depth + 1) }
      return [path] + repositories(below: path + "/modules", depth: depth + 1)
    }
  }
}
