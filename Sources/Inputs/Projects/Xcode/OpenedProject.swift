import Basics
import OSSupport
import Scenarios

/// The project that a build names, and its target.
package struct OpenedProject: Sendable {
  package let workspace: Workspace
  /// Nil for a plain folder, and for a package, whose targets only SwiftPM can tell.
  package let target: XcodeTarget?
  /// Nil unless it is a plain folder.
  package let sourceFolder: SourceFolder?
  package let found: FoundProject
  let tree: ProjectTree
  private let overrides: XcodeTarget.Overrides

  package init(
    _ spec: SwiftSpec, project: Located<String>, in tree: ProjectTree,
    _ overrides: XcodeTarget.Overrides = XcodeTarget.Overrides()
  ) throws(InputError) {
    let written = Paths.join(spec.folder, project.value)
    if let ref = spec.git, !tree.exists(written), Paths.exists(written) {
      throw Self.absence(of: project, at: ref)
    }
    guard let path = ProjectPath(written, in: tree) else {
      let nearby = ProjectPath.search(
        tree.exists(written) ? written : Paths.parent(of: written), in: tree)
      let names = nearby.first?.map {
        Paths.relative(Paths.absolute($0.path), to: Paths.absolute(spec.folder))
      }
      throw InputError(
        "'\(project.value)' is not an .xcodeproj, an .xcworkspace, or a folder with Package.swift or only sources",
        at: project.position,
        help: names.map { "name one of: " + $0.joined(separator: ", ") }
          ?? "paths are relative to the scenario file")
    }
    if let ref = spec.git, tree.location(of: path.path) == path.path {
      throw Self.absence(of: project, at: ref)
    }
    var overrides = overrides
    overrides.variables.merge(spec.variables) { $1 }
    overrides.configuration = spec.configuration?.value
    workspace = try Workspace(path, in: tree, overrides: overrides)
    self.tree = tree
    self.overrides = overrides
    var known = ["Debug", "Release"]
    switch path {
    case .package:
      (target, sourceFolder) = (nil, nil)
      found = FoundProject(path, targetName: spec.target?.value)
    case .sources(let folder):
      if let key = spec.target ?? spec.configuration {
        throw InputError(
          "'\(project.value)' is a plain folder, with no targets or configurations",
          at: key.position)
      }
      (target, sourceFolder) = (nil, SourceFolder(folder, in: tree))
      found = FoundProject(path)
    case .project, .workspace:
      let position = spec.target?.position ?? project.position
      let chosen = try workspace.target(
        named: spec.target?.value, at: position, isEmbedded: spec.isExtension)
      (target, sourceFolder) = (chosen, nil)
      found = FoundProject(path, target: chosen)
      known = chosen.configurations
    }
    if let wanted = spec.configuration, !known.contains(wanted.value) {
      throw InputError(
        "the project has no configuration '\(wanted.value)'", at: wanted.position,
        help: "use one of: " + known.joined(separator: ", "))
    }
  }

  /// Nil for a package, and for a plain folder that says nothing of who it runs as.
  package func identity() throws(InputError) -> AppIdentity? {
    if let target { return try AppIdentity(target) }
    guard let sourceFolder else { return nil }
    return try AppIdentity(sourceFolder, in: tree, overrides: overrides)
  }

  private static func absence(of project: Located<String>, at ref: Located<String>) -> InputError {
    InputError("'\(project.value)' does not exist at '\(ref.value)'", at: ref.position)
  }
}
