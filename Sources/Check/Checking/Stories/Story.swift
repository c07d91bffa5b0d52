import Basics
import DeviceModel
import Results
import ScenarioFile
import Scenarios
import Snapshots
import SwiftHost
import Wire

/// One update to drill: what is on the device, and what the new code then does.
struct Story {
  /// A version of the app and what it does.
  struct Part {
    let version: Version
    var script: Script
  }

  enum Past {
    case release(Part)
    /// Values where only the new code looks for them, as an older release may have left them.
    case planted(Sighting)
  }

  let title: String
  var secrets: [Secret]
  let past: Past
  var update: Part
  /// The baseline in the update's place, to tell what it does too from what is new.
  var precedent: Part?
  var process: Process?
  var faults: Set<FaultKind> = Set(FaultKind.allCases)
  var start: Start = .foreground
  /// Whether a reader has been seen to run to its end without its secret.
  var showsLoss: Bool = false
  var warnings: Set<Check> = [.order]

  var release: Part? {
    if case .release(let part) = past { part } else { nil }
  }

  /// The compiled code of each build that has any, with the build's position.
  var builds: [(release: Int, build: SwiftBuild)] {
    let updated = [update, process?.update].compactMap { $0?.version.build }
    return (release.map { [(0, $0.version.build)] } ?? []) + updated.map { (1, $0) }
  }

  /// `file` is where it is written down.
  func scenario(at file: String) throws -> Scenario {
    let position = SourcePosition(file: file)
    var scenario = Scenario(name: title, position: position)
    scenario.secrets = secrets
    (scenario.faults, scenario.start, scenario.warnings) = (faults, start, warnings)
    scenario.isKnownToRun = showsLoss
    scenario.digests = Scenario.usualDigests
    let first: Release
    switch past {
    case .release(let part):
      first = Release(id: part.version.code.id, app: part.program(at: position))
    case .planted(let sighting):
      let snapshot = try snapshot(of: sighting)
      let body = Program.Body.snapshot { try snapshot.store(placing: $0, client: sighting.client) }
      first = Release(
        id: "old",
        app: Program(
          position: position, client: sighting.client, body: isBare(sighting) ? .none : body))
    }
    scenario.builds = [first, Release(id: "next", app: update.program(at: position))]
    scenario.builds[1].extensions = process.map { [$0.program(at: position)] } ?? []
    return scenario
  }

  /// Whether the old state is nothing but each secret, as it is, at its `from`.
  func isBare(_ sighting: Sighting) -> Bool {
    sighting.plants.allSatisfy { plant in
      plant.isBare && secrets.contains { $0.from == plant.place }
    }
  }

  func snapshot(of sighting: Sighting) throws -> Snapshot {
    let placements = zip(secrets, sighting.distinctMoves).map { secret, move in
      SecretPlacement(name: secret.name, value: SecretBytes(utf8: move.sample), place: move.from)
    }
    return try Snapshot(store: sighting.store, secrets: placements, client: sighting.client)
  }
}

extension Story.Part {
  func program(at position: SourcePosition) -> Program {
    let accessors = Program.Accessors(
      reads: Array(script.reads.keys), writes: Array(script.writes.keys),
      erases: Array(script.erases.keys),
      accepts: Array(script.reads.filter(\.value.takesCandidate).keys))
    var program = Program(
      position: position, client: version.client, body: .code(version.scripted(script), accessors))
    program.declaresGroups = version.code.app.identity?.entitlementsFile != nil
    return program
  }
}
