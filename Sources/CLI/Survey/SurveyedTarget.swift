import Basics
import DeviceModel
import Entitlements
import OSSupport
import Projects
import Scenarios

/// The code that `check` and `init` look at, and who it runs as.
package struct SurveyedTarget: Sendable {
  /// What the command line says.
  package struct Choice: Sendable {
    package var path: String = "."
    package var target: String?
    package var configuration: String?
    package var checkouts: [String] = []
    package var skip: [String] = []
    package var start: Start?

    package init() {}

    /// For sources: the project beside their folder if there is one, or else what is at the path.
    package init(around sources: String) {
      let parent = Paths.join(sources, "..")
      let hasSibling = Paths.names(in: parent).contains {
        $0.hasSuffix(".xcodeproj") || $0 == "Package.swift"
      }
      let hasOwn = !ProjectPath.search(sources, in: ProjectTree()).isEmpty
      path = hasSibling && !hasOwn ? parent : sources
    }
  }

  /// What is left out of a folder that has no project to say what belongs to the app.
  private static let notTheApp: [String] = [
    "*Tests", "*Tests.swift", "Pods", "Carthage", "node_modules",
  ]

  /// Its paths start from the working directory.
  package private(set) var spec: SwiftSpec
  package let client: Client
  package let name: String
  /// The project, or the folder of sources.
  package let path: String
  let identity: AppIdentity?
  /// The user's word, which takes the place of what the source suggests.
  let start: Start?

  package init(_ choice: Choice, environment: [String: String]) throws {
    guard Paths.exists(choice.path) else {
      throw InputError("no such file or folder", at: SourcePosition(file: choice.path))
    }
    start = choice.start
    let found = try Self.project(for: choice)
    path = found?.path.path ?? choice.path
    let position = SourcePosition(file: path)
    func located(_ value: String) -> Located<String> { Located(value, at: position) }
    spec = SwiftSpec(position: position, folder: ".")
    if found == nil {
      guard choice.target == nil, choice.configuration == nil, !Self.isEmpty(choice)
      else {
        throw InputError(
          "there is no .xcodeproj, .xcworkspace or Package.swift here", at: position,
          help: "name the project, or generate it first")
      }
      (spec.sources, spec.exclude) = ([located(path)], Self.notTheApp)
    } else {
      spec.project = located(path)
      spec.target = (found?.target ?? choice.target).map(located)
      spec.configuration = choice.configuration.map(located)
    }
    if let absent = choice.checkouts.first(where: { !Paths.isFolder($0) }) {
      throw InputError("no such folder", at: SourcePosition(file: absent))
    }
    spec.checkouts = choice.checkouts.map(located)
    spec.skip = choice.skip.map(located)
    name = spec.target?.value ?? Paths.components(of: Paths.absolute(path)).last ?? path
    identity = try AppIdentity(
      of: spec, overrides: XcodeTarget.Overrides(), environment: environment)
    let signed = try identity?.entitlements.get() ?? AppEntitlements(team: nil, app: nil)
    client = Client(app: signed.bundleID ?? AppEntitlements.standInApp, groups: signed.groups)
    spec.bundleID = client.app
    spec.appGroups = client.appGroups
    spec.info = identity?.info ?? [:]
    spec.deploymentTarget = identity?.deploymentTarget
    // As the second build of a scenario has them.
    (spec.version, spec.buildNumber) = ("2.0", 2)
  }

  /// False for a library, and for sources with no project.
  var hasKnownEntitlements: Bool { identity?.bundleID != nil || identity?.entitlementsFile != nil }

  /// Whether there is neither a project nor any Swift to look at.
  package static func isEmpty(_ choice: Choice) -> Bool {
    ProjectPath.search(choice.path, in: ProjectTree()).isEmpty
      && !Glob.expand(".", relativeTo: choice.path).contains { $0.hasSuffix(".swift") }
  }

  package func lastRelease(environment: [String: String]) -> ReleaseHistory.Release? {
    let history = try? ReleaseHistory(
      of: Repository(around: path, environment: environment), products: [name], count: 1)
    return history?.releases.first { !$0.commit.hasPrefix($0.ref) || $0.explanation == nil }
  }

  /// The shallowest project that has the target, or that has anything to ship.
  private static func project(for choice: Choice) throws(InputError) -> (
    path: ProjectPath, target: String?
  )? {
    let tree = ProjectTree()
    let isProject =
      !Paths.isFolder(choice.path)
      || [".xcodeproj", ".xcworkspace"].contains(where: Paths.absolute(choice.path).hasSuffix)
    let levels =
      isProject
      ? [[ProjectPath(choice.path, in: tree)].compactMap(\.self)]
      : ProjectPath.search(choice.path, in: tree)
    let overrides = XcodeTarget.Overrides(configuration: choice.configuration)
    for level in levels {
      var shipping: [(path: ProjectPath, target: XcodeTarget)] = []
      for path in level {
        let workspace = try Workspace(path, overrides: overrides)
        if let name = choice.target {
          if has(name, workspace) { return (path, name) }
          continue
        }
        for target in workspace.shippingTargets
        where !shipping.contains(where: { $0.target.position == target.position }) {
          shipping.append((path, target))
        }
      }
      guard choice.target == nil else { continue }
      let apps = shipping.filter { $0.target.kind == .app }
      let packages = level.filter { $0 == .package($0.path) }
      if apps.isEmpty, packages.count == 1 { return (packages[0], nil) }
      let meant = apps.isEmpty ? shipping : apps
      if meant.count == 1 { return (meant[0].path, meant[0].target.name) }
      guard meant.isEmpty, packages.isEmpty else {
        let names = meant.isEmpty ? packages.map(\.path) : meant.map(\.target.name)
        throw TargetChoice.unclear(
          among: names, in: choice.path == "." ? "this folder" : choice.path, at: nil)
      }
    }
    // Opening it gives the error that lists what it does have.
    return levels.joined().first.map { ($0, choice.target) }
  }

  /// A manifest takes seconds to evaluate, so its text has to do here.
  private static func has(_ name: String, _ workspace: Workspace) -> Bool {
    guard case .package(let folder) = workspace.path else {
      return (try? workspace.target(named: name)) != nil
    }
    let manifest = try? TextFile.read(Paths.join(folder, "Package.swift"), limit: 16 << 20)
    return manifest?.contains("\"\(name)\"") == true
  }
}
