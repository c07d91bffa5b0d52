import Basics
import DeviceModel
import Probes
import Results
import Scenarios

/// Writes the stories in which the baseline's app saves, and an extension of the update runs too.
struct ExtensionStories {
  /// A secret that the extension reads or changes.
  private struct Use {
    let handover: Handover
    /// How it reads the secret, where it could in the baseline.
    var readings: (new: Reading, old: Reading)?
    /// Reads that are promised nothing, and change what the app saved.
    var meddling: [Call] = []
  }

  /// How an extension meets a secret.
  struct Meeting: Equatable {
    let secret: String
    let baseline: String
    /// Of its launch and its read, in both versions.
    let code: [UInt64]
    /// What its read leaves, which shows whether its own bundle id and groups matter.
    let store: Store?
  }

  private static let faults: Set<FaultKind> = [.crash, .error, .processSwitch]

  private(set) var stories: [Story] = []
  /// By the name of the secret.
  private(set) var doubts: [(secret: String, reason: NoVerdict)] = []

  /// Those that are drilled under faults, for this extension or an earlier one.
  private(set) var drilled: [Meeting]

  private let name: String

  private let new: Readers
  private let old: Readers?
  private let comparison: Comparison

  init(
    _ name: String, new: ProvenVersion, old: ProvenVersion?, handovers: [Handover],
    in comparison: Comparison, besides drilled: [Meeting]
  ) throws {
    self.name = name
    self.drilled = drilled
    self.new = Readers(new)
    self.old = old.map(Readers.init)
    self.comparison = comparison
    var uses: [Use] = []
    for handover in handovers { uses += [try use(of: handover)].compactMap(\.self) }
    for writers in uses.map(\.handover.writers).distinct {
      let saved = uses.filter { $0.handover.writers == writers }
      if saved.count > 1 { stories.append(story(following: saved)) }
      stories.append(try storyWithActions(on: saved[0]))
    }
  }

  private mutating func use(of handover: Handover) throws -> Use? {
    let earlier = try old?.readings(of: handover.before) ?? []
    if let old, let first = earlier.first {
      switch try new.fate(of: earlier, in: old, given: handover.after, fresh: handover.fresh) {
      case .read(let reading, _):
        let same = earlier.first { $0.probe.key == reading.probe.key }
        return Use(handover: handover, readings: (reading, same ?? first))
      case .doubtful(let reason): doubts.append((handover.secret.name, reason))
      case .gone: break
      }
    }
    if try disturbs(handover, with: []) { return Use(handover: handover) }
    let meddling = try secretReads.filter { try disturbs(handover, with: [$0]) }
    return meddling.isEmpty ? nil : Use(handover: handover, meddling: meddling)
  }

  /// The extension's calls that are known to be reads, so that no sign-out is among them.
  private var secretReads: [Call] {
    let readings = (comparison.new.roles.secrets + new.proven.roles.secrets).flatMap(\.readings)
    let keys = Set(readings.map(\.probe.key))
    return new.probes.filter { keys.contains($0.key) }.map { Call($0) }
  }

  private func disturbs(_ handover: Handover, with calls: [Call]) throws -> Bool {
    try [handover.before.store, handover.after.store].contains { store in
      guard let left = try new.store(after: calls, on: store) else { return false }
      let moved = handover.pairing.successor?.slots ?? []
      return handover.changes(left, since: store)
        || moved.contains { store[$0] != nil && left[$0]?.value != store[$0]?.value }
    }
  }

  private func story(following uses: [Use]) -> Story {
    let writers = uses[0].handover.writers
    let subject =
      uses.count == 1
      ? "'\(uses[0].handover.secret.name)' as saved"
      : "what \(writers.first?.probe.title ?? "the launch") saved"
    var story = ReleaseStories(comparison).story(
      "\(name) meets \(subject)", saves: writers, following: uses.map(\.handover.pairing))
    var (update, precedent) = (new.proven.roles.launch, old?.proven.roles.launch)
    update.launch += uses.flatMap(\.meddling).distinct
    precedent?.launch += uses.flatMap(\.meddling).distinct.compactMap { call in
      old?.probes.first { $0.key == call.probe.key }.map(call.moved(to:))
    }
    for use in uses {
      update.reads[use.handover.secret.name] = use.readings?.new
      precedent?.reads[use.handover.secret.name] = use.readings?.old
    }
    for (index, use) in uses.enumerated() where use.handover.isLeftAlone {
      // A place that is `auto` is one that the app must be seen to look at.
      (story.secrets[index].from, story.secrets[index].to) = (use.handover.secret.place, nil)
    }
    var process = Story.Process(
      name: name, update: Story.Part(version: new.proven.version, script: update))
    if let old, let precedent {
      process.precedent = Story.Part(version: old.proven.version, script: precedent)
    }
    (story.process, story.faults) = (process, [])
    return story
  }

  /// Whether the app and the extension both do with a secret just what they did.
  private func isAsBefore(_ use: Use) -> Bool {
    guard let old, let (now, before) = use.readings, use.meddling.isEmpty, !use.handover.isAltered,
      let save = comparison.old.roles.save(of: use.handover.secret), comparison.isUnchanged(save)
    else { return false }
    let (own, earlier) = (new.proven.code.fingerprints, old.proven.code.fingerprints)
    return own.launch == earlier.launch
      && own.whole([now.probe.entity]) == earlier.whole([before.probe.entity])
  }

  /// Extensions mostly share the code that reads a secret, and then one drill stands for all.
  private mutating func isFirst(_ use: Use) throws -> Bool {
    guard let old, let (now, before) = use.readings, use.meddling.isEmpty else { return true }
    let code = [(new.proven, now), (old.proven, before)].map { version, reading in
      let calls = version.roles.launch.launch + [reading.call]
      let basis = version.code.storage.fingerprints.basis(of: calls.map(\.probe.entity))
      return basis.hash &+ StableHash.of(reading.probe.key.utf8)
    }
    let meeting = Meeting(
      secret: use.handover.secret.name, baseline: comparison.old.code.id, code: code,
      store: try new.store(after: [now.call], on: use.handover.before.store))
    guard !drilled.contains(meeting) else { return false }
    drilled.append(meeting)
    return true
  }

  /// The extension must also get what the new app saves, and lose what the new app erases.
  private mutating func storyWithActions(on use: Use) throws -> Story {
    var story = story(following: [use])
    story.faults = try !isAsBefore(use) && isFirst(use) ? Self.faults : []
    ReleaseStories(comparison).addActions(on: use.handover.pairing, to: &story)
    // With no `read` in the app, a save counts only at the old place. It may rightly go elsewhere.
    let follows = try use.handover.fresh.map { try !new.readings(of: $0).isEmpty } == true
    if let writes = use.handover.blindWrites, !(use.handover.isAltered && follows) {
      story.update.script.writes[use.handover.secret.name] = writes.new
      story.precedent?.script.writes[use.handover.secret.name] = writes.old
    }
    return story
  }
}
