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
  /// Is asked, for each finding, for an earlier release on which the same story fails too.
  package var precedent: ((Finding) throws -> String?)?
  /// Is told now and then how far the search has come.
  package var progress: (SearchProgress) -> Void = { _ in }
  /// Is asked before each launch, from any thread.
  package var stopRequest: @Sendable () -> StopRequest? = { nil }

  package init(options: RunOptions = RunOptions()) {
    self.options = options
  }

  /// Throws `InputError` and `NoVerdict`, whose text has yet to be masked, and a `StopRequest`
  /// that came before the search began.
  package func judge(_ scenario: Scenario) throws -> ScenarioResult {
    var scenario = scenario
    scenario.faults.formUnion((replayedFaults ?? []).map(\.kind))
    let runner = JobRunner(limit: options.maxLaunches, threads: jobs, stopRequest: stopRequest)
    var mask: Mask { scenario.mask(seed: options.seed, generated: runner.generated.seen) }
    do {
      let first = try search(scenario, depth: options.depth, runner: runner)
      let survey = try SystemSurvey(scenario, first: first) {
        try search($0, depth: $1, runner: runner)
      }
      return try result(of: survey, mask: mask)
    } catch var error as InputError {
      // The caller's mask does not know what the app has generated.
      error.message = mask.hide(error.message).text
      error.help = error.help.map { mask.hide($0).text }
      throw error
    } catch var error as NoVerdict {
      error.message = mask.hide(error.message).text
      throw error
    } catch let error as EarlierBuildFailed {
      let said = error.failure.detail(hiddenBy: mask)
      throw NoVerdict(
        "\(error.program.title), which is not under test, \(error.failure.kind.phrase): \(said)",
        at: Blame(error.program, site: error.failure.site).frames[0].position)
    } catch let error as UnsupportedCall {
      throw NoVerdict("keydrill's model does not cover \(error.name)", at: scenario.position)
    } catch SearchCutShort.requested(let request) {
      throw request
    } catch SearchCutShort.launchLimit {
      throw NoVerdict("--max-launches is used up before the search begins", at: scenario.position)
    }
  }

  /// The store that the first build leaves, and the secrets in it.
  package func firstState(of scenario: Scenario) throws -> (Store, [SecretPlacement]) {
    let runner = JobRunner(limit: options.maxLaunches, threads: 1)
    var seeder = try Seeder(scenario, seed: options.seed, runner: runner)
    return (try seeder.seed().store, seeder.placements)
  }

  private func search(_ scenario: Scenario, depth: Int?, runner: JobRunner) throws -> Search {
    let update = try PreparedUpdate(scenario, seed: options.seed, runner: runner)
    let plan = update.plan
    let mask = runner.generated.mask(for: plan)
    func examine(under rules: SearchRules) throws -> Examination {
      let menu = menu(for: plan, kinds: rules.kinds)
      let examination = Examination(menu: menu, rules: rules, runner: runner)
      runner.onProgress = { progress(examination.progress(mask: mask)) }
      defer { runner.onProgress = {} }
      try examination.run(from: update.seeded)
      return examination
    }
    let examination = try examine(under: SearchRules(depth: depth, kinds: scenario.faults))
    var allowances = AllowanceMatcher(plan: plan) { kinds in
      var narrowed = SearchRules(depth: depth, kinds: scenario.faults.subtracting(kinds))
      narrowed.countsMoments = narrowed.interruption != nil
      return try examine(under: narrowed)
    }
    let matches = try allowances.match(examination.log.witnesses)
    return Search(
      examination: examination, matches: matches, unusedAllowances: allowances.unused,
      cutShort: examination.cutShort ?? allowances.cutShort)
  }

  private func result(of survey: SystemSurvey, mask: Mask) throws -> ScenarioResult {
    let examination = survey.first.examination
    guard examination.runner.remarks.stoppedStages.isEmpty else {
      return try stoppedResult(of: survey, mask: mask)
    }
    let scenario = examination.plan.scenario
    let rules = examination.evidence.rules
    var cutShort = survey.cutShort
    var writer = ResultWriter(examination: examination, options: options, mask: mask)
    let matches = try writer.addFindings(
      survey.matches, precedent: precedent, isCutShort: cutShort != nil)
    writer.addNotes(unusedAllowances: survey.unusedAllowances, isCutShort: cutShort != nil)
    if rules.injectsFaults, cutShort == nil, replayedFaults == nil { writer.addGrid() }
    writer.addCoverage(isCutShort: cutShort != nil)
    // A hang that the scenario sets out to show is its answer, not a gap in the search.
    if case .hang = cutShort, scenario.reproduces == [.completes] { cutShort = nil }
    if let cutShort { writer.addProblem(cutShort) }
    let ruling = Ruling(scenario: scenario, isStrict: options.strict, mask: mask)
    let unconfirmed = matches.first { witness, allowance in
      witness.violation.weight == .unconfirmed
        && ruling.failsGate(witness.check, severity: .error, isAllowed: allowance != nil)
    }
    if let unconfirmed { writer.addProblem(confirming: unconfirmed.0) }
    var result = writer.result
    survey.amend(&result, mask: mask)
    let isFinished = cutShort == nil && !survey.lacksVerdict && unconfirmed == nil
    ruling.conclude(
      &result, judged: examination.log.judged, unfinished: isFinished ? nil : .incomplete)
    return result
  }

  /// A search that met a stop cannot pass, and shows nothing but the losses on the way there.
  private func stoppedResult(of survey: SystemSurvey, mask: Mask) throws -> ScenarioResult {
    let examination = survey.first.examination
    let plan = examination.plan
    let isStartKnown = examination.runner.remarks.stoppedStages == [plan.lastStage]
    let losses = survey.matches.filter { isStartKnown && $0.0.precedesEveryStop }
    var writer = ResultWriter(examination: examination, options: options, mask: mask)
    _ = try writer.addFindings(losses, precedent: precedent, isCutShort: true)
    writer.addCoverage(isCutShort: true)
    var result = writer.result
    Ruling(scenario: plan.scenario, isStrict: options.strict, mask: mask)
      .conclude(&result, judged: [], unfinished: .incomplete)
    return result
  }

  private func menu(for plan: Plan, kinds: Set<FaultKind>) -> FaultMenu {
    var menu = FaultMenu(plan: plan, kinds: kinds)
    guard let replayedFaults else { return menu }
    // By the kind of call and not its number, so that an edit nearby does not pass for a fix.
    menu.admits = { run, fault in
      guard run.job.faultCount < replayedFaults.count else { return false }
      let wanted = replayedFaults[run.job.faultCount]
      return wanted.kind == fault.kind && wanted.status == fault.status?.code
        && (!fault.kind.belongsToOneCall || wanted.op == run.operation(struckBy: fault))
    }
    return menu
  }
}
