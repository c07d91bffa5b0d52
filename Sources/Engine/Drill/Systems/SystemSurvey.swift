import Basics
import Masking
import Results
import Scenarios
import Wire

/// A scenario's search on one device, with its `allow` entries applied.
struct Search {
  let examination: Examination
  let matches: [(Witness, Allowance?)]
  let unusedAllowances: [Allowance]
  let cutShort: SearchCutShort?
}

/// Searches a scenario again on each version of iOS that its code tells apart, and joins the results.
struct SystemSurvey {
  /// After a larger first search, a version that is only a guess gets one fault.
  private static let mostLaunchesForFullGuesses: Int = 1_000

  /// The search on the newest iOS, whose log gathers the notes and the checks of the others.
  let first: Search
  private var others: [Search] = []
  /// Why some version has no verdict.
  private var obstacle: NoVerdict?

  private var runner: JobRunner { first.examination.runner }
  private var log: ViolationLog { first.examination.log }
  private var all: [Search] { [first] + others }

  /// `search` is given a scenario and the most faults to inject.
  init(_ scenario: Scenario, first: Search, search: (Scenario, Int?) throws -> Search) throws {
    self.first = first
    let app = first.examination.plan.app
    let target = app.build.deploymentTarget.map { VersionNumbers($0.major, $0.minor, $0.patch) }
    var steady = VersionLadder(deploymentTarget: target)
    var upgraded = VersionLadder(deploymentTarget: target)
    let isLarge = runner.launches > Self.mostLaunchesForFullGuesses
    while obstacle == nil, cutShort == nil {
      var variant = scenario
      let rung: VersionLadder.Rung
      if let next = steady.next(after: runner.remarks.ofEveryBuild) {
        rung = next
        variant.systems = SystemHistory(earlier: rung.version, last: rung.version)
      } else if let next = upgraded.next(after: runner.remarks.ofEarlierBuilds) {
        guard next.version < DeviceProfile.newestSystemVersion else { continue }
        rung = next
        variant.systems = SystemHistory(earlier: rung.version)
        // The previous build would be back on an iOS that the device no longer has.
        variant.rollsBack = false
      } else {
        break
      }
      let depth = rung.isGuess && isLarge ? shallowDepth() : first.examination.depth
      try add(variant, by: { try search(variant, depth) })
    }
    log.record(runner.remarks.notes(in: first.examination.plan))
  }

  var cutShort: SearchCutShort? { all.lazy.compactMap(\.cutShort).first }
  var lacksVerdict: Bool { obstacle != nil || !doubts.isEmpty }
  private var doubts: [Remark] { runner.remarks.doubts(in: first.examination.plan) }

  var unusedAllowances: [Allowance] {
    first.unusedAllowances.filter { allowance in
      others.allSatisfy { $0.unusedAllowances.contains { $0.position == allowance.position } }
    }
  }

  /// Each finding once, from the first version that has it, unless a later one has it worse.
  var matches: [(Witness, Allowance?)] {
    func weight(_ match: (Witness, Allowance?)) -> Violation.Weight {
      match.1 == nil ? match.0.violation.weight : .warning
    }
    var matches = first.matches
    for match in others.flatMap(\.matches) {
      guard let index = matches.firstIndex(where: { $0.0.key == match.0.key }) else {
        matches.append(match)
        continue
      }
      if weight(match) > weight(matches[index]) { matches[index] = match }
    }
    return matches
  }

  /// Adds what the other versions show to a result that tells the first search.
  func amend(_ result: inout ScenarioResult, mask: Mask) {
    for explorer in others.map(\.examination.explorer) {
      result.explored.depth = min(result.explored.depth, explorer?.finishedDepth ?? 0)
      result.explored.closed = result.explored.closed && explorer?.isClosed == true
    }
    for doubt in doubts {
      let location = Location(doubt.blame.frames[0].position, mask: mask)
      let problem = Problem(mask.hide("no verdict: \(doubt.message)"), at: location)
      if !result.problems.contains(problem) { result.problems.append(problem) }
    }
    guard let obstacle else { return }
    result.explored.closed = false
    let location = obstacle.position.map { Location($0, mask: mask) }
    result.problems.append(Problem(mask.hide(obstacle.message), at: location))
  }

  private func shallowDepth() -> Int? {
    let depth = first.examination.depth
    guard (depth ?? .max) > 1, let blame = runner.remarks.blame(for: .readSystemVersion) else {
      return depth
    }
    let message =
      "the code reads the version of iOS, so each major version was judged, but with only one fault"
    log.record([Remark(message, blame: blame)])
    return 1
  }

  private mutating func add(_ variant: Scenario, by search: () throws -> Search) throws {
    let phrase = variant.systems.phrase ?? ""
    let help = "\nhelp: if the app does not run there, set `deploymentTarget`"
    do {
      let found = try search()
      others.append(found)
      log.record(found.examination.log.remarks)
      for check in found.examination.log.judged {
        log.record([], of: check, evidence: found.examination.evidence)
      }
    } catch let error as EarlierBuildFailed {
      // Nobody has what a build that cannot run would have left.
      let message =
        "\(phrase) \(error.program.title) \(error.failure.kind.phrase), so that is not judged"
      log.record([Remark(message, blame: Blame(error.program, site: error.failure.site))])
    } catch let error as InputError {
      obstacle = NoVerdict("\(phrase), \(error.message)\(help)", at: error.position)
    } catch let error as NoVerdict {
      obstacle = NoVerdict("\(phrase), \(error.message)\(help)", at: error.position)
    } catch SearchCutShort.requested(let request) {
      obstacle = NoVerdict("the search stopped at \(request.phrase), before it began \(phrase)")
    } catch SearchCutShort.launchLimit {
      obstacle = NoVerdict("--max-launches is used up before the search \(phrase)")
    }
  }
}
