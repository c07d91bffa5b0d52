import Basics
import OSSupport
import Scenarios

/// The project that a build names, and its target.
package struct OpenedProject: Sendable {
  package let workspace: Workspace
  /// Nil for a package, whose targets only SwiftPM can tell.
  package let target: XcodeTarget?

  package init(
    _ spec: SwiftSpec, project: Located<String>, in tree: ProjectTree,
    _ overrides: XcodeTarget.Overrides = XcodeTarget.Overrides()
  ) throws(InputError) {
    let written = Paths.join(spec.folder, project.value)
    guard let path = ProjectPath(written, in: tree) else {
      let nearby = ProjectPath.search(
        tree.exists(written) ? written : Paths.parent(of: written), in: tree)
      let names = nearby.first?.map {
        Paths.relative(Paths.absolute($0.path), to: Paths.absolute(spec.folder))
      }
      throw InputError(
        "'\(project.value)' is not an .xcodeproj, an .xcworkspace or a folder with Package.swift",
        at: project.position,
        help: names.map { "name one of: " + $0.joined(separator: ", ") }
          ?? "paths are relative to the scenario file")
    }
    if let ref = spec.git, tree.location(of: path.path) == path.path {
      throw InputError("'\(project.value)' does not exist at '\(ref.value)'", at: ref.position)
    }
    var overrides = overrides
    overrides.configuration = spec.configuration?.value
    workspace = try Workspace(path, in: tree, overrides: overrides)
    var known = ["Debug", "Release"]
    if case .package = path {
      target = nil
    } else {
      let position = spec.target?.position ?? project.position
      target = try workspace.target(named: spec.target?.value, at: position)
      known = target?.configurations ?? []
    }
    if let wanted = spec.configuration, !known.contains(wanted.value) {
      throw InputError(
        "the project has no configuration '\(wanted.value)'", at: wanted.position,
        help: "use one of: " + known.joined(separator: ", "))
    }
  }
}
