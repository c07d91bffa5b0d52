import Basics
import Drill
import Entitlements
import Foundation
import Masking
import OSSupport
import Reports
import Results
import ScenarioFile
import Scenarios
import Simulator
import Snapshots
import SwiftHost

/// Takes a scenario file to its verdict: loads it, prepares its builds, and runs them.
package struct Gate {
  package var drill: Drill
  /// The physical device on which `simulator` builds run instead.
  package var device: String?
  /// Is told, from any thread, what a build that takes long is doing.
  package var progress: (@Sendable (String) -> Void)?
  package var isUnconfined: Bool = false
  private let environment: [String: String]

  package init(options: RunOptions, environment: [String: String]) {
    drill = Drill(options: options)
    self.environment = environment
  }

  package var hostOptions: HostOptions {
    var options = HostOptions(timeout: drill.options.timeout, environment: environment)
    options.progress = progress
    options.isUnconfined = isUnconfined
    return options
  }

  package func judge(_ path: String) -> ScenarioResult { examine(path).result }

  /// Never throws: one bad scenario must not hide the results of the others.
  package func examine(_ path: String) -> Judgement {
    var name = Paths.components(of: path).last ?? path
    var mask = Mask(secrets: [])
    do {
      let loaded = try ScenarioFile.load(path)
      (name, mask) = (loaded.scenario.name, loaded.scenario.mask(seed: drill.options.seed))
      if let request = drill.stopRequest() { throw request }
      var judgement = try examine(loaded, mask: mask)
      judgement.result.scenarioHash = SHA256Digest.hex(
        Data(mask.hide(loaded.redactedText).text.utf8))
      judgement.files.merge(entitlementDiffs(of: loaded, mask: mask)) { $1 }
      return judgement
    } catch {
      return Judgement(failing: error, name: name, file: path, mask: mask)
    }
  }

  /// For a scenario whose bodies launch builds that are compiled already, each with its position.
  package func examine(_ scenario: Scenario, compiled: [(release: Int, build: SwiftBuild)])
    -> Judgement
  {
    let mask = scenario.mask(seed: drill.options.seed)
    do {
      if let request = drill.stopRequest() { throw request }
      let prepared = PreparedScenario(scenario, mask: mask)
      for (release, build) in compiled { prepared.adopt(build, as: release) }
      return try examine(prepared, mask: mask)
    } catch {
      return Judgement(
        failing: error, name: scenario.name, file: scenario.position.file, mask: mask)
    }
  }

  /// Writes the state that the first build leaves, as a snapshot that holds no secret.
  package func saveSnapshot(ofFirstBuildIn path: String, to destination: String) throws {
    guard !Paths.exists(destination) || ScenarioFinder.isSnapshot(destination) else {
      throw InputError(
        "--save-snapshot replaces only a snapshot, and this is something else",
        at: SourcePosition(file: destination))
    }
    let loaded = try ScenarioFile.load(path)
    let prepared = try prepare(loaded, mask: loaded.scenario.mask(seed: drill.options.seed))
    try withExtendedLifetime(prepared) {
      let (store, secrets) = try prepared.settle { try drill.firstState(of: prepared.scenario) }
      let client = prepared.scenario.builds[0].app.client
      let snapshot = try Snapshot(store: store, secrets: secrets, client: client)
      try AtomicFile.write(Data(snapshot.yaml.utf8), to: destination)
    }
  }

  private func examine(_ loaded: LoadedScenario, mask: Mask) throws -> Judgement {
    var apps = [SimulatorSpec?](repeating: nil, count: loaded.scenario.builds.count)
    for pending in loaded.pending {
      if case .simulator(let spec) = pending.body { apps[pending.release] = spec }
    }
    if apps.contains(where: { $0 != nil }) {
      let run = SimulatorRun.run(
        loaded.scenario, specs: apps, mask: mask, isStrict: drill.options.strict, device: device,
        environment: environment)
      var judgement = Judgement(run.result)
      judgement.files = run.files
      return judgement
    }
    return try examine(try prepare(loaded, mask: mask), mask: mask)
  }

  private func examine(_ prepared: PreparedScenario, mask: Mask) throws -> Judgement {
    var result = try prepared.judge(with: drill, mask: mask)
    prepared.addSkippedCalls(to: &result, mask: mask, seed: drill.options.seed)
    prepared.addNativeLimits(to: &result, mask: mask)
    result.builds = prepared.records
    result.notes += prepared.notes.map {
      Problem(mask.hide($0.value), at: Location($0.position, mask: mask))
    }
    return Judgement(result)
  }

  private func prepare(_ loaded: LoadedScenario, mask: Mask) throws -> PreparedScenario {
    let prepared = PreparedScenario(loaded.scenario, mask: mask)
    for pending in loaded.pending { try prepared.prepare(pending, options: hostOptions) }
    return prepared
  }

  /// How the groups change from each earlier build to the last, when any has `entitlements`.
  private func entitlementDiffs(of loaded: LoadedScenario, mask: Mask) -> [String: Data] {
    guard !loaded.entitlementFiles.isEmpty, let last = loaded.scenario.builds.last else {
      return [:]
    }
    func groups(of release: Release) -> [String] {
      release.app.client.groups.map { mask.hide($0).text }
    }
    let diffs = loaded.scenario.builds.dropLast().map { old in
      (
        mask.hide("\(old.id) -> \(last.id)").text,
        GroupDiff(old: groups(of: old), new: groups(of: last))
      )
    }
    let file = mask.hide(loaded.scenario.position.file).text
    let name = String(
      file.suffix(100).map { $0.isASCII && ($0.isLetter || $0.isNumber) ? $0 : "-" })
    let json = JSONReport.text(of: Dictionary(diffs) { first, _ in first })
    return ["entitlements/\(name.drop { $0 == "-" }).json": Data(json.utf8)]
  }

  static func combinedHash(_ earlier: String?, _ next: String) -> String {
    earlier.map { SHA256Digest.hex(Data(($0 + next).utf8)) } ?? next
  }
}
