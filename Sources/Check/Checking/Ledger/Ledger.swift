import Basics
import Drill
import Masking
import Probes
import Results
import ScenarioFile
import Scenarios

/// The status of every secret and every site. The verdict on what was not run is made from it alone.
struct Ledger {
  struct Entry {
    var record: StorageRecord
    /// The same in two versions that have the same code here.
    var fingerprint: UInt64 = 0
  }

  private(set) var entries: [Entry] = []
  /// What is wrong and needs no drill to show it.
  var findings: [Finding] = []
  /// Why a clean result is no pass.
  var obstacles: [NoVerdict] = []
  var notes: [String] = []

  private let mask: Mask = Mask(secrets: [])

  /// `stories` are the comparison's.
  mutating func addSecrets(of comparison: Comparison, from stories: [AppVerdict.Drilled]) {
    for save in comparison.old.roles.saves {
      for pairing in save.secrets.compactMap({ comparison.pairings[$0.name] }) {
        // By the story, since a result that has no verdict names no secret.
        let own = stories.filter { $0.story.secrets.contains { $0.name == pairing.secret.name } }
          .map(\.judgement.result)
        // Its stories were left out by a tag or a shard.
        guard pairing.reading == nil || !own.isEmpty else { continue }
        entries.append(entry(for: pairing, savedBy: save, in: comparison, results: own))
      }
    }
  }

  /// The secrets that the new code saves and no baseline does.
  mutating func addNewSecrets(of new: ProvenVersion, besides successors: Set<String>) {
    for secret in new.roles.secrets where !successors.contains(secret.name) {
      var record = StorageRecord(secret: mask.hide(secret.name), status: .judged)
      record.place = mask.hide(secret.place.label(for: new.version.client))
      record.readBy = secret.topReadings.first.map { mask.hide($0.probe.title) }
      record.outcome = .new
      entries.append(Entry(record: record))
    }
  }

  mutating func addPlanted(_ story: Story, result: ScenarioResult) {
    for secret in story.secrets {
      var record = StorageRecord(secret: mask.hide(secret.name), status: .judged)
      record.place = mask.hide(secret.from.label(for: story.update.version.client))
      record.readBy = mask.hide(story.title)
      record.outcome = Self.harm(to: secret.name, in: [result]) ?? .moved
      if let problem = Self.problem(in: [result]) {
        record.doubt(problem.message, at: problem.location)
      }
      entries.append(
        Entry(record: record, fingerprint: story.update.version.code.fingerprints.everything))
    }
  }

  /// A secret that these results have followed.
  mutating func add(_ record: StorageRecord, results: [ScenarioResult], fingerprint: UInt64) {
    var record = record
    record.outcome = Self.harm(to: record.secret.text, in: results) ?? .kept
    if let problem = Self.problem(in: results) {
      record.doubt(problem.message, at: problem.location)
    }
    entries.append(Entry(record: record, fingerprint: fingerprint))
  }

  mutating func add(_ site: SiteReview.Unrun, baseline: String?) {
    var record = StorageRecord(secret: mask.hide(site.subject), status: .unchanged)
    record.location = Location(site.position, mask: mask)
    record.baseline = baseline.map(mask.hide)
    if let doubt = site.doubt { record.doubt(mask.hide(doubt), at: record.location) }
    let listed = entries.firstIndex {
      $0.record.secret == record.secret && ($0.record.status == record.status || site.doubt == nil)
    }
    guard let listed else {
      return entries.append(Entry(record: record, fingerprint: site.fingerprint))
    }
    // One entry stands for all the open sites of a declaration, so a change to any must show.
    if site.doubt != nil { entries[listed].fingerprint &+= site.fingerprint }
  }

  /// It runs more of both versions, and so comes after the review of their sites.
  mutating func addHazards(
    of comparison: Comparison, named name: (SiteReview.Unrun) -> SiteReview.Unrun = \.self
  ) throws {
    let baseline = comparison.old.code.id
    do {
      let older = try OlderPlaces(in: comparison)
      for site in try Hazards(in: comparison).all() + older.doubts {
        add(name(site), baseline: baseline)
      }
    } catch let request as StopRequest {
      // What the stories have found still stands.
      obstacles.append(NoVerdict("hazards were not sought before \(request.phrase)"))
    } catch let reason as NoVerdict {
      obstacles.append(reason)
    }
  }

  /// Makes a secret that was judged only by its failure one that is not judged.
  mutating func reopen(_ secret: MaskedText, for problem: Problem) {
    for index in entries.indices where entries[index].record.secret == secret {
      let record = entries[index].record
      guard record.status == .judged, record.outcome != .new else { continue }
      entries[index].record.doubt(problem.message, at: problem.location)
    }
  }

