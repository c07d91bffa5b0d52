import Basics
import OSSupport

/// Finds what a folder ships.
package struct ProjectFinder {
  let tree: ProjectTree
  private let overrides: XcodeTarget.Overrides

  package init(in tree: ProjectTree = ProjectTree(), configuration: String?) {
    self.tree = tree
    overrides = XcodeTarget.Overrides(configuration: configuration)
  }

  /// The shallowest project at or below a path that has the target.
  package func find(target name: String, at path: String) throws(InputError) -> FoundProject? {
    let projects = levels(at: path).joined()
    for project in projects {
      if case .package(let folder) = project {
        if packageHas(name, in: folder) { return FoundProject(project, targetName: name) }
      } else if let target = try? workspace(project).target(named: name) {
        return FoundProject(project, target: target)
      }
    }
    // Opening it gives the error that lists what it does have.
    return projects.first.map { FoundProject($0, targetName: name) }
  }

  /// What the shallowest projects at or below a path ship: apps, or else packages or libraries.
  package func shipped(at path: String) throws(InputError) -> [FoundProject] {
    let levels = levels(at: path)
    for level in levels {
      let found = try products(of: level)
      let choices = [found.filter(\.isApp), found.filter { $0.target == nil }, found]
      if let choice = choices.first(where: { !$0.isEmpty }) { return choice }
    }
    if let project = levels.joined().first { return [FoundProject(project)] }
    return SourceFolder(path, in: tree).hasSwift ? [FoundProject(.sources(path))] : []
  }

  /// Each package, and each target that may ship, once.
  func products(of projects: [ProjectPath]) throws(InputError) -> [FoundProject] {
    var found: [FoundProject] = []
    for project in projects {
      if case .package = project { found.append(FoundProject(project)) }
      for target in try workspace(project).shippingTargets
      where !found.contains(where: { $0.target?.isSame(as: target) == true }) {
        found.append(FoundProject(project, target: target))
      }
    }
    return found
  }

  func workspace(_ project: ProjectPath) throws(InputError) -> Workspace {
    try Workspace(project, in: tree, overrides: overrides)
  }

  /// A manifest takes seconds to evaluate, so its text has to do here.
  func packageHas(_ name: String, in folder: String) -> Bool {
    (try? tree.text(of: Paths.join(folder, "Package.swift")))?.contains("\"\(name)\"") == true
  }

  private func levels(at path: String) -> [[ProjectPath]] {
    let isBundle = [".xcodeproj", ".xcworkspace"].contains(where: Paths.absolute(path).hasSuffix)
    guard isBundle || !tree.isFolder(path) else { return ProjectPath.search(path, in: tree) }
    return [[ProjectPath(path, in: tree)].compactMap(\.self)]
  }
}
