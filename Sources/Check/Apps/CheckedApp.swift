import Basics
import DeviceModel
import Entitlements
import OSSupport
import Projects
import Scenarios
import Wire

/// One version of the app that `check` looks at, and who it runs as.
package struct CheckedApp: Sendable {
  /// Its paths start from the working directory, and it always has a project.
  package var spec: SwiftSpec
  package var client: Client
  package let name: String
  /// The project, or the folder of sources.
  package let path: String
  /// Nil where there is none to choose, as in a plain folder.
  package let configuration: String?
  package let identity: AppIdentity?
  package let tree: ProjectTree
  /// The pinned revision of each dependency, by name.
  package let pins: [String: String]
  let choice: Choice
  let opened: OpenedProject

  /// The one in the work tree.
  package init(_ choice: Choice, environment: [String: String]) throws {
    let found = try choice.projects()
    guard found.count == 1 else {
      throw TargetChoice.unclear(
        among: found.map { $0.targetName ?? $0.path.path },
        in: choice.path == "." ? "this folder" : choice.path, at: nil)
    }
    try self.init(found[0], choice: choice)
  }

  /// `ref` names the commit that `tree` holds.
  init(
    _ found: FoundProject, choice: Choice, ref: String? = nil, in tree: ProjectTree = ProjectTree(),
    overrides: XcodeTarget.Overrides = XcodeTarget.Overrides(), isExtension: Bool = false
  ) throws {
    self.choice = choice
    self.tree = tree
    (name, path) = (found.name, found.path.path)
    let position = SourcePosition(file: path)
    func located(_ value: String) -> Located<String> { Located(value, at: position) }
    spec = SwiftSpec(position: position, folder: ".")
    spec.project = located(path)
    spec.target = found.targetName.map(located)
    spec.configuration = choice.configuration.map(located)
    spec.git = ref.map(located)
    spec.isExtension = isExtension
    spec.copies = tree.copies
    spec.checkouts = choice.checkouts.map(located)
    spec.skip = choice.skip.map(located)
    opened = try OpenedProject(spec, project: located(path), in: tree, overrides)
    configuration = opened.target?.configuration ?? choice.configuration
    let isDeclared = opened.target?.configurations.isEmpty != true
    spec.configuration = isDeclared ? configuration.map(located) : nil
    let pinned = try opened.workspace.dependencies().map { ($0.name, $0.revision) }
    pins = Dictionary(pinned) { first, _ in first }.compactMapValues(\.self)

    identity = try opened.identity()
    let signed =
      try identity?.entitlements.get()
      ?? AppEntitlements(team: overrides.team, app: overrides.bundleID)
    client = Client(app: signed.bundleID ?? AppEntitlements.standInApp, groups: signed.groups)
    client.defaultFileProtection = signed.defaultDataProtection.flatMap(FileProtection.init)
    spec.bundleID = client.app
    spec.appGroups = client.appGroups
    spec.info = identity?.info ?? [:]
    spec.deploymentTarget = identity?.deploymentTarget
    // As the second build of a scenario has them.
    (spec.version, spec.buildNumber) = ("2.0", 2)
  }

  /// Each app that the choice may mean, where a repository ships more than one.
  package static func all(_ choice: Choice, environment: [String: String]) throws -> [CheckedApp] {
    try choice.projects().map { try CheckedApp($0, choice: choice) }
  }

  /// Whether there is neither a project nor any Swift to look at.
  package static func isEmpty(_ choice: Choice) -> Bool {
    ProjectPath.search(choice.path, in: ProjectTree()).isEmpty
      && !SourceFolder(choice.path, in: ProjectTree()).hasSwift
  }

  /// False for a library, and for a plain folder that has no entitlements file.
  package var hasKnownEntitlements: Bool {
    let hasTarget = opened.target != nil && identity?.bundleID != nil
    return hasTarget || identity?.entitlementsFile != nil
  }

  /// The xcconfig files that a build needs and that are not there, each where it is named.
  package var absentSettingsFiles: [Located<String>] { opened.target?.absentFiles ?? [] }

  /// Every file but the sources that decides how it is built, the most specific first.
  package var settingsFiles: [String] { opened.settingsFiles }
}
