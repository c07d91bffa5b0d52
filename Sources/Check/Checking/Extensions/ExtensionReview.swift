import Basics
import Declarations
import Masking
import Probes
import Results

/// Gives the secrets that an extension reads, and its sites, their status in the ledger.
struct ExtensionReview {
  let trial: ExtensionTrial
  private var name: String { trial.current.name }

  /// The same in two versions in which neither the extension nor its app has changed.
  private var fingerprint: UInt64 { trial.current.fingerprint &+ trial.app.fingerprints.everything }

  func fill(_ ledger: inout Ledger, from drilled: [AppVerdict.Drilled]) throws {
    let baseline = trial.baseline?.id
    if case .run(let new, let old) = trial.state {
      addReads(in: drilled.filter { $0.story.process?.update.version === new.version }, to: &ledger)
      if let own = trial.ownSecrets {
        let stories = drilled.filter { $0.story.release?.version === old?.version }
        ledger.addSecrets(of: own, from: stories)
      }
    }
    let doubts = trial.doubts.map { secret, reason in
      SiteReview.Unrun(
        subject: secret, position: reason.position ?? trial.current.position,
        doubt: reason.message, fingerprint: fingerprint)
    }
    for site in doubts + unrun + unknowns {
      ledger.add(trial.current.naming(site), baseline: baseline)
    }
    if let own = trial.ownSecrets { try ledger.addHazards(of: own, named: trial.current.naming) }
  }

  private func addReads(in drilled: [AppVerdict.Drilled], to ledger: inout Ledger) {
    let mask = Mask(secrets: [])
    for secret in drilled.flatMap(\.story.secrets).map(\.name).distinct {
      let own = drilled.filter { $0.story.secrets.contains { $0.name == secret } }
      let reading = own[0].story.process?.update.script.reads[secret]
      var record = StorageRecord(secret: mask.hide(secret), status: .judged)
      record.baseline = trial.baseline.map { mask.hide($0.id) }
      record.savedBy = mask.hide(
        own[0].story.release?.script.saves.first?.probe.title ?? "the launch")
      record.readBy = mask.hide(reading.map { "\($0.probe.title) in \(name)" } ?? name)
      ledger.add(record, results: own.map(\.judgement.result), fingerprint: fingerprint)
    }
  }

  private var unknowns: [SiteReview.Unrun] {
    guard let new = try? trial.current.code.get(), let old = try? trial.earlier?.code.get() else {
      return []
    }
    return new.unknowns.differences(from: old.unknowns) + new.unseen.doubts(since: old.unseen)
  }

  private var unrun: [SiteReview.Unrun] {
    switch trial.state {
    case .unchanged: trial.current.sitesAsUnchanged
    case .judgedInApp: []
    case .run(let new, let old): sites(of: new, against: old).map(doubtingIfAffected)
    case .stopped(let reason):
      trial.isSame
        ? trial.current.sitesAsUnchanged.map(doubtingIfAffected)
        : [
          SiteReview.Unrun(
            subject: name, position: reason.position ?? trial.current.position,
            doubt: reason.message, fingerprint: fingerprint)
        ]
    }
  }

  private func sites(of new: ProvenVersion, against old: ProvenVersion?) -> [SiteReview.Unrun] {
    var found = SiteReview(new, against: old).unrun
    if old == nil, trial.baseline != nil { found += sitesOfNewExtension(new) }
    if let old { found += unmatchedReads(of: new).changes(from: unmatchedReads(of: old)) }
    // The app's trial has planted what a move looks for, and has run that same code.
    let shared = Set(trial.app.movers.map(\.title)).intersection(new.code.movers.map(\.title))
    return found.filter { !shared.contains($0.subject) }
  }

  private func unmatchedReads(of version: ProvenVersion) -> UnmatchedReads {
    let parts = trial.stories.flatMap { [$0.process?.update, $0.process?.precedent] }
    let own = parts.compactMap(\.self).filter { $0.version === version.version }
    return UnmatchedReads(of: version, besides: own.flatMap(\.script.reads.values))
  }

  private func sitesOfNewExtension(_ new: ProvenVersion) -> [SiteReview.Unrun] {
    let coverage = Coverage(new.version)
    let own = new.code.calledSites.filter { !coverage.hasRun($0, isAsBefore: false) }.map {
      SiteReview.Unrun(
        subject: $0.holder.title, position: $0.position, doubt: coverage.whyNotRun($0),
        fingerprint: new.code.fingerprints.whole($0))
    }
    let known = Set(trial.baseline?.sources.foreignKeychainFiles.map(\.hash) ?? [])
    let foreign = new.code.sources.foreignKeychainFiles.filter { !known.contains($0.hash) }.map {
      SiteReview.Unrun(
        subject: $0.name, position: SourcePosition(file: $0.path),
        doubt: "it is Objective-C or C, which keydrill cannot run", fingerprint: $0.hash)
    }
    return own + foreign
  }

  /// Code that is as it was reads what it did only while the secret is where it was, and in reach.
  private func doubtingIfAffected(_ site: SiteReview.Unrun) -> SiteReview.Unrun {
    guard site.doubt == nil, let change else { return site }
    return SiteReview.Unrun(
      subject: site.subject, position: site.position,
      doubt: "it was not run, and \(change)\nhelp: write a scenario that has it under 'processes'",
      fingerprint: fingerprint)
  }

  private var change: String? {
    if let secret = trial.altered.first { return "the app now keeps '\(secret)' in another way" }
    guard let now = try? trial.current.code.get(), let before = try? trial.earlier?.code.get()
    else { return nil }
    let lost = before.app.client.groups.first { !now.app.client.groups.contains($0) }
    return lost.map { "the extension has lost the group \($0)" }
  }
}
