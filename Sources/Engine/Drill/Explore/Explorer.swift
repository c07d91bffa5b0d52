import DeviceModel
import Results
import Scenarios
import Wire

/// A launch hung. The search ends there, since every run that follows from it would time out too.
struct SearchStoppedAtHang: Error {}

/// Searches breadth-first by number of faults, so the first story for each store is the shortest.
final class Explorer {
  /// So that a launch counter cannot make the search endless.
  static let longestStreak: Int = 3

  private struct Visit: Hashable {
    let stage: Int
    let store: Store
  }

  /// The distinct states, in the order in which they were reached.
  private(set) var states: [State] = []
  /// The number of faults up to which the search is finished.
  private(set) var finishedDepth: Int = 0
  private(set) var isClosed: Bool = false

  /// Called for every launch, in an order that does not depend on the number of threads.
  var onRun: (Run) throws -> Void = { _ in }
  /// Called for each state that a crash or a power loss is the first to reach.
  var onInterruption: (State) throws -> Void = { _ in }
  /// The writes to try after each launch of the build under test.
  var writes: [(program: Runnable, write: SecretWrite)] = []

  private let plan: Plan
  private let menu: FaultMenu
  private let launcher: Launcher
  private let installer: Installer
  private let depth: Int?
  private var level: Int = 0
  private var visited: Set<Visit> = []
  private var unexpanded: [State] = []
  /// Runs of this level, for the next level to add a fault to.
  private var frontier: [Run] = []
  private var hasUntriedFaults: Bool = false
  /// Stores that were left unexpanded because too many unharmed launches led to them.
  private var beyondStreak: Set<Visit> = []

  init(menu: FaultMenu, launcher: Launcher, depth: Int?) {
    plan = menu.plan
    self.menu = menu
    self.launcher = launcher
    installer = Installer(plan: menu.plan, launcher: launcher)
    self.depth = depth
  }

  /// `roots` have their release installed and not yet launched.
  func explore(from roots: [State]) throws {
    for root in roots { visit(root) }
    var counters = CounterWatch(plan: plan)
    while true {
      try expandStates()
      finishedDepth = level
      let parents = frontier
      frontier = []
      if level == depth {
        isClosed = !hasUntriedFaults && !parents.contains(where: leadsSomewhereNew)
        break
      }
      isClosed = !parents.contains(where: leadsSomewhereNew)
      if isClosed {
        finishedDepth = depth ?? level
        break
      }
      if depth == nil, try counters.hasSeenEnough(states, at: level) { break }
      level += 1
      try addFault(to: parents)
    }
    isClosed = isClosed && beyondStreak.isSubset(of: visited)
  }

  private func addFault(to parents: [Run]) throws {
    var jobs: [Job] = []
    for parent in parents {
      for interruption in menu.interruptions(of: parent)
      where isNew(interruption.store, after: parent) {
        let state = State(interruption, of: parent)
        try onInterruption(state)
        if parent.job.write == nil { try arrive(at: state) }
      }
      jobs += menu.jobs(after: parent)
      // In batches, so that a large search never holds all of its jobs at once.
      if jobs.count >= 512 {
        try run(jobs)
        jobs = []
      }
    }
    try run(jobs)
  }

  private func expandStates() throws {
    while !unexpanded.isEmpty {
      let jobs = unexpanded.flatMap(unharmedJobs)
      unexpanded = []
      try run(jobs)
    }
  }

  private func unharmedJobs(from state: State) -> [Job] {
    guard state.stage == plan.lastStage else {
      return [Job(plan.programs[state.stage][0], from: state)]
    }
    return plan.programs[state.stage].map { Job($0, from: state) }
      + writes.map { program, write in
        var job = Job(program, from: state)
        job.write = write
        return job
      }
  }

  private func run(_ jobs: [Job]) throws {
    var twins: [Job] = []
    func absorb(_ run: Run) throws {
      try onRun(run)
      if run.hung { throw SearchStoppedAtHang() }
      if let twin = run.reversedTwin { twins.append(twin) }
      if level != depth {
        frontier.append(run)
      } else if !hasUntriedFaults {
        hasUntriedFaults = !menu.jobs(after: run).isEmpty
        frontier.append(run)
      }
      if run.job.write == nil, isNew(run.store, after: run) { try arrive(at: State(after: run)) }
    }

    var equivalents = EquivalentFaults(plan: plan)
    try launcher.run(jobs.filter { !EquivalentFaults.mayApply(to: $0) }, secrets: plan.secrets) {
      equivalents.record($0)
      try absorb($0)
    }
    var remaining: [Job] = []
    for job in jobs where EquivalentFaults.mayApply(to: job) {
      if let known = equivalents.run(for: job) { try absorb(known) } else { remaining.append(job) }
    }
    try launcher.run(remaining, secrets: plan.secrets, body: absorb)
    if !twins.isEmpty { try run(twins) }
  }

  private func leadsSomewhereNew(_ run: Run) -> Bool {
    !menu.jobs(after: run).isEmpty
      || menu.interruptions(of: run).contains {
        (run.job.write == nil || $0.fault.dropsFrom != nil) && isNew($0.store, after: run)
      }
  }

  /// A middle build runs once, so what it leaves is apart from what it starts on: `~stage`.
  private func isNew(_ store: Store, after run: Run) -> Bool {
    let stage = run.job.origin.stage
    return !visited.contains(Visit(stage: stage == plan.lastStage ? stage : ~stage, store: store))
  }

  private func arrive(at state: State) throws {
    guard state.stage != plan.lastStage else { return visit(state) }
    visited.insert(Visit(stage: ~state.stage, store: state.store))
    for update in try installer.updates(from: state) { visit(update) }
  }

  private func visit(_ state: State) {
    let visit = Visit(stage: state.stage, store: state.store)
    if state.streak >= Self.longestStreak {
      beyondStreak.insert(visit)
    } else if visited.insert(visit).inserted {
      states.append(state)
      unexpanded.append(state)
    }
  }
}
