import Basics
import OSSupport

/// A project and a target of it, which a search has found.
package struct FoundProject: Sendable {
  package let path: ProjectPath
  /// Nil where it is left to the package or the folder.
  package let targetName: String?
  /// Nil for a package and for a plain folder.
  package let target: XcodeTarget?

  package init(_ path: ProjectPath, targetName: String? = nil) {
    self.path = path
    self.targetName = targetName
    target = nil
  }

  package init(_ path: ProjectPath, target: XcodeTarget) {
    self.path = path
    targetName = target.name
    self.target = target
  }

  /// The target's, or else the folder's.
  package var name: String {
    targetName ?? Paths.components(of: Paths.absolute(path.path)).last ?? path.path
  }

  /// The configuration to open it with. Only a package has not settled on one yet.
  package func configuration(preferring wanted: String?) -> String? {
    if case .package = path { return ["Debug", "Release"].first { $0 == wanted } }
    return target?.configurations.first { $0 == target?.configuration }
  }

  var isApp: Bool { target?.kind == .app }
}
