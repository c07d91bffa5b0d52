import Basics
import Drill
import Gate
import Masking
import Results

/// The stories of one trial, drilled, and its ledger.
struct AppVerdict {
  struct Drilled {
    var story: Story
    var judgement: Judgement
  }

  private(set) var drilled: [Drilled] = []
  /// The results that need no story.
  private(set) var others: [ScenarioResult] = []
  var ledger: Ledger = Ledger()
  private(set) var trial: UpdateTrial?

  /// The results of the stories that reached a verdict. The ledger speaks for the others.
  var results: [ScenarioResult] {
    others
      + drilled.map(\.judgement.result).filter { $0.verdict == .pass || $0.verdict == .fail }
      .sorted { $0.mildness < $1.mildness }
  }

  init() {}

  /// `drill` gives nil for a story that is left out.
  init(_ trial: UpdateTrial, with engine: Drill, drill: (Story) throws -> Drilled?) throws {
    self.trial = trial
    for old in trial.baselines {
      let change = EntitlementsChange(from: old, to: trial.code)
      others += [try change.result(with: engine)].compactMap(\.self)
      ledger.obstacles += [change.obstacle].compactMap(\.self)
      ledger.notes += change.remarks
    }
    drilled = try trial.allStories.compactMap(drill)
    for index in drilled.indices { blame(&drilled[index], since: trial.baselines.first) }
    var repetitions = Repetitions()
    let worstFirst = drilled.indices.sorted {
      drilled[$0].judgement.result.mildness < drilled[$1].judgement.result.mildness
    }
    for index in worstFirst { repetitions.fold(in: &drilled[index].judgement.result) }
    if let new = trial.new { fillLedger(for: new, in: trial) }
    for own in trial.extensions { try ExtensionReview(trial: own).fill(&ledger, from: drilled) }
    for comparison in trial.comparisons where !trial.isCutShort {
      try ledger.addHazards(of: comparison)
    }
    for old in trial.baselines {
      let doubts =
        trial.code.unknowns.differences(from: old.unknowns)
        + trial.code.unseen.doubts(since: old.unseen)
      for site in doubts { ledger.add(site, baseline: old.id) }
    }
  }

  /// Changes every finding, and then gives each result the verdict that its findings now call for.
  mutating func amendFindings(isStrict: Bool, _ amend: (inout Finding) -> Void) {
    func revise(_ result: inout ScenarioResult) {
      for index in result.findings.indices { amend(&result.findings[index]) }
      let fails = result.findings.contains { !$0.isExcused && (isStrict || $0.severity == .error) }
      if result.verdict == .fail, !fails { result.verdict = .pass }
    }
    for index in drilled.indices { revise(&drilled[index].judgement.result) }
    for index in others.indices { revise(&others[index]) }
    for index in ledger.findings.indices { amend(&ledger.findings[index]) }
  }

  private func blame(_ drilled: inout Drilled, since newest: AppCode?) {
    pointAtCode(&drilled.judgement.result, of: drilled.story)
    let (story, findings) = (drilled.story, drilled.judgement.result.findings)
    let (suspect, before) = story.suspect
    guard let old = before ?? newest,
      findings.contains(where: { $0.alreadyIn == nil })
    else { return }
    let probes = suspect.script.calls.map(\.probe).distinct
    let blamer = Blamer(
      changes: ChangedLines(from: old, to: suspect.version.code, running: probes),
      reads: suspect.script.reads)
    for index in findings.indices where findings[index].alreadyIn == nil {
      blamer.blame(&drilled.judgement.result.findings[index], isNew: story.release != nil)
    }
  }

  /// The user did not write the scenario, so what the engine lays at its door is the reader's.
  private func pointAtCode(_ result: inout ScenarioResult, of story: Story) {
    func location(about secret: MaskedText?) -> Location? {
      let script = story.update.script
      let call = secret.flatMap { script.reads[$0.text]?.call } ?? script.calls.last
      return call.map { Location($0.probe.entity.position, mask: Mask(secrets: [])) }
    }
    for (index, finding) in result.findings.enumerated() where finding.location.file == result.file
    {
      result.findings[index].location = location(about: finding.secret) ?? finding.location
    }
    for (index, note) in result.notes.enumerated() where note.location?.file == result.file {
      result.notes[index].location = location(about: result.secrets?.first)
    }
    for (index, problem) in result.problems.enumerated()
    where problem.location?.file == result.file {
      result.problems[index].location = location(about: result.secrets?.first)
    }
  }

  private mutating func fillLedger(for new: ProvenVersion, in trial: UpdateTrial) {
    for comparison in trial.comparisons {
      let own = drilled.filter {
        $0.story.release?.version === comparison.old.version && $0.story.process == nil
      }
      ledger.addSecrets(of: comparison, from: own)
    }
    if !trial.comparisons.isEmpty {
      let paired = trial.comparisons.flatMap(\.pairings.values).compactMap(\.successor?.name)
      ledger.addNewSecrets(of: new, besides: Set(paired))
    }
    for planted in drilled where planted.story.release == nil {
      ledger.addPlanted(planted.story, result: planted.judgement.result)
    }
    let olds = trial.comparisons.map(\.old)
    for old in olds.isEmpty ? [nil] : olds as [ProvenVersion?] {
      // What is left for the next check is said once.
      let review = SiteReview(new, against: old)
      for site in trial.isCutShort ? review.unchanged : review.unrun {
        ledger.add(site, baseline: old?.code.id)
      }
    }
    if trial.isCutShort {
      let reason =
        "the rest of the app, its extensions and all faults are not judged until this loss is mended or waived"
      ledger.obstacles.append(NoVerdict(reason))
    }
    for doubt in trial.doubts { addDoubt(doubt, in: new.code, against: olds.first?.code) }
  }

  /// A move that cannot be followed is as it was if its declaration is.
  private mutating func addDoubt(_ doubt: NoVerdict, in code: AppCode, against old: AppCode?) {
    let position = doubt.position ?? code.app.spec.position
    let entity = code.graph.entities.first { $0.contains(position) }
    let fingerprint = code.fingerprints.whole([entity].compactMap(\.self))
    let earlier = old?.graph.entities.filter { $0.title == entity?.title } ?? []
    let isSame = earlier.contains { old?.fingerprints.whole([$0]) == fingerprint }
    let site = SiteReview.Unrun(
      subject: entity?.title ?? code.app.name, position: position,
      doubt: isSame ? nil : doubt.message, fingerprint: fingerprint)
    ledger.add(site, baseline: old?.id)
  }
}

extension ScenarioResult {
  /// How many faults its plainest error needs. What happens to every user comes first.
  fileprivate var mildness: Int {
    findings.filter { $0.severity == .error }.map { $0.faults.count + $0.setup.count }.min() ?? .max
  }
}
