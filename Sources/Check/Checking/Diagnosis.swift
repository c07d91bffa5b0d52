import Apps
import Basics
import Declarations
import DeviceModel
import Probes
import Scenarios
import Wire

/// What a check has learnt of an app, as far as writing a patch for it depends on that.
package struct Diagnosis {
  /// A secret that a release saves and the new code does not give back, with no fault.
  package struct Loss {
    /// A secret, and the device as one version leaves it after a save.
    package struct Saved {
      package let store: Store
      package let slots: Set<Slot>
      package let value: SecretBytes
      package let client: Client
    }

    package let secret: String
    package let releaseCode: StorageCode
    package let releaseSettings: [String]
    package let old: Saved
    /// Nil if the new code was not seen to save it.
    package let new: Saved?
    /// What the launch and the reader do on the device that the release left.
    package let reading: Run
  }

  /// One launch with no fault.
  package struct Run {
    package struct Step {
      package let call: StorageCall
      package let outcome: CallOutcome
      /// The user's lines that led to it, innermost first.
      package fileprivate(set) var stack: [SourcePosition]
    }

    package fileprivate(set) var steps: [Step]
    package let after: Store
    /// Where it looked and found nothing.
    package let looks: [Place]
    package let refusedGroups: [String]
  }

  /// What names a user or a server in the calls that `check` writes.
  package static let sampleID: String = Call.firstID

  private let new: ProvenVersion
  private let comparisons: [Comparison]
  private let stories: [Story]

  /// Nil for a check that ran nothing.
  package init?(_ check: UpdateCheck) {
    guard let trial = check.verdict.trial, let new = trial.new else { return nil }
    self.new = new
    comparisons = trial.comparisons
    stories = trial.stories.filter { $0.update.version === new.version }
  }

  package var app: CheckedApp { new.code.app }
  package var code: StorageCode { new.code.storage }
  package var settings: [String] { new.code.settings }
  /// The declarations that decide what is stored, and where.
  package var basis: Set<Entity> { new.code.storageBasis }

  /// The functions that iOS calls to start the app and that run here, in order.
  package var launchEntries: [Entity] {
    new.roles.launch.launch.filter { !$0.probe.isScreen }.map(\.probe.entity)
      .filter { $0.kind == .function || $0.kind == .initializer }
  }

  package func losses() throws -> [Loss] {
    try comparisons.flatMap { comparison in
      try comparison.old.roles.secrets.compactMap { try loss(of: $0, in: comparison) }
    }
  }

  /// The launch followed by each call of the app's that runs here.
  ///
  /// `isOfWrapper` marks a call of a wrapper that keydrill has made up, and the app may never make.
  package func runsOfEveryCall(on store: Store) throws -> [(run: Run, isOfWrapper: Bool)] {
    let probes = new.code.probes.filter {
      new.version.finished.contains($0) && new.version.obstacles[$0] == nil
    }
    return try probes.map { probe in
      let isOfWrapper = !probe.isLifted && code.wrappers.isWrapper(probe.entity)
      var run = try run(new.roles.launch.saving(Call(probe)), on: store)
      if case .lifted(let access) = probe.kind {
        // The statement was run away from its place, which is where the app makes it.
        for index in run.steps.indices { run.steps[index].stack.append(access.position) }
      }
      return (run, isOfWrapper)
    }
  }

  /// The keychain items that the new code's saves leave. A private function's is only a step of one.
  package var savedItems: [KeychainItem] {
    let whole = new.roles.saves.filter { $0.writer?.probe.entity.has(.isPrivate) != true }
    return whole.flatMap { Array($0.store.items) }
  }

  /// The keychain items that its launch leaves of the secrets that it keeps or moves.
  package func itemsAfterUpdate() throws -> [KeychainItem] {
    let kept = comparisons.flatMap { comparison in
      comparison.old.roles.saves.filter { save in
        !save.secrets.contains { comparison.pairings[$0.name]?.isLost == true }
      }
    }
    let moved = try stories.flatMap { story -> [KeychainItem] in
      guard case .planted(let sighting) = story.past else { return [] }
      let after = try run(Script(launch: story.update.script.launch), on: sighting.store).after
      return after.slots(differingFrom: sighting.store).compactMap { after[$0]?.item }
    }
    return try moved + kept.flatMap { Array(try run(new.roles.launch, on: $0.store).after.items) }
  }

  private func loss(of secret: SavedSecret, in comparison: Comparison) throws -> Loss? {
    guard let pairing = comparison.pairings[secret.name], pairing.isLost,
      let reading = pairing.reading, let old = comparison.old.saved(secret)
    else { return nil }
    let script = new.roles.launch.reading(reading, as: secret.name)
    return Loss(
      secret: secret.name, releaseCode: comparison.old.code.storage,
      releaseSettings: comparison.old.code.settings, old: old,
      new: pairing.successor.flatMap(new.saved),
      reading: try run(script, on: old.store, values: [secret.name: secret.value]))
  }

  private func run(_ script: Script, on store: Store, values: [String: SecretBytes] = [:]) throws
    -> Run
  {
    try new.version.explore {
      let launch = try new.version.observe(script, on: store, values: values, seed: 2)
      let steps = launch.calls.map {
        Run.Step(call: $0.call, outcome: $0.outcome, stack: new.version.lines(at: $0.site))
      }
      return Run(
        steps: steps, after: launch.after, looks: launch.looks, refusedGroups: launch.refusedGroups)
    }
  }
}

extension ProvenVersion {
  fileprivate func saved(_ secret: SavedSecret) -> Diagnosis.Loss.Saved? {
    roles.save(of: secret).map {
      Diagnosis.Loss.Saved(
        store: $0.store, slots: secret.slots, value: secret.value, client: version.client)
    }
  }
}

extension AppCode {
  /// The texts that code can get from its bundle.
  fileprivate var settings: [String] {
    [app.client.app, sources.mainModule] + app.spec.info.values.compactMap(\.bytes?.exposedText)
  }
}
