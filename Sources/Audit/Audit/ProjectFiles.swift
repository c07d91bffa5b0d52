import Basics
import Foundation
import OSSupport

/// The files below some paths that are a team's own shipping code and data.
package struct ProjectFiles: Sendable {
  /// `isNamed` is true for a file that was asked for by its own path.
  package private(set) var files: [(path: String, isNamed: Bool)] = []
  /// Folders of tests, dependencies and build products, which are read only when named.
  package private(set) var skippedFolders: [String] = []
  package private(set) var errors: [InputError] = []
  private var visited: Set<String> = []
  private let exclusions: [String]

  private static let foreignFolders: Set<String> = [
    "Pods", "Carthage", "DerivedData", "node_modules", "SourcePackages",
  ]
  private static let foreignEndings: [String] = [
    "Tests", ".xcframework", ".framework", ".xcarchive", ".xcresult", ".dSYM",
  ]

  /// An exclusion is a pattern for a name, or the path of a file or folder.
  package init(at paths: [String], excluding exclusions: [String] = []) {
    self.exclusions = exclusions
    for path in paths {
      if Paths.exists(path) {
        visit(path, isNamed: true)
      } else {
        errors.append(InputError("no such file or folder", at: SourcePosition(file: path)))
      }
    }
  }

  /// Source that is not valid Unicode, as old Latin-1 files are, still has readable code.
  package static func sourceText(at path: String) throws(InputError) -> String {
    let bytes = try TextFile.bytes(of: path, limit: 64 << 20)
    return (try? TextFile.decode(bytes, file: path)) ?? String(decoding: bytes, as: UTF8.self)
  }

  private mutating func visit(_ path: String, isNamed: Bool) {
    guard let real = Paths.resolved(path) ?? (isNamed ? path : nil), visited.insert(real).inserted
    else { return }
    var info = stat()
    guard stat(path, &info) == 0, info.st_mode & S_IFMT == S_IFDIR else {
      // Reading a stray pipe would never end.
      if isNamed || info.st_mode & S_IFMT == S_IFREG { files.append((path, isNamed)) }
      return
    }
    guard access(path, R_OK | X_OK) == 0 else {
      return errors.append(InputError("cannot read this folder", at: SourcePosition(file: path)))
    }
    for name in Paths.names(in: path) where !name.hasPrefix(".") {
      let child = path == "." ? name : path + (path.hasSuffix("/") ? "" : "/") + name
      if isExcluded(child, name: name) { continue }
      let isForeign =
        Self.foreignFolders.contains(name) || Self.foreignEndings.contains(where: name.hasSuffix)
      if isForeign, Paths.isFolder(child) {
        skippedFolders.append(child)
      } else {
        visit(child, isNamed: false)
      }
    }
  }

  private func isExcluded(_ path: String, name: String) -> Bool {
    exclusions.contains {
      Glob.matches(name: name, pattern: $0)
        || fnmatch(Paths.absolute($0), Paths.absolute(path), 0) == 0
    }
  }
}
