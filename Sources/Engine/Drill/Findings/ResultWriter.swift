import DeviceModel
import Masking
import Results
import Scenarios

/// Tells an examination as a result, all but its verdict. Every text passes through the mask here.
struct ResultWriter {
  private(set) var result: ScenarioResult
  private let examination: Examination
  private let options: RunOptions
  private let mask: Mask
  private var plan: Plan { examination.plan }

  init(examination: Examination, options: RunOptions, mask: Mask) {
    self.examination = examination
    self.options = options
    self.mask = mask
    let scenario = examination.plan.scenario
    result = ScenarioResult(
      name: mask.hide(scenario.name), file: mask.hide(scenario.position.file), verdict: .error)
    result.secrets = plan.secrets.map { mask.hide($0.name) }
    result.faultKinds = FaultKind.allCases.filter(scenario.faults.contains)
    let places = plan.secrets.filter(\.hasObservedPlace).map { secret in
      ObservedPlaces(
        secret: mask.hide(secret.name),
        from: mask.hide(Label.of(secret.from, client: plan.programs[0][0].client)),
        to: mask.hide(Label.of(secret.to, client: plan.app.client)))
    }
    result.places = places.isEmpty ? nil : places
  }

  /// Gives the matches that have become findings, weighed as `precedent` has left them.
  mutating func addFindings(
    _ matches: [(Witness, Allowance?)], precedent: ((Finding) throws -> String?)?, isCutShort: Bool
  ) throws -> [(Witness, Allowance?)] {
    var writer = FindingWriter(plan: plan, mask: mask)
    var kept: [(Witness, Allowance?)] = []
    var remote: [Finding] = []
    for (var witness, allowance) in matches {
      var finding = writer.finding(for: witness)
      finding.allowed = allowance.map { mask.hide($0.reason) }
      if let release = try precedent?(finding) {
        finding.alreadyIn = mask.hide(release)
        finding.severity = .warning
        witness.violation.hasPrecedent = true
        if witness.violation.isOfUnusualValue || !finding.assumes.isEmpty {
          remote.append(finding)
          continue
        }
      }
      kept.append((witness, allowance))
      result.findings.append(finding)
    }
    addNote(onRemote: remote)
    rankFindings(kept.map(\.0), isCutShort: isCutShort)
    return kept
  }

  /// What an earlier release does too, and only in circumstances that may never arise.
  private mutating func addNote(onRemote findings: [Finding]) {
    var lines: [String] = []
    for finding in findings {
      let place = "\(finding.location.file):\(finding.location.line)"
      let line = "\(place): \(finding.message) [\(finding.check)], in \(finding.alreadyIn ?? "")"
      if !lines.contains(line) { lines.append(line) }
    }
    guard let first = findings.first else { return }
    let heading = "not new, and only with an unusual value or behaviour that the model assumes:"
    let message = ([heading] + lines).joined(separator: "\n")
    result.notes.append(Problem(mask.hide(message), at: first.location))
  }

  private mutating func rankFindings(_ witnesses: [Witness], isCutShort: Bool) {
    let causes = CauseGrouping(witnesses)
    for (rank, index) in zip(1..., causes.ranking) {
      result.findings[index].rank = rank
      result.findings[index].cause = result.findings[causes.leaders[index]].case
    }
    guard examination.evidence.rules.injectsFaults, !isCutShort else { return }
    for index in result.findings.indices where result.findings[index].check == .order {
      explainOrderAlone(at: index)
    }
  }

  /// `order` gates a rule, and a team may well decide that it can live without that one.
  private mutating func explainOrderAlone(at index: Int) {
    var finding = result.findings[index]
    let losses = result.findings.filter { $0.check == .preserved && $0.secret == finding.secret }
    guard !losses.contains(where: { $0.cause == finding.cause }) else { return }
    let place = losses.isEmpty ? "" : " here"
    finding.message = mask.hide("\(finding.message); no injected fault lost the secret\(place)")
    if !plan.scenario.warnings.contains(.order), let help = finding.help {
      finding.help = mask.hide("\(help); or accept the risk with `warn: [order]`")
    }
    result.findings[index] = finding
  }

  mutating func addNotes(unusedAllowances: [Allowance], isCutShort: Bool) {
    for remark in examination.log.remarks {
      let location = Location(remark.blame.frames[0].position, mask: mask)
      result.notes.append(Problem(mask.hide(remark.message), at: location))
    }
    for (program, error) in examination.earlierErrors {
      let message =
        "the launch of \(program.title) throws \(mask.hideStrictly(error)), so what it would have "
        + "stored after that is not judged"
      result.notes.append(Problem(mask.hide(message), at: Location(program.position, mask: mask)))
    }
    for allowance in unusedAllowances {
      let message = "the `allow` entry for \(allowance.check.rawValue) matches nothing"
      result.notes.append(Problem(mask.hide(message), at: Location(allowance.position, mask: mask)))
    }
    guard let explorer = examination.explorer, !isCutShort else { return }
    if options.depth == nil, !explorer.isClosed {
      let message =
        "the search did not close, since launches keep changing a place; "
        + "the verdict holds for up to \(explorer.finishedDepth) faults"
      result.notes.append(Problem(mask.hide(message)))
    } else if let state = explorer.unfollowedState, state.faultCount == 0,
      let place = state.busiestPlace(in: plan)
    {
      let count = plan.app.isCode ? Examination.mostLaunchesInARow : Explorer.longestStreak
      let message =
        "each launch changes \(place), and only \(count) launches in a row were "
        + "judged; list it in `ignore` if the app does nothing special after more"
      result.notes.append(Problem(mask.hide(message)))
    }
  }

  /// The grid may need a launch or two more, and is left out if there are none to spare.
  mutating func addGrid() {
    result.grid = (try? examination.grid.rows(evidence: examination.evidence, mask: mask)) ?? []
  }

  mutating func addCoverage(isCutShort: Bool) {
    result.explored.launches = examination.runner.launches
    guard let explorer = examination.explorer else { return }
    result.explored.states = Set(explorer.states.map(\.store)).count
    result.explored.depth = explorer.finishedDepth
    result.explored.closed = explorer.isClosed && !isCutShort
  }

  mutating func addProblem(confirming witness: Witness) {
    let message =
      "no verdict: this goes wrong only if it runs before the first unlock, and keydrill cannot "
      + "tell whether it does\nhelp: mend it, or say which with `start: foreground` or "
      + "`start: background` (--start, for 'keydrill check')"
    let location = Location(witness.key.position, mask: mask)
    result.problems.append(Problem(mask.hide(message), at: location))
  }

  mutating func addProblem(_ reason: SearchCutShort) {
    let finished = "depth \(result.explored.depth) was the last that it finished"
    var location: Location?
    let message: String
    switch reason {
    case .launchLimit:
      message = "the search stopped at --max-launches \(options.maxLaunches); \(finished)"
    case .requested(let request): message = "the search stopped at \(request.phrase); \(finished)"
    case .hang: message = "the search stopped at a hang; \(finished)"
    case .endless(let place):
      message =
        "the search cannot close, since \(place) keeps changing; \(finished). "
        + "List that place in `ignore`, or give --depth a number"
    case .unrepeatable(let program, let site, let call):
      message =
        "\(program.title) does not repeat itself: from the same state, call \(call) "
        + "differs between two launches, so the search stopped; \(finished). "
        + "Look for storage calls that race on several threads, or depend on the clock"
      location = Location(Blame(program, site: site).frames[0].position, mask: mask)
    }
    result.problems.append(Problem(mask.hide(message), at: location))
  }
}
