import Declarations
import Probes

/// The reads of an extension that ran and were never given anything, as when the app's save cannot run.
///
/// To have run such a read shows nothing about it, so it is judged only by being as it was.
struct UnmatchedReads {
  private let code: AppCode
  private let sites: [Access]

  /// `readings` are those by which it gets what its app saves.
  init(of version: ProvenVersion, besides readings: [Reading]) {
    let code = version.code
    let ownSaves = version.roles.saves.filter { $0.writer.map { code.isCalled($0.probe) } != false }
    let given = readings + ownSaves.flatMap(\.secrets).flatMap(\.readings)
    let matched = code.graph.descendants(of: given.map(\.probe.entity))
    self.code = code
    sites = code.calledSites.filter { site in
      site.effects.overlaps(.reads) && !site.effects.overlaps(.changes)
        && !matched.contains(site.holder)
    }
  }

  /// Those that are new, if one of the baseline's is gone.
  func changes(from old: UnmatchedReads) -> [SiteReview.Unrun] {
    let now = Set(code.calledSites.map(code.fingerprints.whole))
    let before = Set(old.code.calledSites.map(old.code.fingerprints.whole))
    guard old.sites.contains(where: { !now.contains(old.code.fingerprints.whole($0)) }) else {
      return []
    }
    let doubt = """
      it is not as in \(old.code.id), and nothing was seen to save what it read there
      help: write a scenario that has it under 'processes'
      """
    return sites.filter { !before.contains(code.fingerprints.whole($0)) }.map {
      SiteReview.Unrun(
        subject: $0.holder.title, position: $0.position, doubt: doubt,
        fingerprint: code.fingerprints.whole($0))
    }
  }
}
