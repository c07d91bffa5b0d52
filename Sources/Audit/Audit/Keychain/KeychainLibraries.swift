import OSSupport
import Projects
import SourceIndex

/// The keychain code of the dependencies that an app names, as far as it is on this machine.
struct KeychainLibraries {
  /// Only those that make SecItem calls.
  private(set) var files: [IndexedFile] = []
  /// One for each keychain library that is absent.
  private(set) var notes: [String] = []

  init(
    usedBy sources: [IndexedFile], in roots: [String], cacheFolder: String,
    environment: [String: String]
  ) {
    let own = Set(sources.compactMap { Paths.resolved($0.path) })
    var seen: Set<String> = []
    for workspace in roots.flatMap(Self.workspaces) {
      let home = workspace.path.folder
      let checkouts = Checkouts(
        given: [], roots: [home] + workspace.packages, workspace: workspace, tree: ProjectTree(),
        store: DependencyStore(cacheFolder: cacheFolder), environment: environment)
      let dependencies = ((try? workspace.dependencies()) ?? []).filter {
        seen.insert($0.name).inserted
      }
      for dependency in Self.named(dependencies, in: sources) {
        if case .found(let folder, let tree) = checkouts.find(dependency) {
          read(tree.location(of: folder), leavingOut: own)
        } else if dependency.name.lowercased().contains("keychain") {
          let command = dependency.missing(from: home).command
          notes.append(
            "calls of \(dependency.name) are not audited, since its source is absent: run '\(command)'"
          )
        }
      }
    }
  }

  private mutating func read(_ folder: String, leavingOut own: Set<String>) {
    for (path, _) in ProjectFiles(at: [folder]).files where ProjectTree.isSource(path) {
      guard !own.contains(Paths.resolved(path) ?? path),
        let text = try? ProjectFiles.sourceText(at: path), text.contains("SecItem")
      else { continue }
      files.append(IndexedFile(path: path, text: text))
    }
  }

  /// The nearest projects at or below a path, or else those beside it.
  private static func workspaces(at root: String) -> [Workspace] {
    let parent = Paths.join(root, "..")
    let projects =
      ProjectPath.search(root, in: ProjectTree()).first
      ?? ProjectPath.all(in: parent, tree: ProjectTree())
    return (projects.isEmpty ? [.sources(root)] : projects).compactMap { try? Workspace($0) }
  }

  private static func named(_ dependencies: [Dependency], in sources: [IndexedFile]) -> [Dependency]
  {
    var unnamed = Set(dependencies.flatMap(\.modules))
    for file in sources where !unnamed.isEmpty {
      for token in file.source.tokens where token.isWord { unnamed.remove(token.text) }
    }
    return dependencies.filter { !unnamed.isSuperset(of: $0.modules) }
  }
}
