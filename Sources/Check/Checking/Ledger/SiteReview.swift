import Basics
import Declarations
import Probes
import Results

/// Says of each place where the code uses a secret whether it was run, is unchanged, or is neither.
struct SiteReview {
  /// The sites of one declaration, or one file of Objective-C, that were not run.
  struct Unrun {
    let subject: String
    let position: SourcePosition
    /// Nil if it is the same as in the baseline.
    let doubt: String?
    /// The same in two versions that have the same code here.
    let fingerprint: UInt64
    /// The other declarations that could settle the doubt, if they were run.
    var helpers: [String] = []
  }

  let new: ProvenVersion

  let old: ProvenVersion?
  private let coverage: Coverage

  init(_ new: ProvenVersion, against old: ProvenVersion?) {
    self.new = new
    self.old = old
    coverage = Coverage(new.version)
  }

  /// Those that are the same as in the baseline, for a check that has no use for doubts.
  var unchanged: [Unrun] {
    (newSites(withDoubts: false) + unreadSaves + refusedSaves + foreignFiles).filter {
      $0.doubt == nil
    }
  }

  var unrun: [Unrun] {
    let all = newSites(withDoubts: true) + oldSites + runInVain + foreignFiles
    return all.filter { $0.doubt != nil } + all.filter { $0.doubt == nil }
  }

  /// With no baseline there is nothing to compare a save or a read with, and only moves are judged.
  func accesses(in code: AppCode) -> [Access] {
    let moves = code.movers.filter {
      !code.storage.wrappers.isWrapper($0) || !code.storage.plain.uses(in: $0).isEmpty
    }.flatMap(code.graph.accesses(in:))
      .filter { $0.effects.overlaps(.changesKeychain) }
    let all =
      old == nil
      ? moves : code.storage.sites + code.storage.formatSites + moves + code.launchChanges
    return all.distinct.filter { code.storage.callers.isCalled($0.holder) }
  }

  private func newSites(withDoubts: Bool) -> [Unrun] {
    let earlier = old.map { (code: $0.code, sites: accesses(in: $0.code)) }
    let wholes = Set(earlier.map { $0.sites.map($0.code.fingerprints.whole) } ?? [])
    let prints = new.code.fingerprints
    let sameness = old.map { Sameness(new.code, $0.code) }
    let counterpart = earlier.map { Counterpart($0.code, accesses: $0.sites, of: new.code) }

    return accesses(in: new.code).compactMap { access in
      guard !coverage.hasRun(access, isAsBefore: false) else { return nil }
      let isSame = wholes.contains(prints.whole(access)) || sameness?.holds(for: access) == true
      guard isSame || (withDoubts && !coverage.covers(access, beside: counterpart))
      else {
        return nil
      }
      // The way to a site is worth a line only if it has changed.
      guard
        !isSame || new.code.storage.wrappers.isSite(access)
          || new.code.movers.contains(access.holder)
      else { return nil }
      return Unrun(
        subject: access.holder.title, position: access.position,
        doubt: isSame ? nil : coverage.whyNotRun(access), fingerprint: prints.whole(access))
    }
  }

  /// What the baseline saves with code that could not be run.
  private var oldSites: [Unrun] {
    guard let old else { return [] }
    let coverage = Coverage(old.version)
    let current = Set(new.code.storage.sites.map(new.code.fingerprints.whole))
    let counterpart = Counterpart(new.code, accesses: new.code.storage.sites, of: old.code)

    let saves = old.code.storage.sites.filter { site in
      site.effects.overlaps([.writesKeychain, .changesPlain])
        && old.code.storage.callers.isCalled(site.holder)
        && !old.code.movers.contains(site.holder)
    }
    let sameness = Sameness(old.code, new.code)
    return saves.compactMap { site in
      let fingerprint = old.code.fingerprints.whole(site)
      guard !current.contains(fingerprint), !sameness.holds(for: site),
        !coverage.covers(site, beside: counterpart)
      else { return nil }
      return Unrun(
        subject: site.holder.title, position: position(of: site.holder) ?? site.position,
        doubt: "in \(old.code.id), \(coverage.whyNotRun(site))", fingerprint: fingerprint)
    }
  }

  /// Where the new code has a declaration of the baseline's.
  func position(of entity: Entity) -> SourcePosition? {
    new.code.graph.entities.first { $0.title == entity.title }?.position
  }

  private var foreignFiles: [Unrun] {
    guard let old else { return [] }
    let (before, now) = (
      old.code.sources.foreignKeychainFiles, new.code.sources.foreignKeychainFiles
    )
    let isSameApp = old.code.app.client.groups.first == new.code.app.client.groups.first
    let removed = before.filter { file in
      !now.contains { $0.hash == file.hash || $0.path == file.path }
    }
    return (now + removed).map { file in
      let isSame = isSameApp && [before, now].allSatisfy { $0.contains { $0.hash == file.hash } }
      let doubt =
        "it is Objective-C or C, which keydrill cannot run, and it is not as in \(old.code.id)"
      return Unrun(
        subject: String(file.path.split(separator: "/").last ?? ""),
        position: SourcePosition(file: file.path),
        doubt: isSame ? nil : doubt, fingerprint: file.hash)
    }
  }
}
