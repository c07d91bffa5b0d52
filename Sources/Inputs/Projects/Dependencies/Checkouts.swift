import Basics
import OSSupport
import Scenarios

/// Finds the source of dependencies on this machine, at their pinned revisions. It fetches nothing.
package struct Checkouts {
  package enum Outcome {
    /// `tree` gives the pinned commit where the folder's work tree is at another.
    case found(folder: String, tree: ProjectTree)
    /// With a folder that has it at another revision, if there is one.
    case absent(otherVersion: String?)
  }

  private static let usualFolders: [String] = [
    ".build/checkouts", "SourcePackages/checkouts", "Pods", "Carthage/Checkouts",
  ]

  private let folders: [String]
  private let tree: ProjectTree
  private let store: DependencyStore
  private let caches: ToolCaches
  /// What the work tree pins, and so what a copy that git does not vouch for is taken to be.
  private let current: [Dependency]
  private let environment: [String: String]

  /// `given` are the user's folders, which come first. The usual ones lie in each of `roots`.
  package init(
    given: [String], roots: [String], workspace: Workspace?, tree: ProjectTree,
    store: DependencyStore, environment: [String: String]
  ) {
    let usual = roots.flatMap { root in Self.usualFolders.map { Paths.join(root, $0) } }
    folders = given + given.map { Paths.join($0, "checkouts") } + usual
    self.tree = tree
    self.store = store
    self.environment = environment
    caches = ToolCaches(environment: environment)
    let lockFiles = tree.commit == nil ? [] : workspace?.lockFiles ?? []
    current = lockFiles.flatMap { (try? LockFiles.read($0, in: ProjectTree())) ?? [] }
  }

  package func find(_ dependency: Dependency) -> Outcome {
    if case .localPod(let written) = dependency.origin {
      let folder = tree.find(written).flatMap { holdsFiles($0) ? $0 : nil }
      return folder.map { .found(folder: $0, tree: tree) } ?? .absent(otherVersion: nil)
    }
    let near = folders.compactMap { tree.find(Paths.join($0, dependency.name)) }.filter(holdsFiles)
    for folder in near {
      if let pinned = pinnedTree(of: dependency, in: folder) {
        return .found(folder: folder, tree: pinned)
      }
    }
    guard let folder = store.find(dependency) ?? copyFromCaches(dependency) else {
      return .absent(otherVersion: near.first)
    }
    return .found(folder: folder, tree: ProjectTree())
  }

  /// Nil if the folder has another revision, and no way to the pinned one.
  private func pinnedTree(of dependency: Dependency, in folder: String) -> ProjectTree? {
    let isCommitted = tree.committedLocation(of: folder).map(Paths.exists) == true
    guard !isCommitted, dependency.revision != nil else { return tree }
    guard Paths.exists(Paths.join(folder, ".git")) else {
      return isInstalled(dependency, in: folder) ? tree : nil
    }
    guard let repository = try? Repository(around: folder, environment: environment),
      let pinned = dependency.refs.lazy.compactMap(repository.commit).first
    else { return nil }
    guard pinned != repository.commit("HEAD") else { return ProjectTree() }
    let ref = Located(pinned, at: SourcePosition(file: folder))
    return try? ProjectTree(at: ref, around: folder, environment: environment)
  }

  /// For a plain copy. CocoaPods writes down what it installed.
  private func isInstalled(_ dependency: Dependency, in folder: String) -> Bool {
    let record = Paths.join(Paths.parent(of: folder), "Manifest.lock")
    let installed = (try? LockFiles.read(record, in: ProjectTree())) ?? []
    let copy = (installed + current).first(where: dependency.hasSameName)
    return copy == nil || copy?.revision == dependency.revision
  }

  private func copyFromCaches(_ dependency: Dependency) -> String? {
    guard dependency.url != nil, let git = try? Repository(bare: "/", environment: environment)
    else { return nil }
    for repository in caches.repositories(of: dependency).map(git.nested) {
      let address = try? repository.line(["config", "--get", "remote.origin.url"])
      // Other repositories have the same name, and may have the same tags.
      guard address.map(RemoteAddress.identity) == dependency.url.map(RemoteAddress.identity),
        let revision = dependency.revision
          ?? dependency.range?.highest(of: (try? repository.lines(["tag"])) ?? []),
        let commit = [revision, "v" + revision].lazy.compactMap(repository.commit).first,
        let folder = try? store.add(commit, of: repository, as: dependency, revision: revision)
      else { continue }
      return folder
    }
    return nil
  }

  /// A submodule that was never initialised is an empty folder.
  private func holdsFiles(_ folder: String) -> Bool { !tree.names(in: folder).isEmpty }
}
