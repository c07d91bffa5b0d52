import Basics
import OSSupport
import Scenarios

/// Finds the source of dependencies on this machine. Nothing is ever fetched.
package struct Checkouts {
  /// A dependency's source.
  package struct Found {
    package var folder: String
    /// Gives the pinned commit where the folder's work tree is at another.
    package var tree: ProjectTree
    /// Says that the folder is at another commit than the pinned one, which it does not have.
    package var warning: String?
  }

  private static let usualFolders: [String] = [
    ".build/checkouts", "SourcePackages/checkouts", "Pods", "Carthage/Checkouts",
  ]

  private let folders: [String]
  private let tree: ProjectTree
  private let environment: [String: String]

  /// `given` are the user's folders, which come first. The usual ones lie in each of `roots`.
  package init(given: [String], roots: [String], tree: ProjectTree, environment: [String: String]) {
    let usual = roots.flatMap { root in Self.usualFolders.map { Paths.join(root, $0) } }
    folders = given + given.map { Paths.join($0, "checkouts") } + usual
    self.tree = tree
    self.environment = environment
  }

  package func find(_ dependency: Dependency) -> Found? {
    var candidates = folders.map { Paths.join($0, dependency.name) }
    if case .localPod(let folder) = dependency.origin { candidates = [folder] }
    guard let folder = candidates.lazy.compactMap(tree.find).first(where: holdsFiles) else {
      return nil
    }
    var found = Found(folder: folder, tree: tree)
    guard let revision = dependency.revision, Paths.exists(Paths.join(folder, ".git")),
      let repository = try? Repository(around: folder, environment: environment)
    else { return found }
    let commits = ["HEAD", revision, "v" + revision].map(repository.commit)
    let pinned = commits[1] ?? commits[2]
    guard pinned != commits[0] else { return found }
    let exported = pinned.flatMap { commit in
      try? ProjectTree(
        at: Located(commit, at: SourcePosition(file: folder)), around: folder,
        environment: environment)
    }
    found.tree = exported ?? tree
    if exported == nil {
      found.warning =
        "the project pins \(dependency.name) at \(revision), which its checkout does not have, "
        + "so the verdict is for the code that is there"
    }
    return found
  }

  /// A submodule that was never initialised is an empty folder.
  private func holdsFiles(_ folder: String) -> Bool { !tree.names(in: folder).isEmpty }
}
