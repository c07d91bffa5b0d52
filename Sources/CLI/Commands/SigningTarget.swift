import OSSupport
import Projects

/// Finds the Xcode target that is signed with an entitlements file, for its team and bundle id.
enum SigningTarget {
  /// How many folders above the file a project is looked for.
  private static let reach: Int = 5

  /// The targets of the nearest projects above a source file. None for anything else.
  static func candidates(near path: String) -> [XcodeTarget] {
    guard path.hasSuffix(".entitlements") else { return [] }
    let folders = sequence(first: Paths.parent(of: Paths.absolute(path)), next: Paths.parent)
    for folder in folders.prefix(reach) {
      let projects = Paths.names(in: folder).filter { $0.hasSuffix(".xcodeproj") }
      let targets = projects.flatMap {
        (try? Workspace(.project(Paths.join(folder, $0))))?.targets ?? []
      }
      if !targets.isEmpty { return targets.filter { $0.buildsForIOS && $0.bundleID != nil } }
    }
    return []
  }

  /// For each file its own target, or else the other file's, or else the project's only app.
  ///
  /// An older release's file is usually a copy that no project names.
  static func targets(old: String, new: String) -> (old: XcodeTarget?, new: XcodeTarget?) {
    let (nearOld, nearNew) = (candidates(near: old), candidates(near: new))
    let (ownOld, ownNew) = (only(nearOld, signedWith: old), only(nearNew, signedWith: new))
    // Beside a signed build, which states its own id, nothing needs to be guessed.
    guard [old, new].allSatisfy({ $0.hasSuffix(".entitlements") }) else { return (ownOld, ownNew) }
    let app = only(nearNew.filter { $0.kind == .app })
    return (ownOld ?? ownNew ?? app, ownNew ?? ownOld ?? app)
  }

  private static func only(_ targets: [XcodeTarget], signedWith path: String) -> XcodeTarget? {
    let real = Paths.resolved(path)
    return only(targets.filter { (try? $0.entitlementsFile()).map(Paths.resolved) == .some(real) })
  }

  private static func only(_ targets: [XcodeTarget]) -> XcodeTarget? {
    Set(targets.map(\.bundleID)).count == 1 ? targets.first : nil
  }
}
