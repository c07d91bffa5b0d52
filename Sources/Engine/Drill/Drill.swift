import Basics
import DeviceModel
import Masking
import Results
import Scenarios
import Wire

/// Judges a scenario against the device model.
package struct Drill {
  package var options: RunOptions
  /// How many launches of real code run at once. The result does not depend on it.
  package var jobs: Int = 1
  /// Injects only these faults, in this order, to replay a finding.
  package var replayedFaults: [FaultRecord]?
  /// Told the number of launches so far, now and then.
  package var progress: (Int) -> Void = { _ in }

  package init(options: RunOptions = RunOptions()) {
    self.options = options
  }

  /// Throws `InputError` and `NoVerdict`, whose text has yet to be masked.
  package func judge(_ scenario: Scenario) throws -> ScenarioResult {
    var scenario = scenario
    scenario.faults.formUnion((replayedFaults ?? []).map(\.kind))
    let launcher = Launcher(limit: options.maxLaunches, threads: jobs, progress: progress)
    var seeder = Seeder(plan: try Plan(scenario, seed: options.seed), launcher: launcher)
    let mask = scenario.mask(seed: options.seed)
    do {
      let seeded = try seeder.seed()
      return try judge(seeder.plan, from: seeded, launcher: launcher, mask: mask)
    } catch let error as EarlierBuildFailed {
      let said = error.failure.detail(hiddenBy: mask)
      throw NoVerdict(
        "\(error.program.title), which is not under test, \(error.failure.kind.phrase): \(said)",
        at: Blame(error.program, site: error.failure.site).frames[0].position)
    } catch let error as UnsupportedCall {
      throw NoVerdict("keydrill's model does not cover \(error.name)", at: scenario.position)
    }
  }

  /// The store that the first build leaves, and the secrets in it.
  package func firstState(of scenario: Scenario) throws -> (Store, [SecretPlacement]) {
    let launcher = Launcher(limit: options.maxLaunches, threads: 1, progress: progress)
    var seeder = Seeder(plan: try Plan(scenario, seed: options.seed), launcher: launcher)
    return (try seeder.seed().store, seeder.placements)
  }

  private func judge(_ plan: Plan, from seeded: State, launcher: Launcher, mask: Mask) throws
    -> ScenarioResult
  {
    let scenario = plan.scenario
    var result = ScenarioResult(
      name: mask.hide(scenario.name), file: mask.hide(scenario.position.file), verdict: .error)
    let examination = Examination(
      menu: menu(for: plan, kinds: scenario.faults), launcher: launcher, depth: options.depth)
    try examination.run(from: seeded)
    var allowances = AllowanceMatcher(scenario.allowances) { kinds in
      let rest = Examination(
        menu: menu(for: plan, kinds: scenario.faults.subtracting(kinds)), launcher: launcher,
        depth: options.depth)
      rest.judge.countsMoments = rest.judge.interruption != nil
      try rest.run(from: seeded)
      return rest
    }
    let matches = try GroupedViolation.groups(in: examination.log).map { try allowances.match($0) }
    var cutShort = examination.cutShort ?? allowances.cutShort

    var writer = FindingWriter(plan: plan, mask: mask)
    for (group, allowance) in matches {
      var finding = writer.finding(for: group.violation, frames: group.frames)
      finding.allowed = allowance.map { mask.hide($0.reason) }
      result.findings.append(finding)
    }
    result.notes = examination.log.notes.map {
      Problem(mask.hide($0.message), at: Location($0.blame.frames[0].position, mask: mask))
    }
    for allowance in allowances.unused {
      let message = "the `allow` entry for \(allowance.check.rawValue) matches nothing"
      result.notes.append(Problem(mask.hide(message), at: Location(allowance.position, mask: mask)))
    }
    let injectsFaults = options.depth != 0 && !scenario.faults.isEmpty
    if injectsFaults, cutShort == nil, replayedFaults == nil {
      result.grid = (try? examination.grid.rows(judge: examination.judge, mask: mask)) ?? []
    }
    result.explored.launches = launcher.launches
    result.explored.states = examination.explorer.states.count
    result.explored.depth = examination.explorer.finishedDepth
    result.explored.closed = examination.explorer.isClosed && cutShort == nil
    if options.depth == nil, !result.explored.closed, cutShort == nil {
      let message =
        "the search did not close, since launches keep changing a place; "
        + "the verdict holds for up to \(result.explored.depth) faults"
      result.notes.append(Problem(mask.hide(message)))
    }
    result.secrets = plan.secrets.map { mask.hide($0.name) }
    result.faultKinds = FaultKind.allCases.filter(scenario.faults.contains)
    result.reproduces = scenario.reproduces
    result.tally { plan.applies($0, injectsFaults: injectsFaults) }
    // A hang that the scenario sets out to show is its answer, not a gap in the search.
    if cutShort is SearchStoppedAtHang, scenario.reproduces == [.completes] { cutShort = nil }
    if let cutShort { result.problems.append(problem(for: cutShort, result.explored, mask: mask)) }
    result.decide(
      strict: options.strict, isComplete: cutShort == nil,
      at: Location(scenario.position, mask: mask), mask: mask)
    return result
  }

  private func menu(for plan: Plan, kinds: Set<FaultKind>) -> FaultMenu {
    var menu = FaultMenu(plan: plan, kinds: kinds)
    guard let replayedFaults else { return menu }
    // By the kind of call and not its number, so that an edit nearby does not pass for a fix.
    menu.admits = { run, fault in
      guard run.job.faultCount < replayedFaults.count else { return false }
      let wanted = replayedFaults[run.job.faultCount]
      let needsNoCall = [.crash, .powerLoss, .processSwitch, .lock, .lockedNotFound, .unlock]
        .contains(fault.kind)
      return wanted.kind == fault.kind && wanted.status == fault.status?.code
        && (needsNoCall || wanted.op == run.operation(struckBy: fault))
    }
    return menu
  }

  private func problem(for reason: any Error, _ explored: Explored, mask: Mask) -> Problem {
    let finished = "depth \(explored.depth) was the last that it finished"
    if let counter = reason as? SearchCannotClose {
      let message =
        "the search cannot close, since \(counter.place) keeps changing; \(finished). "
        + "List that place in `ignore`, or give --depth a number"
      return Problem(mask.hide(message))
    }
    guard let launch = reason as? UnrepeatableLaunch else {
      let cause = reason is LaunchLimitReached ? "--max-launches \(options.maxLaunches)" : "a hang"
      return Problem(mask.hide("the search stopped at \(cause); \(finished)"))
    }
    let message =
      "\(launch.program.title) does not repeat itself: from the same state, call \(launch.call) "
      + "differs between two launches, so the search stopped; \(finished). "
      + "Look for storage calls that race on several threads, or depend on the clock"
    let position = Blame(launch.program, site: launch.site).frames[0].position
    return Problem(mask.hide(message), at: Location(position, mask: mask))
  }
}
