import Basics
import Entitlements
import OSSupport
import Projects
import Scenarios

extension CheckedApp {
  /// The same app as a baseline has it. Throws `NoVerdict` if it is not there.
  package func version(at baseline: ReleaseBaseline, environment: [String: String]) throws
    -> CheckedApp
  {
    let ref = baseline.folder == nil ? baseline.ref : nil
    let tree = try ProjectTree(
      at: ref.map { Located($0, at: spec.position) }, around: path, environment: environment)
    let root = try baseline.folder ?? Repository(around: path, environment: environment).folder
    guard let found = try earlierProject(in: tree, below: root) else {
      throw NoVerdict("\(baseline.ref) has no app that is \(name)")
    }
    var choice = choice
    choice.configuration = found.configuration(preferring: choice.configuration)
    var old = try CheckedApp(found, choice: choice, ref: ref, in: tree)
    let overrides = overrides(for: old)
    if overrides.team != nil || overrides.bundleID != nil {
      old = try CheckedApp(found, choice: choice, ref: ref, in: tree, overrides: overrides)
    }
    (old.spec.version, old.spec.buildNumber) = ("1.0", 1)
    return old
  }

  /// It is built as its own scheme says, unless only today's configuration gives this bundle id.
  private func earlierProject(in tree: ProjectTree, below root: String) throws -> FoundProject? {
    func search(_ configuration: String?) throws -> FoundProject? {
      try ProjectFinder(in: tree, configuration: configuration)
        .earlierVersion(of: opened.found, below: root)
    }
    let bundleID = opened.target?.bundleID
    let found = try search(choice.configuration)
    guard found?.target?.bundleID != bundleID, configuration != choice.configuration else {
      return found
    }
    let other = try search(configuration)
    return other?.target?.bundleID == bundleID ? other : found
  }

  /// An id or a team that only one side states is taken to be the same on both.
  private func overrides(for old: CheckedApp) -> XcodeTarget.Overrides {
    let stated = old.identity
    var overrides = XcodeTarget.Overrides()
    if (stated?.team == nil) != (identity?.team == nil) {
      overrides.team = identity?.team ?? AppEntitlements.standInTeam
    }
    if (stated?.bundleID == nil) != (identity?.bundleID == nil) { overrides.bundleID = client.app }
    // What both sides do state of the id can still show that it has changed.
    if let before = old.opened.target?.bundlePattern, let now = opened.target?.bundlePattern,
      !Glob.matches(name: before, pattern: now), !Glob.matches(name: now, pattern: before)
    {
      overrides.bundleID = stated?.bundleID == nil ? before.replacing("*", with: "unresolved") : nil
    }
    return overrides
  }
}
