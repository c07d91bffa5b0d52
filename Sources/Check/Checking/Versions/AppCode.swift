import Apps
import Basics
import Declarations
import Masking
import Probes
import SwiftHost

/// What the source of one version of the app says about its secrets. Nothing is compiled for it.
final class AppCode {
  let app: CheckedApp
  /// What the report calls it: a release's ref, or `next`.
  let id: String
  /// Whether it is what `git: last-release` resolves to.
  var isLastRelease: Bool = false
  /// The Info.plist values that it is given because its own are still the baseline's.
  var raisedVersions: [String: String] = [:]
  /// Those that use a secret.
  var extensions: [ExtensionCode] = []
  let sources: SwiftSources
  let storage: StorageCode
  /// The paths of what lies near the keychain in the versions that it is compared with.
  let counterparts: Set<String>
  let allProbes: [Probe]
  /// Those that are compiled and run.
  var probes: [Probe]
  /// What iOS calls when it starts the app, in order.
  private(set) var steps: [Probe]
  /// What iOS calls with no user there, each after the steps that need no screen.
  private(set) var backgroundEntries: [Probe]
  /// What iOS calls when the user leaves.
  private(set) var departures: [Probe]

  private let wholeLaunch: (steps: [Probe], backgroundEntries: [Probe], departures: [Probe])

  /// All that iOS calls.
  var entries: [Probe] { steps + backgroundEntries + departures }

  /// What it calls in front of every user.
  var certainEntries: [Probe] { steps.filter { $0.isScreen && !$0.isSideScreen } + departures }

  var isLaunchLeftOut: Bool { steps != wholeLaunch.steps }

  var graph: StorageGraph { storage.graph }

  private(set) lazy var pruning: LaunchPruning = LaunchPruning(storage, steps: entries)
  private(set) lazy var fingerprints: VersionFingerprints = VersionFingerprints(self)
  private(set) lazy var unsentEvents: UnsentEvents = UnsentEvents(
    in: storage, besides: wholeLaunch.steps + wholeLaunch.backgroundEntries + wholeLaunch.departures
  )
  private(set) lazy var unseen: UnseenCode = UnseenCode(self)
  private(set) lazy var unknowns: UnknownSettings = UnknownSettings(self)

  /// `successor` is a baseline's new code. `launch` is the user's own Swift, in place of the steps.
  init(
    _ app: CheckedApp, id: String, sources: SwiftSources, counterparts: Set<String>,
    changedMakers: Set<String> = [], successor: Catalog? = nil, launch: String?
  ) {
    self.app = app
    self.id = id
    self.sources = sources
    self.counterparts = counterparts
    storage = StorageCode(
      sources.storage, counterparts: counterparts, changedMakers: changedMakers,
      isExtension: app.spec.isExtension,
      namesSecret: \.namesASecret)
    let writer = LaunchWriter(storage)
    steps = launch.flatMap(writer.step(running:)).map { [$0] } ?? writer.steps
    backgroundEntries = launch == nil ? writer.backgroundEntries : []
    departures = launch == nil ? writer.departures : []
    let calls = ProbeWriter(storage, successor: successor).probes
    let started = storage.isLarge ? [] : Set(steps.flatMap(\.accesses).flatMap(\.callees))
    allProbes = calls + calls.filter { started.contains($0.entity) }.compactMap(\.look)
    probes = allProbes
    wholeLaunch = (steps, backgroundEntries, departures)
  }

  var hasLargeLaunch: Bool { !storage.isLibrary && storage.isLarge }

  /// Those for which much of a large app would be compiled.
  private(set) lazy var costlyProbes: Set<Probe> = Set(allProbes.filter(storage.isCostly))

  /// The declarations that iOS can run with no user there.
  private(set) lazy var earlyPath: Set<Entity> = graph.descendants(
    of: (steps.filter { !$0.isScreen } + backgroundEntries).map(\.entity))

  /// Keeps only the steps that give storage code a setting. The fingerprints stay those of all.
  func leaveOutLaunch() {
    _ = (fingerprints.everything, earlyPath)
    steps = steps.filter { !$0.isScreen && pruning.setsUp($0) }
    (backgroundEntries, departures) = ([], [])
  }

