import Apps
import Basics
import Drill
import Gate
import Masking
import OSSupport
import Projects
import Results
import ScenarioFile
import Scenarios
import SwiftHost

/// `keydrill check` for one app: what did its last releases save, and can this code still read it?
package struct UpdateCheck {
  package private(set) var app: AppRecord
  package private(set) var baselines: [BaselineRecord] = []
  package private(set) var results: [ScenarioResult] = []
  package private(set) var storage: [StorageRecord] = []
  /// The waivers that covered something.
  private(set) var usedWaivers: Set<SourcePosition> = []
  /// False where `--since` has shown that there is nothing to run.
  private(set) var hasRun: Bool = false
  var waivers: [Waiver] { options.waivers }

  private var options: CheckOptions
  private let gate: Gate
  private let reader: VersionReader
  private(set) var verdict: AppVerdict = AppVerdict()
  private let mask: Mask = Mask(secrets: [])

  package init(_ checked: CheckedApp, options: CheckOptions, gate: Gate, record: StoryRecorder?)
    throws
  {
    self.options = options
    self.gate = gate
    var host = gate.hostOptions
    // It calls functions that the user never named.
    host.requiresConfinement = true
    try host.checkConfinement()
    reader = VersionReader(options: options, host: host)
    app = AppRecord(
      name: mask.hide(checked.name), bundleID: checked.identity?.bundleID.map(mask.hide),
      configuration: checked.configuration.map(mask.hide),
      comparison: "with no release to compare with")
    let base = try options.since.map { try PullRequestBase($0, of: checked, reader: reader) }
    if let base, let ledger = try base.ledger(ifUntouchedBy: checked) {
      verdict.ledger = ledger
      app.comparison = mask.hide(
        "in which nothing that decides what is stored has changed since \(base.ref)")
    } else {
      try excuse(since: base, against: run(checked, record: record))
      if isCutShort,
        !verdict.results.contains(where: { $0.verdict == .fail })
      {
        // The loss is waived or known, and so the rest decides.
        self.options.stopsAtPlainLoss = false
        try excuse(since: base, against: run(checked, record: record))
      }
      hasRun = true
    }
    results =
      verdict.results + [
        verdict.ledger.result(at: checked.path, isStrict: gate.drill.options.strict)
      ]
    storage = verdict.ledger.entries.map(\.record)
    for index in storage.indices { storage[index].app = app.name }
  }

  /// Whether it is a library in which no version has a site, and whose dependencies are all here.
  var isIdleLibrary: Bool {
    guard let trial = verdict.trial, verdict.results.isEmpty, storage.isEmpty else { return false }
    return trial.new == nil && trial.code.storage.isLibrary && trial.code.sources.missing.isEmpty
  }

  /// Whether it ended at a plain loss in a large app, and left the rest unjudged.
  package var isCutShort: Bool { verdict.trial?.isCutShort == true }

  package var storyCount: Int { verdict.drilled.count }

  /// The number of the first story in which a secret moves from a place.
  package func story(movingFrom place: Place) -> Int? {
    verdict.drilled.firstIndex { drilled in
      let label = mask.hide(place.label(for: drilled.story.update.version.client))
      return drilled.story.secrets.contains { $0.from == place }
        || drilled.judgement.result.places?.contains { $0.from == label && $0.to != label } == true
    }
  }

  /// A story as a scenario that stays right after the next release.
  package func draft(ofStory number: Int, at path: String) throws -> ScenarioDraft {
    let drilled = verdict.drilled[number]
    return try drilled.story.draft(
      at: path, snapshotAt: ScenarioDraft.stem(of: path) + ".snapshot.yaml",
      inherited: drilled.judgement.result.findings.filter { $0.alreadyIn != nil },
      followsReleases: true)
  }

  /// Gives the baselines that it has found.
  private mutating func run(_ checked: CheckedApp, record: StoryRecorder?) throws
    -> [ReleaseBaseline]
  {
    let search = try BaselineSearch(
      for: checked, named: options.baselines, releases: options.releases, fetches: options.fetches,
      environment: reader.host.environment)
    var found: [ReleaseBaseline] = []
    if case .found(let releases) = search { found = releases }
    baselines = found.map { BaselineRecord(ref: mask.hide($0.ref), commit: $0.commit) }
    do {
      verdict = try judge(checked, against: found, record: record)
    } catch let request as StopRequest {
      verdict.ledger.obstacles = [NoVerdict("nothing was judged before \(request.phrase)")]
    }
    if let commit = found.last?.commit { nameCommits(since: commit, in: checked) }
    switch search {
    case .found:
      let names = found.map { $0.ref + ($0.explanation.map { " (\($0))" } ?? "") }
      app.comparison = mask.hide("against " + names.joined(separator: ", "))
    case .declined: app.comparison = "its migrations alone, with no release to compare with"
    case .unreadable(let reason, let help):
      verdict.ledger.obstacles.append(
        NoVerdict("what the last release saved is not judged: \(reason)\nhelp: \(help)"))
    }
    return found
  }

  /// Applies the waivers, and takes what the base of a pull request has too off its account.
  private mutating func excuse(since base: PullRequestBase?, against found: [ReleaseBaseline])
    throws
  {
    let isStrict = gate.drill.options.strict
    usedWaivers = verdict.apply(options.waivers, isStrict: isStrict)
    if let base, verdict.hasAnythingToExcuse {
      let earlier = try base.verdict { try judge($0, against: found, record: nil) }
      verdict.excuseKnown(in: earlier, named: base.ref, isStrict: isStrict)
      // A known failure may have stood in front of a doubt that a waiver names.
      usedWaivers.formUnion(verdict.waiveUnjudged(options.waivers))
    }
    verdict.adviseOnFailures(isStrict: isStrict)
  }

  private func judge(
    _ checked: CheckedApp, against found: [ReleaseBaseline], record: StoryRecorder?
  ) throws -> AppVerdict {
    let (new, old) = try reader.read(checked, against: found)
    let trial = UpdateTrial(
      new, against: old, options: options, host: reader.host, stopRequest: gate.drill.stopRequest)
    let hasSites = ([new] + old).contains {
      !$0.storage.sites.isEmpty || !$0.sources.foreignKeychainFiles.isEmpty
    }
    if hasSites { try trial.run() }
    if !trial.isCutShort {
      try reader.addExtensions(to: old + [new])
      trial.extensions = try ExtensionTrial.all(beside: trial, host: reader.host)
    }
    record?.expect(stories: trial.allStories.count)
    var verdict = try AppVerdict(trial, with: gate.drill) { story in
      let name = record?.name(for: story) ?? story.title
      let path = try record?.write(story, as: name) ?? name
      guard record?.selects(path) != false else { return nil }
      var drilled = story
      let judgement = try StoryJudge(gate: gate).judge(&drilled, at: path)
      if drilled.faults != story.faults { _ = try record?.write(drilled, as: name) }
      return AppVerdict.Drilled(story: drilled, judgement: judgement)
    }
    if verdict.ledger.entries.isEmpty, verdict.ledger.obstacles.isEmpty {
      let reason =
        hasSites && found.isEmpty
        ? "no move of a secret was found, so nothing was judged\nhelp: name the last release with --baseline"
        : "no code that stores a secret was found, so nothing was judged\nhelp: if a library stores them, run 'keydrill check --fetch'; if another target does, name it with --target"
      verdict.ledger.obstacles.append(NoVerdict(reason))
    }
    return verdict
  }

  private mutating func nameCommits(since release: String, in checked: CheckedApp) {
    guard verdict.results.contains(where: { $0.verdict == .fail }),
      let repository = try? Repository(around: checked.path, environment: reader.host.environment)
    else { return }
    verdict.amendFindings(isStrict: gate.drill.options.strict) { [mask] finding in
      guard finding.severity == .error else { return }
      let (file, line) = (finding.location.file.text, finding.location.line)
      finding.changedIn = repository.lastChange(toLine: line, of: file, since: release).map(
        mask.hide)
    }
  }
}
