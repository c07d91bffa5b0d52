import Basics
import OSSupport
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
  private(set) var absent: [Dependency] = []
  /// The same, as the user is told of it.
  private(set) var missing: [MissingDependency] = []
  /// What the reader of a verdict should know about the dependencies.
  private(set) var notes: [Located<String>] = []
  /// The spec's, or else that of the package which is its project.
  private(set) var deploymentTarget: OSVersion?
  private var declared: Set<String>
  private var packaged: [SourceModule] = []
  /// What `main` is, where the project is a package.
  private var mainTarget: (target: PackageManifest.Target, package: SourceFile)?

  init(_ spec: SwiftSpec, tree: SourceTree, manifests: ManifestReader) throws {
    func module(_ name: String, _ files: [SourceFile]) -> SourceModule {
      SourceModule(name: name, files: files, defines: [], language: spec.language ?? .v5)
    }
    var listed = try spec.modules.map { module($0.name, try tree.files($0.paths)) }
    declared = Set(listed.map(\.name))
    deploymentTarget = spec.deploymentTarget
    main = module(Self.defaultName, [])

    let project = try spec.project.map { try OpenedProject(spec, project: $0, in: tree.version) }
    let packages = try spec.packages.map(tree.package)
    let home = project?.workspace.path.folder ?? packages.first?.path ?? spec.folder
    let checkouts = Checkouts(
      given: spec.checkouts.map { Paths.join(spec.folder, $0.value) },
      roots: [home] + (project?.workspace.packages ?? []) + packages.map(\.path),
      workspace: project?.workspace, tree: tree.version,
      store: DependencyStore(cacheFolder: manifests.options.cacheFolder),
      environment: tree.environment)
    var collector = try LibraryCollector(
      manifests: manifests, checkouts: checkouts, workspace: project?.workspace,
      isDebug: spec.configuration?.value == "Debug")
    for package in packages {
      try collector.add(package, isListed: true, isDependency: Self.isCheckout(package, for: spec))
    }
    packaged = collector.modules
    let frameworks = try project.map { try adopt($0, spec: spec, tree: tree, into: &collector) }

    // A folder in `sources` may hold a module's files too.
    let taken = Set((listed.flatMap(\.files) + main.files).map(\.path))
    main.files.removeAll(where: tree.isExcluded)
    main.files += try tree.files(spec.sources, needsCommit: project == nil)
      .filter { !taken.contains($0.path) }
    listed += frameworks ?? []
    try addCheckouts(to: &collector, spec: spec, listed: listed)
    notes = collector.notes + (project?.target?.absentFiles ?? []).map(Self.note(onAbsent:))
    absent = collector.absent.map(\.dependency)
    missing = collector.absent.map { $0.dependency.missing(from: home, besides: $0.otherVersion) }

    for var module in listed + collector.modules
    where available[module.name] == nil && module.name != main.name {
      module.files.removeAll(where: tree.isExcluded)
      module.defines += spec.defines ?? []
      available[module.name] = module
    }
    main.name = spec.module ?? main.name
    main.language = spec.language ?? main.language
    main.defines =
      spec.defines.map { $0 + main.defines.filter { $0 == "SWIFT_PACKAGE" } } ?? main.defines
  }

  private static func note(onAbsent file: Located<String>) -> Located<String> {
    let message =
      "\(file.value) is not there, so a setting that only it defines stands as unresolved-NAME, "
      + "and a condition for #if that it sets is off"
    return Located(message, at: file.position)
  }

  /// Whether a listed package is a repository of its own that the app's code only uses.
  private static func isCheckout(_ package: SourceFile, for spec: SwiftSpec) -> Bool {
    guard !spec.sources.isEmpty || spec.project != nil,
      Paths.exists(package.appending(".git").location),
      let root = Paths.resolved(package.location), let scenarios = Paths.resolved(spec.folder)
    else { return false }
    return !(scenarios + "/").hasPrefix(root + "/")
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

  private mutating func addCheckouts(
    to collector: inout LibraryCollector, spec: SwiftSpec, listed: [SourceModule]
  ) throws {
    var graph = ImportGraph()
    let roots = EntryPoint(spec).imports.union(declared).union(packaged.map(\.name) + [main.name])
    try collector.addCheckouts { [main] in graph.closure(of: roots, among: [main] + listed + $0) }
    collector.applyTraits()
    if let (target, package) = mainTarget {
      main = collector.configured(main, as: target, of: package)
    }
  }

  /// Makes the project's target the main module, and gives its framework targets.
  private mutating func adopt(
    _ project: OpenedProject, spec: SwiftSpec, tree: SourceTree,
    into collector: inout LibraryCollector
  ) throws -> [SourceModule] {
    if let folder = project.sourceFolder {
      main.files = folder.sources.map { SourceFile($0, in: tree.version) }
      return []
    }
    guard let target = project.target else {
      let folder = SourceFile(project.workspace.path.folder, in: tree.version)
      let manifest = try collector.manifests.read(folder)
      let chosen = try Self.targets(of: manifest, in: folder.path, spec: spec)
      if chosen.count == 1 {
        main = manifest.module(chosen[0], in: folder)
        mainTarget = (chosen[0], folder)
      } else {
        // Any of its libraries may keep a secret, so the app is one that imports them all.
        declared.formUnion(chosen.map(\.name.moduleIdentifier))
      }
      deploymentTarget = deploymentTarget ?? manifest.deploymentTarget
      try collector.add(folder)
      return []
    }
    main = try SourceModule(target, in: tree.version)
    try collector.addIfReadable(project.workspace.packages.map { SourceFile($0, in: tree.version) })
    return try project.workspace.libraries(for: target).map {
      try SourceModule($0, in: tree.version)
    }
  }

  /// The one that is named, or else its libraries, or else its only target.
  private static func targets(of manifest: PackageManifest, in path: String, spec: SwiftSpec)
    throws(InputError) -> [PackageManifest.Target]
  {
    let usable = manifest.targets.filter { $0.type == "regular" || $0.type == "executable" }
    let products = manifest.products.filter { $0.targets.count == 1 }
    if let wanted = spec.target {
      let names = [wanted.value] + products.filter { $0.name == wanted.value }.flatMap(\.targets)
      if let target = names.compactMap({ name in usable.first { $0.name == name } }).first {
        return [target]
      }
      throw TargetChoice.unknown(
        wanted.value, among: usable.map(\.name), in: path, at: wanted.position)
    }
    let offered = usable.filter { manifest.libraryTargets.contains($0.name) }
    guard !offered.isEmpty || usable.count == 1 else {
      throw TargetChoice.unclear(among: usable.map(\.name), in: path, at: spec.project?.position)
    }
    return offered.isEmpty ? usable : offered
  }
}

extension SourceModule {
  fileprivate init(_ target: XcodeTarget, in tree: ProjectTree) throws(InputError) {
    let settings = try target.swiftSettings()
    self.init(
      name: target.moduleName, files: try target.sources().map { SourceFile($0, in: tree) },
      defines: settings.defines, language: settings.language, features: settings.features)
  }
}
