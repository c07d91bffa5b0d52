import Basics
import OSSupport

extension ProjectFinder {
  /// What a project of the work tree was in this finder's tree, at or below `root`.
  ///
  /// That is the app with the same bundle id, or else the only one that could have become it.
  package func earlierVersion(of current: FoundProject, below root: String) throws(InputError)
    -> FoundProject?
  {
    // A folder that holds a release is another tree, in which nothing lies where it does today.
    let isInRoot = tree.commit != nil
    let inPlace = isInRoot ? try namesake(of: current) : nil
    if let inPlace, inPlace.target?.bundlePattern == current.target?.bundlePattern {
      return inPlace
    }
    let folders = isInRoot ? [current.path.folder, root] : [root]
    let all = folders.flatMap { ProjectPath.search($0, in: tree).joined() }
    var found: [FoundProject] = []
    for project in all where tree.holds(project.path) {
      // Another project of the repository may be damaged, and is no concern of this one's.
      found += ((try? products(of: [project])) ?? []).filter { next in
        !found.contains { Self.areSame($0, next) }
      }
    }
    if current.isApp, let bundleID = current.target?.bundlePattern, bundleID != "*" {
      let twins = found.filter { $0.target?.bundlePattern == bundleID }
      if let twin = twins.first(where: { $0.name == current.name }) ?? twins.first { return twin }
    }
    if let inPlace { return inPlace }
    let gone = isInRoot ? found.filter { !Self.stillExists($0, besides: current) } : found
    let alike = gone.filter { $0.isApp == current.isApp }
    let choices = [alike.filter { $0.name == current.name }, alike, current.isApp ? [] : gone]
    if let only = choices.first(where: { $0.count == 1 })?.first {
      return only.target == nil ? package(only.path, like: current) : only
    }
    let folder = isInRoot ? current.path.folder : root
    try refuseUngeneratedProject(at: folder)
    guard current.target == nil, tree.holds(folder), case .sources? = ProjectPath(folder, in: tree)
    else { return nil }
    return FoundProject(.sources(folder))
  }

  /// The project at the same path, with the target of the same name.
  private func namesake(of current: FoundProject) throws(InputError) -> FoundProject? {
    guard tree.holds(current.path.path), ProjectPath(current.path.path, in: tree) == current.path
    else { return nil }
    guard current.target != nil else { return package(current.path, like: current) }
    let workspace = try workspace(current.path)
    let target = try? workspace.target(named: current.targetName)
    return target.map { FoundProject(current.path, target: $0) }
  }

  private func package(_ path: ProjectPath, like current: FoundProject) -> FoundProject {
    let name = current.targetName.flatMap { packageHas($0, in: path.folder) ? $0 : nil }
    return FoundProject(path, targetName: name)
  }

  private static func areSame(_ one: FoundProject, _ other: FoundProject) -> Bool {
    guard let first = one.target, let second = other.target else {
      return Paths.absolute(one.path.path) == Paths.absolute(other.path.path)
    }
    return first.isSame(as: second)
  }

  /// Whether the work tree has it too, as something other than `current`.
  private static func stillExists(_ old: FoundProject, besides current: FoundProject) -> Bool {
    guard ProjectPath(old.path.path, in: ProjectTree()) == old.path, !areSame(old, current) else {
      return false
    }
    guard let name = old.target?.name else { return true }
    return (try? Workspace(old.path).target(named: name)) != nil
  }
}
