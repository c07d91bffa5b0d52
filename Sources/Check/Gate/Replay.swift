import Archive
import Results

/// An archived finding, run again on today's sources.
package struct Replay {
  package let judgement: Judgement
  /// The finding as it is now, or nil if it no longer happens.
  package let finding: Finding?
  /// What is no longer as it was when the finding was archived.
  package let changes: [String]

  package init(_ archived: ArchivedCase, environment: [String: String], isUnconfined: Bool) {
    let old = archived.finding
    var options = archived.options
    options.depth = old.faults.count
    var gate = Gate(options: options, environment: environment)
    gate.isUnconfined = isUnconfined
    gate.drill.replayedFaults = old.faults
    judgement = gate.examine(archived.scenarioPath)
    let result = judgement.result
    let alike = result.findings.filter { $0.check == old.check && $0.secret == old.secret }
    finding =
      alike.first { $0.case == old.case } ?? alike.first { $0.location.line == old.location.line }
      ?? alike.first
    guard result.verdict != .error else {
      changes = []
      return
    }
    let edited = result.builds.filter { build in
      archived.scenario.builds.contains { $0.id == build.id && $0.sourceHash != build.sourceHash }
    }
    // A scenario that `check` ran was never read from its file, and has no hash.
    let isSame = [nil, result.scenarioHash].contains(archived.scenario.scenarioHash)
    changes =
      (isSame ? [] : ["the scenario has changed"])
      + edited.map { "the sources of build \($0.id) have changed" }
  }
}
