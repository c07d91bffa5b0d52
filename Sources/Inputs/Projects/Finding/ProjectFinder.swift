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
    try refuseUngeneratedProject(at: path)
    // Opening it gives the error that lists what it does have.
    return projects.first.map { FoundProject($0, targetName: name) }
  }

  /// What a path ships: its shallowest apps, or else its libraries, or else its samples.
  package func shipped(at path: String) throws(InputError) -> [FoundProject] {
    let levels = levels(at: path)
    var fallback: [FoundProject] = []
    for level in levels {
      // What lies below a library is seldom more than a sample, and may well be out of date.
      let found = try fallback.isEmpty ? products(of: level) : (try? products(of: level)) ?? []
      let targets = found.compactMap(\.target)
      let apps = found.filter { $0.isApp && !$0.isSample(below: path, in: tree, beside: targets) }
      let plain = apps.filter { !$0.isSecondary }
      if !apps.isEmpty { return plain.isEmpty ? apps : plain }
      guard fallback.isEmpty else { continue }
      // The frameworks of a project that is named after its app are parts of that app.
      let owners = targets.filter { $0.kind == .app && $0.name == $0.project.name }.map(
        \.projectPath)
      let libraries = found.filter { !$0.isApp && !owners.contains($0.target?.projectPath ?? "") }
      let choices = [found.filter { $0.target == nil }, libraries, found.filter(\.isApp)]
      fallback = choices.first { !$0.isEmpty } ?? []
      if fallback.contains(where: isPublished) { break }
    }
    try refuseUngeneratedProject(at: path)
    if !fallback.isEmpty { return fallback }
    if let project = levels.joined().first { return [FoundProject(project)] }
    return SourceFolder(path, in: tree).hasSwift ? [FoundProject(.sources(path))] : []
  }

  /// Tuist's manifest is a program, which only Tuist can run.
  func refuseUngeneratedProject(at path: String) throws(InputError) {
    let children = tree.names(in: path).map { Paths.join(path, $0) }
    for folder in [path] + children {
      let names = tree.names(in: folder)
      guard let name = ["Workspace.swift", "Project.swift"].first(where: names.contains),
        !names.contains(where: { $0.hasSuffix(".xcworkspace") || $0.hasSuffix(".xcodeproj") }),
        (try? tree.text(of: Paths.join(folder, name)))?.contains("import ProjectDescription")
          == true
      else { continue }
      throw InputError(
        "this Tuist project has not been generated",
        at: SourcePosition(file: Paths.join(folder, name)),
        help: tree.commit == nil
          ? "run: tuist generate --no-open --path " + folder.shellWord
          : "check that release out in a folder, run 'tuist generate' there, and pass it as --baseline"
      )
    }
  }

  private func isPublished(_ found: FoundProject) -> Bool {
    !found.isApp && tree.names(in: found.path.folder).contains { $0.hasSuffix(".podspec") }
  }

  /// Each package, and each target that may ship, once.
  func products(of projects: [ProjectPath]) throws(InputError) -> [FoundProject] {
    var found: [FoundProject] = []
    for project in projects {
      if case .package = project { found.append(FoundProject(project)) }
      let workspace = try workspace(project)
      for target in workspace.ownTargets(.app) + workspace.ownTargets(.library)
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
