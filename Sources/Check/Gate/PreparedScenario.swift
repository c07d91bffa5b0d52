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
  /// Each with the position of its release.
  private(set) var builds: [(release: Int, build: SwiftBuild)] = []

  private var snapshotNotes: [Located<String>] = []

  /// What the build under test holds that no launch will run, and what a snapshot leaves out.
  var notes: [Located<String>] {
    var seen: Set<String> = []
    return builds.filter { $0.release == scenario.builds.count - 1 }.flatMap(\.build.notes)
      .filter { seen.insert($0.value).inserted } + snapshotNotes
  }

  init(_ scenario: Scenario, mask: Mask) {
    self.scenario = scenario
    records = scenario.builds.map { release in
      var record = BuildRecord(id: mask.hide(release.id))
      record.groups = release.app.client.groups.map(mask.hide)
      return record
    }
  }

  deinit {
    for (_, build) in builds { build.shutDown() }
  }

  func adopt(_ build: SwiftBuild, as release: Int) {
    builds.append((release, build))
    records[release].sourceHash = Gate.combinedHash(records[release].sourceHash, build.sourceHash)
    records[release].commit = records[release].commit ?? build.commit
  }

  func prepare(_ pending: PendingBody, options: HostOptions) throws {
    let release = scenario.builds[pending.release]
    let client = (pending.process.map { release.extensions[$0] } ?? release.app).client
    let body: Program.Body
    switch pending.body {
    case .swift(let spec):
      let build = try SwiftBuild.prepare(spec, options: options)
      adopt(build, as: pending.release)
      let accessors = Program.Accessors(
        reads: Array(spec.reads.keys) + spec.accepts.keys, writes: Array(spec.writes.keys),
        erases: Array(spec.erases.keys), accepts: Array(spec.accepts.keys))
      body = .code(build, accessors)
    case .snapshot(let path, let position):
      let snapshot = try Snapshot.load(path)
      if let limit = snapshot.limit { snapshotNotes.append(Located(limit, at: position)) }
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
