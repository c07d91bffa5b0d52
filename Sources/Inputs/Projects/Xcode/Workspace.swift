import Basics
import OSSupport

/// All that Xcode sees when it opens a workspace or a project: targets, packages and dependencies.
package struct Workspace: Sendable {
  package let path: ProjectPath
  /// Those of the projects that it lists, and of the projects in them. Pods are not among them.
  package private(set) var targets: [XcodeTarget] = []
  /// The folders of its local Swift packages.
  package private(set) var packages: [String] = []
  /// The projects that it lists itself, whose targets can be chosen without a name.
  private var listed: [String] = []
  private var projects: [XcodeProject] = []
  private let tree: ProjectTree

  /// A package has no targets here, since only SwiftPM can tell them.
  package init(
    _ path: ProjectPath, in tree: ProjectTree = ProjectTree(),
    overrides: XcodeTarget.Overrides = XcodeTarget.Overrides()
  ) throws(InputError) {
    self.path = path
    self.tree = tree
    switch path {
    case .package(let folder): packages = [folder]
    case .sources: break
    case .project(let project): listed = [project]
    case .workspace(let workspace):
      let members = try WorkspaceFile.members(of: workspace, in: tree)
      listed = members.filter { $0.hasSuffix(".xcodeproj") }.compactMap {
        Self.project($0, in: tree)
      }
      packages = members.filter { !$0.hasSuffix(".xcodeproj") }.compactMap(tree.find).flatMap {
        folder in
        [folder] + tree.names(in: folder).map { Paths.join(folder, $0) }
      }.filter { tree.exists(Paths.join($0, "Package.swift")) }
    }
    var pending = listed[...]
    var seen: Set<String> = []
    while let next = pending.popFirst() {
      let isNew = seen.insert(Paths.resolved(tree.location(of: next)) ?? next).inserted
      guard isNew, Paths.components(of: next).last != "Pods.xcodeproj" else { continue }
      // A generated project or a submodule may be only an empty folder.
      guard listed.contains(next) || Self.project(next, in: tree) == next else { continue }
      let project = try XcodeProject(next, in: tree)
      projects.append(project)
      pending += project.subprojects
      packages += project.localPackages.filter { !packages.contains($0) }
      let containers = next == path.path ? [project.bundle] : [path.path, project.bundle]
      let schemes = try SharedSchemes(in: containers, tree: tree, generated: project.schemes)
      for object in try project.graph.required("targets", of: project.graph.root)
      where object.isa == "PBXNativeTarget" {
        var own = overrides
        own.configuration =
          own.configuration ?? schemes.configuration(of: object, in: project.graph)
        targets.append(try XcodeTarget(object, of: project, overrides: own))
      }
    }
  }

  /// The project as it is spelt on disk, or else the spec from which XcodeGen would make it.
  private static func project(_ path: String, in tree: ProjectTree) -> String? {
    if let found = tree.find(path), tree.exists(Paths.join(found, "project.pbxproj")) {
      return found
    }
    let spec = Paths.join(Paths.parent(of: path), GeneratorSpec.fileName)
    return GeneratorSpec.isSpec(spec, in: tree) ? spec : nil
  }

  /// The targets that may be meant when none is named: the iOS apps, or else the iOS libraries.
  package var shippingTargets: [XcodeTarget] {
    let apps = ownTargets(.app)
    return apps.isEmpty ? ownTargets(.library) : apps
  }

  /// The iOS targets of the projects that it lists itself, but for apps that are there to host tests.
  func ownTargets(_ kind: XcodeTarget.Kind) -> [XcodeTarget] {
    targets.filter { $0.kind == kind && $0.buildsForIOS && listed.contains($0.projectPath) }
      .filter { kind != .app || !$0.name.contains(/(?i)test.?(host|app)|host.?app|tests/) }
  }

  /// The target of that name or module, or the only one that ships. Errors point at `position`.
  /// `isEmbedded` lets it be a watch app.
  package func target(
    named name: String?, at position: SourcePosition? = nil, isEmbedded: Bool = false
  ) throws(InputError)
    -> XcodeTarget
  {
    guard let name else {
      let shipping = shippingTargets
      if shipping.count == 1 { return shipping[0] }
      throw TargetChoice.unclear(among: shipping.map(\.name), in: path.path, at: position)
    }
    let usable = targets.filter { ($0.buildsForIOS || isEmbedded) && $0.kind != .tests }
    if let target = usable.first(where: { $0.name == name }) { return target }
    if let other = targets.first(where: { $0.name == name }) {
      let reason = other.kind == .tests ? "holds tests" : "is not built for iOS"
      throw InputError(
        "the target '\(name)' \(reason)", at: position,
        help: TargetChoice.list(usable.map(\.name)))
    }
    if let target = usable.first(where: { $0.moduleName == name }) { return target }
    throw TargetChoice.unknown(name, among: usable.map(\.name), in: path.path, at: position)
  }

  /// The libraries that a target may import: one for each module, its own dependencies first.
  package func libraries(for target: XcodeTarget) throws(InputError) -> [XcodeTarget] {
    let all = targets.filter { $0.kind == .library && $0.buildsForIOS }
    var needed = target.dependencyNames
    var index = 0
    while index < needed.count {
      let next = all.filter { $0.name == needed[index] }.flatMap(\.dependencyNames)
      needed += next.filter { !needed.contains($0) }
      index += 1
    }
    var modules: Set<String> = [target.moduleName]
    return try (all.filter { needed.contains($0.name) } + all)
      .filter { modules.insert($0.moduleName).inserted }
      .map { library throws(InputError) in try library.built(as: target.configuration) }
  }

  /// Other people's libraries, from the lock files and from the projects' own references.
  package func dependencies() throws(InputError) -> [Dependency] {
    var found: [Dependency] = []
    for file in lockFiles { found += try LockFiles.read(file, in: tree) }
    return Dependency.merging(found + projects.flatMap(\.remotePackages))
  }

  /// The traits that its projects ask of each package, by the package's identity.
  package var traits: [String: Set<String>] {
    Dictionary(projects.flatMap(\.traits).map { ($0.identity, $0.traits) }) { $0.union($1) }
  }

  var lockFiles: [String] {
    let shared = "xcshareddata/swiftpm/Package.resolved"
    var files = [Paths.join(path.path, shared)]
    files += projects.map { Paths.join($0.bundle, "project.xcworkspace/" + shared) }
    files += packages.map { Paths.join($0, "Package.resolved") }
    files += ["Podfile.lock", "Cartfile.resolved"].map { Paths.join(path.folder, $0) }
    return files.filter(tree.exists)
  }
}
