import Basics
import OSSupport

/// What Xcode can open, or a plain folder.
package enum ProjectPath: Hashable, Sendable {
  case workspace(String)
  /// An .xcodeproj, or XcodeGen's project.yml.
  case project(String)
  /// The folder that holds Package.swift.
  case package(String)
  /// A folder of Swift with no project.
  case sources(String)

  /// Folders of other people's code and of build products.
  private static let foreignFolders: Set<String> = [
    "Pods", "Carthage", "SourcePackages", "DerivedData", "node_modules", "build", "vendor", "Tuist",
  ]
  private static let deepestSearch: Int = 3

  package var path: String {
    switch self {
    case .workspace(let path), .project(let path), .package(let path), .sources(let path): path
    }
  }

  /// The folder in which its dependencies are looked for.
  package var folder: String {
    switch self {
    case .workspace(let path), .project(let path): Paths.parent(of: path)
    case .package(let folder), .sources(let folder): folder
    }
  }

  /// What a path names: a project, its main file, or a folder with one project or with none.
  package init?(_ path: String, in tree: ProjectTree) {
    if GeneratorSpec.isSpec(path, in: tree) {
      self = .project(Paths.join(".", path))
      return
    }
    let mainFiles = ["Package.swift", "project.pbxproj", "contents.xcworkspacedata"]
    let namesFile = mainFiles.contains(Paths.components(of: path).last ?? "")
    let folder = namesFile ? Paths.parent(of: path) : Paths.join(".", path)
    guard tree.isFolder(folder) else { return nil }
    if folder.hasSuffix(".xcworkspace") {
      self = .workspace(folder)
    } else if folder.hasSuffix(".xcodeproj") {
      self = .project(folder)
    } else if tree.exists(Paths.join(folder, "Package.swift")) {
      self = .package(folder)
    } else if Self.search(folder, in: tree).isEmpty {
      guard !namesFile, SourceFolder(folder, in: tree).hasSwift else { return nil }
      self = .sources(folder)
    } else {
      let found = Self.all(in: folder, tree: tree)
      guard found.count == 1 else { return nil }
      self = found[0]
    }
  }

  /// The projects at and below a folder, one list for each depth that has any, shallowest first.
  package static func search(_ folder: String, in tree: ProjectTree) -> [[ProjectPath]] {
    var levels: [[ProjectPath]] = []
    var folders = [folder]
    for _ in 0...deepestSearch {
      levels.append(folders.flatMap { all(in: $0, tree: tree) })
      folders = folders.flatMap { parent in
        tree.names(in: parent)
          .filter { !$0.hasPrefix(".") && !$0.contains(".xc") && !foreignFolders.contains($0) }
          .map { Paths.join(parent, $0) }.filter { tree.isFolder($0) && !Paths.isLink($0) }
      }
    }
    return levels.filter { !$0.isEmpty }
  }

  /// Workspaces come first, since they know more than the projects in them.
  package static func all(in folder: String, tree: ProjectTree) -> [ProjectPath] {
    let paths = tree.names(in: folder).map { Paths.join(folder, $0) }
    func bundles(_ suffix: String, holding file: String) -> [String] {
      paths.filter { $0.hasSuffix(suffix) && tree.exists(Paths.join($0, file)) }
    }
    let hasManifest = tree.exists(Paths.join(folder, "Package.swift"))
    var projects = bundles(".xcodeproj", holding: "project.pbxproj")
    if projects.isEmpty { projects = paths.filter { GeneratorSpec.isSpec($0, in: tree) } }
    return bundles(".xcworkspace", holding: "contents.xcworkspacedata").map(workspace)
      + projects.map(project)
      + (hasManifest ? [.package(folder)] : [])
  }
}
