import Basics
import Drill
import Masking
import Results
import ScenarioFile
import Scenarios
import Snapshots
import SwiftHost

/// A scenario with its Swift compiled and its snapshots read. It owns the builds' processes.
final class PreparedScenario {
  private(set) var scenario: Scenario
  /// One for each build.
  private(set) var records: [BuildRecord]
  /// What the build under test holds that no launch will run.
  private(set) var notes: [Located<String>] = []
  private var builds: [SwiftBuild] = []

  init(_ loaded: LoadedScenario, mask: Mask) {
    scenario = loaded.scenario
    records = loaded.scenario.builds.map { release in
      var record = BuildRecord(id: mask.hide(release.id))
      record.groups = release.app.client.groups.map(mask.hide)
      return record
    }
  }

  deinit {
    for build in builds { build.shutDown() }
  }

  func prepare(_ pending: PendingBody, timeout: Double, environment: [String: String]) throws {
    let release = scenario.builds[pending.release]
    let client = (pending.process.map { release.extensions[$0] } ?? release.app).client
    let body: Program.Body
    switch pending.body {
    case .swift(let spec):
      let options = HostOptions(timeout: timeout, environment: environment)
      let build = try SwiftBuild.prepare(spec, options: options)
      builds.append(build)
      if pending.release == scenario.builds.count - 1 {
        notes += build.notes.filter { new in !notes.contains { $0.value == new.value } }
      }
      let earlier = records[pending.release].sourceHash
      records[pending.release].sourceHash = Gate.combinedHash(earlier, build.sourceHash)
      records[pending.release].commit = records[pending.release].commit ?? build.commit
      let accessors = Program.Accessors(
        reads: Array(spec.reads.keys), writes: Array(spec.writes.keys),
        erases: Array(spec.erases.keys))
      body = .code(build, accessors)
    case .snapshot(let path, _):
      let snapshot = try Snapshot.load(path)
      body = .snapshot { try snapshot.store(placing: $0, client: client) }
    case .simulator:
      throw NoVerdict("this kind of build cannot run on the model", at: release.app.position)
    }
    if let process = pending.process {
      scenario.builds[pending.release].extensions[process].body = body
    } else {
      scenario.builds[pending.release].app.body = body
    }
  }
}
