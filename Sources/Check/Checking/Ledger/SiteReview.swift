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
  }

  private let new: ProvenVersion
  private let old: ProvenVersion?
  private let coverage: Coverage

  init(_ new: ProvenVersion, against old: ProvenVersion?) {
    self.new = new
    self.old = old
    coverage = Coverage(new.version)
  }

  /// How many places of the new code were looked at.
  var siteCount: Int { accesses(in: new.code).count + new.code.sources.foreignKeychainFiles.count }

  var unrun: [Unrun] {
    let all = newSites + oldSites + foreignFiles
    return all.filter { $0.doubt != nil } + all.filter { $0.doubt == nil }
  }

  /// With no baseline there is nothing to compare a save or a read with, and only moves are judged.
  private func accesses(in code: AppCode) -> [Access] {
    let moves = code.movers.filter {
      !code.storage.wrappers.isWrapper($0) || !code.storage.plain.uses(in: $0).isEmpty
    }.flatMap(code.graph.accesses(in:))
      .filter { $0.effects.overlaps(.changesKeychain) }
    let all = old == nil ? moves : code.storage.sites + moves + code.launchChanges
    return all.distinct.filter { code.storage.callers.isCalled($0.holder) }
  }

  private var newSites: [Unrun] {
    let earlier = old.map { old in (old.code.fingerprints, accesses(in: old.code)) }
    let wholes = Set(earlier.map { prints, sites in sites.map(prints.whole) } ?? [])
    let owns = Set(earlier.map { prints, sites in sites.map(prints.own) } ?? [])
    let prints = new.code.fingerprints
    return accesses(in: new.code).compactMap { access in
      guard !coverage.hasRun(access, isAsBefore: owns.contains(prints.own(access))) else {
        return nil
      }
      let isSame = wholes.contains(prints.whole(access))
      return Unrun(
        subject: access.holder.title, position: access.position,
        doubt: isSame ? nil : coverage.whyNotRun(access), fingerprint: prints.whole(access))
    }
  }

  /// What the baseline saves with code that could not be run, or that nothing was seen to read.
  private var oldSites: [Unrun] {
    guard let old else { return [] }
    let coverage = Coverage(old.version)
    let unread = Set(old.roles.unread.compactMap(\.call).flatMap(\.probe.accesses))
    let current = Set(new.code.storage.sites.map(new.code.fingerprints.whole))
    let owns = Set(
      new.code.storage.sites.filter { self.coverage.hasRun($0, isAsBefore: true) }.map(
        new.code.fingerprints.own))
    let saves = old.code.storage.sites.filter { site in
      site.effects.contains(.writesKeychain) && old.code.storage.callers.isCalled(site.holder)
        && !old.code.movers.contains(site.holder)
    }
    return saves.compactMap { site in
      let hasRun = coverage.hasRun(site, isAsBefore: true)
      let isReadBack = old.roles.saves.contains { save in
        save.writer.map { old.code.graph.descendants(of: [$0.probe.entity]).contains(site.holder) }
          == true
      }
      guard !hasRun || (unread.contains(site) && !isReadBack) else { return nil }
      let fingerprint = old.code.fingerprints.whole(site)
      let isSame =
        current.contains(fingerprint)
        || (hasRun && owns.contains(old.code.fingerprints.own(site)) && writesAlike(site))
      let reason = hasRun ? "nothing was seen to read back what it saves" : coverage.whyNotRun(site)
      let position =
        new.code.graph.entities.first { $0.title == site.holder.title }?.position ?? site.position
      return Unrun(
        subject: site.holder.title, position: position,
        doubt: isSame ? nil : "in \(old.code.id), \(reason)",
        fingerprint: fingerprint &+ successorFingerprint(of: site))
    }
  }

  /// Of the new code that stands where a site of the baseline stood, or else of all of it.
  private func successorFingerprint(of site: Access) -> UInt64 {
    let prints = new.code.fingerprints
    let successors = new.code.storage.sites.filter { $0.holder.title == site.holder.title }
    return successors.isEmpty ? prints.everything : successors.map(prints.whole).reduce(0, &+)
  }

  /// Whether both versions leave the very same on the device with the calls of a declaration.
  private func writesAlike(_ site: Access) -> Bool {
    let before = old?.roles.unread.filter { $0.call?.probe.entity == site.holder } ?? []
    return before.allSatisfy { write in
      new.roles.unread.contains { other in
        other.slots == write.slots
          && write.slots.isDisjoint(with: write.store.slots(differingFrom: other.store))
      }
    }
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
