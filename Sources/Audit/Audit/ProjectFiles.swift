import Basics
import Foundation
import Masking
import OSSupport

/// The files below some paths that are a team's own shipping code and data.
package struct ProjectFiles: Sendable {
  /// `isNamed` is true for a file that was asked for by its own path.
  package private(set) var files: [(path: String, isNamed: Bool)] = []
  /// Tests, dependencies and build products, which are read only when named.
  package private(set) var skipped: [String] = []
  /// Source files of an Xcode project that none of its targets compiles.
  private(set) var unused: [String] = []
  package private(set) var errors: [InputError] = []
  /// The files whose content cannot make them tests: they ship, or tests are what was asked for.
  private(set) var wanted: Set<String> = []
  /// The paths that were asked for.
  let roots: [String]
  private var visited: Set<String> = []
  private var projects: [String] = []
  private var testFolders: [String] = []
  private let exclusions: [String]

  private static let foreignFolders: Set<String> = [
    "Pods", "Carthage", "DerivedData", "node_modules", "SourcePackages",
  ]
  private static let foreignEndings: [String] = [
    ".xcframework", ".framework", ".xcarchive", ".xcresult", ".dSYM",
  ]

  /// An exclusion is a pattern for a name, or the path of a file or folder.
  package init(at paths: [String], excluding exclusions: [String] = []) {
    self.exclusions = exclusions
    roots = paths
    for path in paths {
      if Paths.exists(path) {
        add(path)
      } else {
        errors.append(InputError("no such file or folder", at: SourcePosition(file: path)))
      }
    }
  }

  static func sourceText(at path: String) throws(InputError) -> String {
    try TextFile.read(path, limit: 64 << 20)
  }

  /// Lists what is below a path by names alone, and then lets the Xcode projects correct that.
  private mutating func add(_ root: String) {
    let start = files.count
    visit(root, isNamed: true)
    guard Paths.isFolder(root) else { return }
    let parent = Paths.parent(of: Paths.absolute(root))
    let beside = Paths.names(in: parent).filter { $0.hasSuffix(".xcodeproj") }
    let membership = TargetMembership(
      projects: projects + beside.map { Paths.join(parent, $0) }, files: files.map(\.path))
    while let folder = testFolders.popLast() {
      // Shipping code can have such a name, as `LabTests` does.
      if membership.ships(below: folder) {
        visit(folder, isNamed: false)
      } else {
        skipped.append(folder)
      }
    }
    let found = files[start...].map { (path: $0.path, standing: membership.standing(of: $0.path)) }
    let name = Paths.components(of: Paths.absolute(root)).last ?? ""
    let isAllLeftOut =
      found.contains { $0.standing != .unknown } && !found.contains { $0.standing == .ships }
    guard !Self.namesTests(name), !isAllLeftOut else { return wanted.formUnion(found.map(\.path)) }
    files.removeSubrange(start...)
    for (path, standing) in found {
      switch standing {
      case .ships:
        wanted.insert(path)
        files.append((path, false))
      case .unknown: files.append((path, false))
      case .tests: skipped.append(path)
      case .unused: unused.append(path)
      }
    }
  }

  private mutating func visit(_ path: String, isNamed: Bool) {
    guard let real = Paths.resolved(path) ?? (isNamed ? path : nil), visited.insert(real).inserted
    else { return }
    guard Paths.isFolder(path) else { return files.append((path, isNamed)) }
    guard access(path, R_OK | X_OK) == 0 else {
      return errors.append(InputError("cannot read this folder", at: SourcePosition(file: path)))
    }
    if Paths.exists(path + "/project.pbxproj") { projects.append(path) }
    for name in Paths.names(in: path) where !name.hasPrefix(".") {
      let child = path == "." ? name : path + (path.hasSuffix("/") ? "" : "/") + name
      if isExcluded(child, name: name) { continue }
      let isForeign =
        Self.foreignFolders.contains(name) || Self.foreignEndings.contains(where: name.hasSuffix)
      if isForeign, Paths.isFolder(child) {
        skipped.append(child)
      } else if Self.namesTests(name), Paths.isFolder(child) {
        testFolders.append(child)
      } else {
        visit(child, isNamed: false)
      }
    }
  }

  /// `ShopTests`, `unit-tests`, `test` or `TestSupport`, and not `SpeedTest` or `Contests`.
  private static func namesTests(_ folder: String) -> Bool {
    let words = Words.of(folder)
    let helpers = ["support", "helpers", "utils", "utilities", "fixtures", "data", "doubles"]
    return ["tests", "unittests", "uitests"].contains(words.last) || words == ["test"]
      || (words.dropLast().last == "test" && helpers.contains(words.last ?? ""))
  }

  private func isExcluded(_ path: String, name: String) -> Bool {
    exclusions.contains {
      Glob.matches(name: name, pattern: $0)
        || fnmatch(Paths.absolute($0), Paths.absolute(path), 0) == 0
    }
  }
}
