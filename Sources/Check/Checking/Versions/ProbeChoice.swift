import Declarations
import Probes

/// Chooses the probes that some versions of a large app are compiled with.
///
/// A costly probe is left out unless the update has changed what it says itself. Its statements are
/// still lifted, and it is taken in after all if the ledger would be left with a doubt.
struct ProbeChoice {
  private let versions: [AppCode]

  init(among versions: [AppCode]) {
    self.versions = versions
  }

  func narrow() {
    let changed = versions.flatMap { code in
      code.costlyProbes.filter { hasChanged($0, in: code) }
    }
    let keys = Set(changed.map(\.key))
    // A changed reader shows nothing without its writer, which is mostly of the same type.
    let owners = Set(changed.filter { !$0.isLifted }.compactMap(\.entity.owner))
    for code in versions {
      code.probes = code.allProbes.filter { probe in
        !code.costlyProbes.contains(probe) || keys.contains(probe.key)
          || probe.entity.owner.map(owners.contains) == true || code.movers.contains(probe.entity)
      }
    }
  }

  /// Takes in the probes that may settle doubts about these declarations. Says whether there are any.
  func widen(for titles: Set<String>) -> Bool {
    let doubted = versions.flatMap(\.graph.entities).filter { titles.contains($0.title) }
    let owners = Set(doubted.compactMap(\.owner))
    var hasGrown = false
    for code in versions where !titles.isEmpty {
      let chosen = Set(code.probes)
      code.probes = code.allProbes.filter { probe in
        chosen.contains(probe) || titles.contains(probe.title)
          || probe.entity.owner.map(owners.contains) == true
      }
      if code.probes.count > chosen.count { hasGrown = true }
    }
    return hasGrown
  }

  private func hasChanged(_ probe: Probe, in code: AppCode) -> Bool {
    versions.contains { other in
      guard other !== code else { return false }
      let namesakes = other.graph.entities.filter { $0.title == probe.title }
      return !namesakes.contains { isSame(probe, in: code, as: $0, in: other) }
    }
  }

  private func isSame(_ probe: Probe, in code: AppCode, as twin: Entity, in other: AppCode) -> Bool {
    let (own, theirs) = (code.fingerprints, other.fingerprints)
    let saysSame = own.ownAccesses(of: probe.entity) == theirs.ownAccesses(of: twin)
    guard !probe.isLifted else { return saysSame }
    guard own.plainUses(of: probe.entity) == theirs.plainUses(of: twin) else { return false }
    guard !saysSame else { return true }
    // Only a constant or a type beneath it has changed, and its lifted statements have that too.
    let hasSameText =
      code.storage.fingerprints.hash(of: probe.entity) == other.storage.fingerprints.hash(of: twin)
    return hasSameText && code.allProbes.contains { $0.isLifted && $0.entity == probe.entity }
  }
}
