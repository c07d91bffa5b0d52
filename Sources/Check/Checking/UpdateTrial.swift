import Apps
import Basics
import Declarations
import DeviceModel
import Gate
import OSSupport
import Probes
import Results
import Scenarios
import SwiftHost

/// Runs one version of an app against its baselines, as far as the stories that are to be drilled.
final class UpdateTrial {
  let code: AppCode
  /// Those that store something which no later one does.
  let baselines: [AppCode]
  /// Nil for an app that has nothing to run.
  private(set) var new: ProvenVersion?
  private(set) var comparisons: [Comparison] = []
  private(set) var stories: [Story] = []
  /// Values that were planted, were taken from their place, and could not be followed.
  private(set) var doubts: [NoVerdict] = []
  /// Whether the costly code of a large app was left unrun, because every user loses a secret anyway.
  private(set) var isCutShort: Bool = false
  /// Each extension that uses a secret, against each baseline.
  var extensions: [ExtensionTrial] = []
  let stopRequest: @Sendable () -> (any Error)?

  var allStories: [Story] { stories + extensions.flatMap(\.stories) }

  private let options: CheckOptions
  private let host: HostOptions

  init(
    _ code: AppCode, against old: [AppCode], options: CheckOptions, host: HostOptions,
    stopRequest: @escaping @Sendable () -> (any Error)?
  ) {
    self.code = code
    self.options = options
    self.host = host
    self.stopRequest = stopRequest
    baselines = old.count > 1 ? old.distinct(by: \.releaseFingerprint) : old
  }

  func run() throws {
    let olds = baselines.filter { $0.app.client.app == code.app.client.app }
    let all = olds + [code]
    let footprint = all.reduce(LaunchPruning.Footprint()) { $0.union($1.pruning.footprint) }
    // A launch that does to the keychain just what it did shows nothing. Its moves are run on their own.
    let mayLeaveOut = !olds.isEmpty && options.launch == nil && all.allSatisfy(\.hasLargeLaunch)
    let isSameLaunch = Set(all.map(\.fingerprints.launch)).count == 1
    let hasSameText = options.stopsAtPlainLoss && Set(all.map(\.fingerprints.launchText)).count == 1
    if mayLeaveOut, isSameLaunch || hasSameText {
      for own in all { own.leaveOutLaunch() }
    }
    let choice = ProbeChoice(among: all)
    if Set(all.map(\.fingerprints.everything)).count == 1 { choice.widen() }
    options.explain?(code.account.text)
    var new = try compare(with: olds, sparing: footprint)
    isCutShort = hasPlainLoss { !choice.lacksChange(in: $0) }
    if !isCutShort {
      let needsLaunch = !isSameLaunch && all.contains(where: \.isLaunchLeftOut)
      let hasGrown = choice.widen(toSettle: doubtedTitles(in: new))
      for own in all where needsLaunch { own.restoreLaunch() }
      if needsLaunch || hasGrown { new = try compare(with: olds, sparing: footprint) }
      isCutShort = hasPlainLoss { _ in true }
    }
    self.new = new
    stories = try comparisons.flatMap { try ReleaseStories($0).stories() }
    guard !isCutShort else {
      for index in stories.indices { stories[index].faults = [] }
      return
    }
    try plant(in: new)
  }

  /// Whether every user of a large app loses a secret, by a reader that `isTrusted` takes.
  private func hasPlainLoss(by isTrusted: (Entity) -> Bool) -> Bool {
    let lost = comparisons.flatMap(\.pairings.values).filter(\.isLost).compactMap(\.reading)
    return options.stopsAtPlainLoss && code.storage.isLarge
      && lost.map(\.probe.entity).contains(where: isTrusted)
  }

  /// Runs each version on its own, and then the new code on what each baseline has left.
  private func compare(with olds: [AppCode], sparing footprint: LaunchPruning.Footprint) throws
    -> ProvenVersion
  {
    let compile = { [host, stopRequest] (own: AppCode) in
      try Version(own, sparing: footprint, options: host, stopRequest: stopRequest)
    }
    // In turn, each is compiled with what the last has shown of the same code. That is less work, and for a large app a longer wait.
    let isLargePair = code.storage.isLarge && olds.count == 1
    let versions =
      try isLargePair ? Parallel.map(olds + [code], compile) : (olds + [code]).map(compile)
    var proven = try Parallel.map(versions) { [code, options] version in
      // A release has worked for its users, so a group that it is refused here is misread.
      let mayGrant = version.code !== code || !code.app.hasKnownEntitlements
      return ProvenVersion(
        version: version, roles: try version.findRoles(mayGrant: mayGrant),
        givenStart: options.start)
    }
    let new = try adapting(proven.removeLast(), to: proven)
    for version in proven + [new] { options.explain?(version.account.text) }
    comparisons = try proven.map { try Comparison(old: $0, new: new) }
    for comparison in comparisons { options.explain?(comparison.account.text) }
    return new
  }

  /// The declarations that would not be judged.
  private func doubtedTitles(in new: ProvenVersion) -> Set<String> {
    guard code.probes.count < code.allProbes.count else { return [] }
    let unrun = comparisons.flatMap { SiteReview(new, against: $0.old).unrun }
    return Set(unrun.filter { $0.doubt != nil }.flatMap { [$0.subject] + $0.helpers })
  }

  /// The new code gets the groups that the baselines were granted, and launches on what they left.
  private func adapting(_ new: ProvenVersion, to olds: [ProvenVersion]) throws -> ProvenVersion {
    let granted = olds.flatMap { old in
      old.version.client.groups.filter { !old.code.app.client.groups.contains($0) }
    }
    let stores = olds.flatMap(\.roles.saves).map(\.store)
    let lacksGroups = !Set(granted).isSubset(of: new.version.client.groups)
    new.version.grant(granted)
    guard try lacksGroups || new.version.hasCallsToSkip(new.roles, on: stores) else { return new }
    var new = new
    new.roles = try new.version.findRoles(
      mayGrant: !code.app.hasKnownEntitlements, launchingOn: stores)
    return new
  }

  private func plant(in new: ProvenVersion) throws {
    let planter = try new.version.explore { try Planter(new.version, roles: new.roles) }
    let saved = comparisons.flatMap(\.old.roles.secrets)
    var namer = SecretNamer()
    for name in saved.map(\.name).distinct { _ = namer.name(among: [name]) }
    let followed = saved.reduce(Set<Slot>()) { $0.union($1.slots) }
    var writer = PlantedStories(
      new: new, old: comparisons.first?.old, followed: followed, namer: namer)
    stories += try planter.found.compactMap { try writer.story(of: $0) }
    doubts = planter.doubts.filter { !followed.contains($0.origin) }.map(\.reason).distinct
  }
}