  func restoreLaunch() { (steps, backgroundEntries, departures) = wholeLaunch }

  /// The modules whose internal names the probes use.
  var probedModules: [String] {
    let files = (graph.entities + steps.map(\.entity)).map(\.file).filter { !$0.isDependency }
    let modules = Set(files.map(\.module) + files.flatMap(\.imports))
    return storage.catalog.modules.filter { modules.contains($0) && $0 != sources.mainModule }
  }

  /// The declarations between the launch and storage.
  private(set) lazy var launchPath: Set<Entity> = graph.descendants(
    of: entries.flatMap(\.accesses).flatMap(\.callees), through: { !$0.waitsForTap })

  /// The calls by which a launch comes to change the keychain, in the order of the source.
  private(set) lazy var launchChanges: [Access] = {
    let inner = graph.entities.filter { launchPath.contains($0) && !storage.wrappers.isWrapper($0) }
    let all = (entries.flatMap(\.accesses) + inner.flatMap(graph.accesses(in:))).filter { access in
      // A closure that is handed to a screen, as in `screen.onSignOut = { … }`, waits for the user.
      let around = access.mention?.enclosing ?? []
      return !access.waitsForTap
        && !around.contains { storage.isAssignedToScreen($0, in: access.caller) }
    }
    return all.distinct.filter { $0.effects.overlaps(.changesKeychain) }.sorted { left, right in
      (left.caller.title, left.range.lowerBound) < (right.caller.title, right.range.lowerBound)
    }
  }()

  var movers: [Entity] { storage.movers }

  /// The app's own writes to the keychain that put an empty value in place of an absent one. A move is
  /// run with its value absent, and so needs no such guess.
  private(set) lazy var blankSaves: [Access] = graph.entities.filter {
    !$0.file.isDependency && !movers.contains($0)
  }
  .flatMap(graph.accesses(in:)).filter { $0.effects.contains(.writesKeychain) }
  .filter(Conversions(storage: storage).fallsBackToEmpty)

  /// The places in the app that these probes stand for.
  func uses(of probes: [Probe]) -> [Access] {
    probes.flatMap { $0.isLifted ? $0.accesses : graph.accesses(to: $0.entity) }.distinct
  }

  /// The sites' own declarations, and all that they rest on.
  private(set) lazy var storageBasis: Set<Entity> = storage.sites.reduce(into: []) { basis, site in
    basis.insert(site.caller)
    basis.formUnion(storage.fingerprints.basis(of: site, includesCallees: true).entities)
  }

  /// The texts in that code which could be names. A log's wording has spaces.
  private(set) lazy var storageLiterals: Set<String> = {
    let own = storageBasis.filter { !$0.isNominal }
    return Set(own.flatMap { $0.file.literals(in: $0.range) }.filter { !$0.contains(" ") })
  }()

  /// Whether a verdict may depend on it, and not only on some probe nearer to storage.
  func isEssential(_ probe: Probe) -> Bool {
    guard !storage.isLarge || probe.isScreen || probe.effects.overlaps(.keychain) else {
      return false
    }
    return switch probe.kind {
    case .launch, .screen: storage.isLibrary || probe.effects.overlaps(.changesKeychain)
    case .lifted, .onInstance: true
    case .look: false
    case .direct:
      probe.accesses.contains(where: storage.wrappers.isSite) || movers.contains(probe.entity)
    }
  }

  /// Whether `upper` calls `lower` on its way to storage.
  func leads(from upper: Probe, to lower: Probe) -> Bool {
    upper.entity != lower.entity && graph.descendants(of: [upper.entity]).contains(lower.entity)
  }

  /// Those that the app calls, if it calls any.
  func live<Value>(_ values: [Value], by probe: (Value) -> Probe) -> [Value] {
    let called = values.filter { storage.callers.isCalled(probe($0).entity) }
    return called.isEmpty ? values : called
  }

  /// Those that no other among them calls.
  func topmost<Value>(_ values: [Value], by probe: (Value) -> Probe) -> [Value] {
    let top = values.filter { value in
      !values.contains { leads(from: probe($0), to: probe(value)) }
    }
    return top.isEmpty ? values : top
  }
}
