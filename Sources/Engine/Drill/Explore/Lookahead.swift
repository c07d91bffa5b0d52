import DeviceModel
import Scenarios

/// Makes the plain launches of a search, and remembers them so that few are made twice.
///
/// It is how a check learns what the next launch would do. No check starts a launch of its own.
final class Lookahead {
  private struct Key: Hashable {
    let conditions: LaunchConditions
    let program: ObjectIdentifier
    let reversesOrder: Bool
  }

  private let plan: Plan
  private let runner: JobRunner
  private var runs: [Key: Run] = [:]
  private var budget: TraceBudget = TraceBudget()
  private var readsByConditions: [LaunchConditions: [String: ReadResult]] = [:]

  init(plan: Plan, runner: JobRunner) {
    self.plan = plan
    self.runner = runner
  }

  /// What `job` gives, if a launch that cannot differ from it has been made.
  func knownRun(for job: Job) -> Run? {
    key(for: job).flatMap { runs[$0] }?.retold(as: job)
  }

  func remember(_ run: Run) {
    if let key = key(for: run.job), runs[key] == nil, budget.admits(run) { runs[key] = run }
  }

  func run(_ job: Job) throws -> Run {
    if let known = knownRun(for: job) { return known }
    let run = try runner.run(job)
    remember(run)
    return run
  }

  /// A launch at each end of the match order, or just one where the order did not matter.
  func runInBothOrders(_ job: Job) throws -> [Run] {
    let first = try run(job)
    guard let twin = first.reversedTwin else { return [first] }
    return [first, try run(twin)]
  }

  /// An unharmed launch of the app under test.
  func nextLaunch(from state: State) throws -> Run { try run(Job(plan.app, from: state)) }

  /// What each `read` of the app under test gives after a launch on `store`.
  func reads(from store: Store) throws -> [String: ReadResult] {
    let state = State(stage: plan.lastStage, store: store, phase: .running)
    let conditions = LaunchConditions(state, plan: plan)
    if let known = readsByConditions[conditions] { return known }
    let job = Job(plan.app, from: state)
    let reads = try (knownRun(for: job) ?? runner.run(job)).end.reads
    readsByConditions[conditions] = reads
    return reads
  }

  private func key(for job: Job) -> Key? {
    guard job.faults.isEmpty, job.action == nil, job.runsBody, !job.keepsFirstHashSeed else {
      return nil
    }
    return Key(
      conditions: LaunchConditions(job.origin, plan: plan), program: ObjectIdentifier(job.program),
      reversesOrder: job.reversesOrder)
  }
}