  /// Gives each entry that is not judged the reason for which it is accepted, if `reason` has one.
  mutating func excuse(as status: StorageRecord.Status, _ reason: (Entry) -> String?) {
    for index in entries.indices where entries[index].record.status == .notJudged {
      guard let reason = reason(entries[index]) else { continue }
      (entries[index].record.status, entries[index].record.reason) = (status, mask.hide(reason))
    }
  }

  /// The ledger as one more scenario, which is incomplete while anything is not judged.
  func result(at file: String, isStrict: Bool) -> ScenarioResult {
    let open = entries.map(\.record).filter { $0.status == .notJudged }.distinct {
      [$0.reason?.text, $0.location?.file.text, $0.location.map { "\($0.line)" }]
    }
    let problems =
      open.map {
        Problem(
          mask.hide("'\($0.secret)' is not judged: \($0.reason ?? "")\n\(Waiver.advice(for: $0))"),
          at: $0.location)
      }
      + obstacles.map {
        Problem(mask.hide($0.message), at: $0.position.map { Location($0, mask: mask) })
      }
    let fails = isStrict && findings.contains { !$0.isExcused }
    var result = ScenarioResult(
      name: "every use of a secret is accounted for", file: mask.hide(file),
      verdict: fails ? .fail : problems.isEmpty ? .pass : .incomplete)
    result.problems = problems
    result.findings = findings
    result.notes = notes.map { Problem(mask.hide($0)) }
    return result
  }

  private mutating func entry(
    for pairing: Pairing, savedBy save: Save, in comparison: Comparison, results: [ScenarioResult]
  ) -> Entry {
    let (secret, old) = (pairing.secret, comparison.old)
    var record = StorageRecord(secret: mask.hide(secret.name), status: .judged)
    record.baseline = mask.hide(old.code.id)
    record.place = mask.hide(secret.place.label(for: old.version.client))
    record.savedBy = mask.hide(save.writer?.probe.title ?? "the launch")
    record.readBy = pairing.reading.map { mask.hide($0.probe.title) }
    switch pairing.fate {
    case .read:
      let places = results.flatMap { $0.places ?? [] }.filter { $0.secret == record.secret }
      record.outcome =
        Self.harm(to: secret.name, in: results)
        ?? (places.contains { $0.from != $0.to } ? .moved : .kept)
      if let problem = Self.problem(in: results) {
        record.doubt(problem.message, at: problem.location)
      }
    case .gone(let staysBehind):
      record.outcome = .dropped
      if staysBehind { findings.append(leftover(record, in: comparison.new.code)) }
    case .doubtful(let doubt):
      record.doubt(mask.hide(doubt.message), at: doubt.position.map { Location($0, mask: mask) })
    }
    if record.status == .notJudged, comparison.isUnchanged, !pairing.isLost {
      (record.status, record.reason) = (.unchanged, nil)
    }
    return Entry(record: record, fingerprint: comparison.new.code.fingerprints.everything)
  }

  private func leftover(_ record: StorageRecord, in code: AppCode) -> Finding {
    let message = "no code reads '\(record.secret)' any more, and it stays at \(record.place ?? "")"
    let position = code.storage.sites.first?.position ?? code.app.spec.position
    var finding = Finding(
      check: .cleanup, severity: .warning, secret: record.secret,
      case: StableHash.shortHex(of: message), message: mask.hide(message),
      location: Location(position, mask: mask))
    finding.help = "if the feature is gone, delete its item at launch; if it is not, read it again"
    return finding
  }

  private static func harm(to secret: String, in results: [ScenarioResult]) -> StorageRecord
    .Outcome?
  {
    let errors = results.flatMap(\.findings).filter {
      $0.secret?.text == secret && $0.severity == .error
    }
    guard !errors.isEmpty else { return nil }
    return errors.contains { $0.check == .readable } ? .unreadable : .atRisk
  }

  /// Why some story has no verdict, if none has failed.
  private static func problem(in results: [ScenarioResult]) -> Problem? {
    guard !results.contains(where: { $0.verdict == .fail }) else { return nil }
    return results.filter { $0.verdict != .pass }.lazy.map {
      $0.problems.first ?? Problem("its search was cut short")
    }.first
  }
}

extension StorageRecord {
  fileprivate mutating func doubt(_ reason: MaskedText, at location: Location?) {
    (status, outcome) = (.notJudged, nil)
    (self.reason, self.location) = (reason, location)
  }
}

extension StableHash {
  fileprivate static func shortHex(of text: String) -> String {
    var hash = StableHash()
    hash.add(text.utf8)
    return hash.shortHex
  }
}
