import Projects
import Scenarios

/// The modules that a build may compile, whether the scenario lists them or a project does.
struct BuildModules {
  /// The name of the app's module when neither the scenario nor a project gives one.
  static let defaultName: String = "KeydrillApp"

  /// The module in which the scenario's code runs.
  private(set) var main: SourceModule
  /// What `main` may import, directly or not, by name. Files that are not Swift are listed too.
  private(set) var available: [String: SourceModule] = [:]
  /// What the project uses and this machine lacks.
  private(set) var missing: [MissingDependency] = []
  private let declared: Set<String>
  private let packaged: [SourceModule]

  init(_ spec: SwiftSpec, tree: SourceTree, manifests: ManifestReader) throws {
    func module(_ name: String, _ files: [SourceFile]) -> SourceModule {
      SourceModule(name: name, files: files, defines: spec.defines, language: spec.language)
    }
    let listed = try spec.modules.map { module($0.name, try tree.files($0.paths)) }
    // A folder in `sources` may hold a module's files too.
    let taken = Set(listed.flatMap(\.files).map(\.path))
    let own = try tree.files(spec.sources, needsCommit: true).filter { !taken.contains($0.path) }
    main = module(spec.module ?? Self.defaultName, own)
    declared = Set(listed.map(\.name))
    packaged = try manifests.modules(of: spec.packages.map(tree.package), defines: spec.defines)
    for var module in packaged + listed {
      module.files.removeAll(where: tree.isExcluded)
      available[module.name] = module
    }
  }

  /// What the scenario's code sees without an `import`, given what it and `main` do import.
  func visible(given imports: Set<String>) -> Set<String> {
    let visible = imports.union(declared)
    guard visible.isDisjoint(with: packaged.map(\.name)) else { return visible }
    return visible.union(packaged.filter(\.isLibraryProduct).map(\.name))
  }

  /// The absent library that an import names.
  func missingDependency(providing module: String) -> MissingDependency? {
    missing.first { $0.modules.contains(module) }
  }
}
