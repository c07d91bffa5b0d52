import Basics
import Foundation
import OSSupport
import Projects
import Scenarios

struct SourceFile {
  /// The path as the user knows it.
  var path: String
  /// Where it is read from, which differs for a file of an older commit.
  var location: String
  /// Keeps a commit's copy on disk for as long as the file may be read.
  var version: ProjectTree?

  var hasManifest: Bool { Paths.exists(appending("Package.swift").location) }

  func text() throws -> String {
    try version?.requireContents(of: path, at: location)
    do {
      return try TextFile.read(version?.patched(location) ?? location, limit: 16 << 20)
    } catch var error {
      error.position?.file = path
      throw error
    }
  }

  func appending(_ relative: String) -> SourceFile {
    SourceFile(
      path: Paths.join(path, relative), location: Paths.join(location, relative), version: version)
  }

  /// The files at or below this path that a pattern names.
  func expand(_ pattern: String) -> [SourceFile] {
    let depth = Paths.components(of: Paths.absolute(location)).count
    return Glob.expand(pattern, relativeTo: Paths.absolute(location)).map {
      appending(Paths.components(of: $0).dropFirst(depth).joined(separator: "/"))
    }
  }
}

extension SourceFile {
  init(_ path: String, in tree: ProjectTree) {
    self.init(path: path, location: tree.location(of: path), version: tree)
  }
}

/// Finds a build's files in the work tree, or in the commit that `git` names.
struct SourceTree {
  private let spec: SwiftSpec
  let version: ProjectTree
  /// What git runs with.
  let environment: [String: String]

  var commit: String? { version.commit }

  init(_ spec: SwiftSpec, environment: [String: String]) throws {
    self.spec = spec
    self.environment = environment
    let whole = [spec.project].compactMap(\.self) + spec.packages
    let patterns = (spec.project == nil ? [] : whole) + spec.sources + spec.modules.flatMap(\.paths)
    let first = (patterns + whole).first.map { Self.split($0.value, in: spec.folder).base }
    var tree = try ProjectTree(at: spec.git, around: first ?? ".", environment: environment)
    tree.copies = spec.copies
    version = tree
  }

  /// The source files that the patterns name, less those excluded.
  ///
  /// What the commit lacks is taken from the work tree, since stand-ins are written after the
  /// release. `needsCommit` makes it an error for all of it to come from there.
  func files(_ patterns: [Located<String>], needsCommit: Bool = false) throws -> [SourceFile] {
    var found: [SourceFile] = []
    var errors: [InputError] = []
    for pattern in patterns {
      let (base, rest) = Self.split(pattern.value, in: spec.folder)
      let matches = versions(of: base).lazy.map {
        $0.expand(rest).filter { ProjectTree.isSource($0.path) }
      }
      if let files = matches.first(where: { !$0.isEmpty }) {
        found += files
      } else {
        errors.append(missing(pattern))
      }
    }
    guard errors.isEmpty else { throw InputErrors(errors) }
    if needsCommit, let ref = spec.git, !found.isEmpty,
      found.allSatisfy({ $0.path == $0.location })
    {
      throw InputError("none of this build's sources exists at '\(ref.value)'", at: ref.position)
    }
    var seen: Set<String> = []
    return found.filter {
      !isExcluded($0) && seen.insert(Paths.resolved($0.location) ?? "").inserted
    }
  }

  /// The folder of a local package.
  func package(_ path: Located<String>) throws -> SourceFile {
    let folder = Paths.join(spec.folder, path.value)
    let base = folder.hasSuffix("/Package.swift") ? Paths.parent(of: folder) : folder
    guard
      let found = versions(of: base).first(where: \.hasManifest)
    else { throw InputError("there is no Package.swift in '\(path.value)'", at: path.position) }
    return found
  }

  /// The commit's version of a path first, then the work tree's.
  func versions(of path: String) -> [SourceFile] {
    [version.committedLocation(of: path), path].compactMap {
      $0.map { SourceFile(path: path, location: $0, version: version) }
    }
  }

  /// A pattern with no slash excludes a file or folder of that name at any depth.
  func isExcluded(_ file: SourceFile) -> Bool {
    let parts = Paths.components(of: Paths.absolute(file.path))
    let folder = Paths.components(of: Paths.absolute(spec.folder))
    let shared = zip(parts, folder).prefix { $0 == $1 }.count
    return spec.exclude.contains { pattern in
      guard Paths.components(of: pattern).count == 1 else {
        let absolute = Paths.absolute(Paths.join(spec.folder, pattern))
        return Self.matches(parts[...], Paths.components(of: absolute)[...])
          || (pattern.hasPrefix("**/")
            && Self.matches(parts[shared...], Paths.components(of: pattern)[...]))
      }
      return Self.matches(parts[shared...], ["**"] + Paths.components(of: pattern))
    }
  }

  /// Whether the pattern matches the path or a folder above it.
  private static func matches(_ path: ArraySlice<String>, _ pattern: ArraySlice<String>) -> Bool {
    guard let part = pattern.first else { return true }
    guard let name = path.first else { return false }
    if part == "**" {
      return matches(path, pattern.dropFirst()) || matches(path.dropFirst(), pattern)
    }
    return Glob.matches(name: name, pattern: part) && matches(path.dropFirst(), pattern.dropFirst())
  }

  private func missing(_ pattern: Located<String>) -> InputError {
    let path = Paths.join(spec.folder, pattern.value)
    let name = Paths.components(of: path).last ?? ""
    let nearest = Spelling.nearest(to: name, in: Paths.names(in: Paths.parent(of: path)))
    let whereElse = spec.git.map { ", at '\($0.value)' or in the work tree" } ?? ""
    return InputError(
      "no Swift file matches '\(pattern.value)'\(whereElse)", at: pattern.position,
      help: nearest.flatMap { $0 == name ? nil : "did you mean '\($0)'?" }
        ?? "paths are relative to the scenario file")
  }

  /// The part of a pattern before its first wildcard, and the rest.
  private static func split(_ pattern: String, in folder: String) -> (base: String, rest: String) {
    let parts = Paths.components(of: pattern)
    var base = pattern.hasPrefix("/") ? "/" : folder
    for (index, part) in parts.enumerated() {
      let next = Paths.join(base, part)
      if part.contains(where: "*?[{".contains), !Paths.exists(next) {
        return (base, parts[index...].joined(separator: "/"))
      }
      base = next
    }
    return (base, ".")
  }
}
