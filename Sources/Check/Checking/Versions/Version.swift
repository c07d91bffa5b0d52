import Basics
import Declarations
import DeviceModel
import Probes
import Scenarios
import SwiftHost
import Wire

/// One version of the app, compiled with its probes.
final class Version {
  /// How often the slice may grow for the code at the sites, and for a launch that changes the keychain.
  private static let mostGrowths: Int = 4

  let code: AppCode
  private(set) var client: Client
  private(set) var spec: SwiftSpec
  private(set) var build: SwiftBuild
  let log: CallLog = CallLog()
  /// The probes that ran to their end and used storage.
  private(set) var finished: Set<Probe> = []
  /// Why a probe did not run to its end, the last time that it was tried.
  private(set) var obstacles: [Probe: NoVerdict] = [:]
  /// The access groups that the code has named and the client lacks.
  private(set) var refusedGroups: Set<String> = []

  /// The probes whose only save the keychain refused, with its status.
  private(set) var refusedSaves: [Probe: Status] = [:]
  /// What it has asked of the keychain.
  private(set) var queries: QueryLog = QueryLog()

  private let options: HostOptions
  private let stopRequest: () -> (any Error)?
  private let numbers: [Probe: Int]
  /// The declarations with a site, as the ledger counts them.
  private let siteNumbers: [Entity: Int]

  /// `footprint` is what the storage code of any version depends on.
  init(
    _ code: AppCode, sparing footprint: LaunchPruning.Footprint, options: HostOptions,
    stopRequest: @escaping () -> (any Error)?
  ) throws {
    self.code = code
    self.options = options
    self.stopRequest = stopRequest
    client = code.app.client
    let all = code.entries + code.probes + code.probes.flatMap(\.variants)
    numbers = Dictionary(zip(all, 0...)) { first, _ in first }
    siteNumbers = Dictionary(
      uniqueKeysWithValues: zip(code.storage.sites.map(\.holder).distinct, 1...))
    var spec = code.app.spec
    spec.probes = all.map(\.body)
    spec.probeImports = code.probedModules
    spec.skipsUnrelated = true
    spec.skip += code.pruning.skips(sparing: footprint).map { Located($0, at: spec.position) }
    self.spec = spec
    build = try SwiftBuild.prepare(spec, from: code.sources, options: options)
  }

  deinit { build.shutDown() }

  /// Compiles it anew, to pass over the calls with these names.
  func skip(_ names: [String]) throws {
    spec.skip += names.map { Located($0, at: spec.position) }
    build.shutDown()
    build = try SwiftBuild.prepare(spec, from: code.sources, options: options)
  }

  func grant(_ groups: some Sequence<String>) {
    client.groups += groups.filter { !client.groups.contains($0) }.sorted()
    refusedGroups.subtract(client.groups)
  }

  func scripted(_ script: Script) -> ScriptedBuild {
    ScriptedBuild(script, of: build, numbers: numbers, log: log)
  }

  /// Gives what `work` finds, once the slice has all the code that its launches reach.
  func explore<Value>(_ work: () throws -> Value) throws -> Value {
    try build.explore(rounds: Self.mostGrowths, work)
  }

  /// Only inside `explore`. A stop is the launch's failure.
  func observe(
    _ script: Script, on store: Store, values: [String: SecretBytes] = [:], seed: UInt64 = 0
  ) throws -> Observation {
    if let request = stopRequest() { throw request }
    var request = LaunchRequest()
    (request.seed, request.secrets) = (seed, values)
    request.reads = script.reads.keys.sorted()
    for (name, reading) in script.reads where reading.takesCandidate {
      request.candidates[name] = values[name].map { [$0] } ?? []
    }
    let last = (script.reads.values.first?.call ?? script.saves.last ?? script.launch.last)?.probe
    if let number = last.flatMap({ siteNumbers[$0.entity] }) {
      build.report("running site \(number) of \(siteNumbers.count) in \(code.id)")
    }
    var observation = try Observation(of: scripted(script), as: client, on: store, request: request)
    refusedGroups.formUnion(observation.refusedGroups)
    queries.add(observation)
    // Callers further out lead to most of an app, and run only if their code is there already.
    let mayGrow = build.growths < Self.mostGrowths && last.map(code.isEssential) != false
    let halt = build.takeHalts(mayGrow: mayGrow).first
    if let halt {
      observation.failure = LaunchFailure(.trapped, detail: halt.stop.message, site: halt.site)
      observation.stop = halt.stop.verdict
    }
    if let last { record(observation, of: last) }
    if observation.failure == nil {
      finished.formUnion(script.launch.map(\.probe).filter(\.isScreen))
    }
    return observation
  }

  /// The lines of the user's that led to a call, innermost first.
  func lines(at site: CallSite) -> [SourcePosition] {
    build.lineReader.lines(at: site).filter { $0.file != SwiftBuild.probeFile }
  }

  /// Why a launch did not reach its end. A call that keydrill wrote wrongly is not the app's fault.
  func obstacle(in observation: Observation, running probe: Probe) -> NoVerdict? {
    guard let failure = observation.failure else { return nil }
    let position = probe.entity.position
    guard let stop = observation.stop else {
      return NoVerdict("it does not run to its end here: \(failure.detail)", at: position)
    }
    guard stop.position?.file == SwiftBuild.probeFile else { return stop }
    return NoVerdict("keydrill found no way to call it", at: position)
  }

  private func record(_ observation: Observation, of probe: Probe) {
    obstacles[probe] = obstacle(in: observation, running: probe)
    if let status = observation.refusalOfEverySave { refusedSaves[probe] = status }
    if observation.failure == nil, !observation.calls.isEmpty, !probe.isLook {
      finished.insert(probe)
    }
  }
}

extension Entity {
  var position: SourcePosition {
    SourcePosition(file: file.source.path, line: file.position(at: detail.keywordOffset).line)
  }

  var lines: ClosedRange<Int> { file.lines(of: range) }

  func contains(_ position: SourcePosition) -> Bool {
    position.file == file.source.path && lines.contains(position.line ?? 0)
  }
}
