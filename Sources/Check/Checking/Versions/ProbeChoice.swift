import Declarations
import Probes

/// Chooses the probes that some versions of a large app are compiled with.
///
/// The light ones come first. They include each site's own statement, which is enough to show most losses.
struct ProbeChoice {
  private let versions: [AppCode]
  /// The costly probes in which the update has changed something, by their keys.
  private let changed: [String: Probe]

  init(among versions: [AppCode]) {
    self.versions = versions
    let found = versions.flatMap { code in
      let light = code.allProbes.filter { $0.isDirect && !code.costlyProbes.contains($0) }
      let called = Set(light.map(\.entity))
      return code.costlyProbes.filter { probe in
        !called.contains(probe.entity)
          && versions.contains { $0 !== code && !$0.hasTwin(of: probe, in: code) }
      }
    }
    changed = Dictionary(found.map { ($0.key, $0) }) { first, _ in first }
    for code in versions { code.probes = code.allProbes.filter { !code.costlyProbes.contains($0) } }
  }

  /// Whether a declaration is left out and has new text, so that its statements may not speak for it.
  func lacksChange(in entity: Entity) -> Bool {
    let texts = versions.map { code in
      let own = code.graph.entities.filter { $0.title == entity.title }
      return Set(own.map(code.storage.fingerprints.hash(of:)))
    }
    return Set(texts).count > 1
      && changed.values.contains { !$0.isLifted && $0.title == entity.title }
  }

  /// Takes in what has changed, what may move a value, and the declarations with these titles. Says
  /// whether any of that is new.
  @discardableResult func widen(toSettle titles: Set<String> = []) -> Bool {
    let doubted = versions.flatMap(\.graph.entities).filter { titles.contains($0.title) }
    // A reader shows nothing without its writer, which is mostly of the same type.
    let owners = Set(
      (doubted + changed.values.filter { !$0.isLifted }.map(\.entity)).compactMap(\.owner))
    var hasGrown = false
    for code in versions {
      let chosen = Set(code.probes)
      code.probes = code.allProbes.filter { probe in
        chosen.contains(probe) || changed[probe.key] != nil || titles.contains(probe.title)
          || probe.entity.owner.map(owners.contains) == true || code.mayMigrate(probe)
      }
      if code.probes.count > chosen.count { hasGrown = true }
    }
    return hasGrown
  }
}

extension AppCode {
  /// Whether it may move a value unasked. Code that is handed a text, or that no launch leads to, signs
  /// a user in.
  fileprivate func mayMigrate(_ probe: Probe) -> Bool {
    let entity = probe.entity
    guard !allProbes.contains(where: { $0.isExcerpt && $0.entity == entity }) else {
      return probe.isExcerpt && launchPath.contains(entity)
    }
    let takesText = entity.detail.parameters.contains { probe.inputs.contains($0.name) }
    let hasLightCall = allProbes.contains {
      $0.isDirect && $0.entity == entity && !costlyProbes.contains($0)
    }
    return !probe.isLifted && movers.contains(entity) && !takesText && !hasLightCall
      && (storage.isLibrary || launchPath.contains(entity)) && storage.removesSomething(in: entity)
  }

  /// Whether it has a declaration that says to storage what another version's probe does.
  fileprivate func hasTwin(of probe: Probe, in other: AppCode) -> Bool {
    let (entity, theirs) = (probe.entity, other.fingerprints)
    return graph.entities.filter { $0.path == entity.path && $0.title == entity.title }.contains {
      twin in
      let saysSame = theirs.ownAccesses(of: entity) == fingerprints.ownAccesses(of: twin)
      guard !probe.isLifted else { return saysSame }
      guard theirs.plainUses(of: entity) == fingerprints.plainUses(of: twin) else { return false }
      guard !saysSame else { return true }
      // Only a constant or a type beneath it has changed, and its lifted statements have that too.
      return other.storage.fingerprints.hash(of: entity) == storage.fingerprints.hash(of: twin)
        && other.allProbes.contains { $0.isLifted && $0.entity == entity }
    }
  }
}
