import DeviceModel
import Results
import Scenarios
import Wire

/// Is shown every transition of a search, in an order that does not depend on the number of threads.
protocol SearchObserver: AnyObject {
  func observe(_ run: Run) throws
  /// A state that an install or a power loss has made, whether or not it is new.
  func observe(_ state: State) throws
}

/// Searches breadth-first by number of faults, so the first story for each state is the shortest.
final class Explorer {
  /// The most unharmed launches in a row, so that a launch counter cannot make the search endless.
  static let longestStreak: Int = 3
  /// So that a large search never holds all of its jobs at once.
  private static let batchSize: Int = 512

  /// The distinct states, in the order in which they were reached.
  private(set) var states: [State] = []
  /// The number of faults that is being tried.
  private(set) var level: Int = 0
  /// The number of faults up to which the search is finished.
  private(set) var finishedDepth: Int = 0
  /// Whether no sequence of faults, however long, is left untried.
  private(set) var isClosed: Bool = false

  private let plan: Plan
  private let menu: FaultMenu
  private let installer: Installer
  private let runner: JobRunner
  private let lookahead: Lookahead
  private let actions: [(program: Runnable, action: UserAction)]
  private let depth: Int?
  private unowned let observer: any SearchObserver
  /// Of the runs that this level adds a fault to and the states that it reaches, how many there are
  /// so far and how many are done.
  private var work: (total: Int, done: Int) = (0, 0)
  /// Each situation that has been reached, with the shortest streak that led there.
  private var streaks: [Situation: Int] = [:]
  /// How many of `states` have been launched.
  private var expandedCount: Int = 0
  /// Known situations, reached again with more unharmed launches to spare.
  private var extended: [State] = []
  /// States that were left unexpanded because too many unharmed launches led to them.
  private var beyondStreak: [State] = []
  private var frontier: Frontier = Frontier()
  private var isKnownToBeOpen: Bool = false

  /// `actions` are tried after each launch of the build under test. A nil depth has no end.
  init(
    menu: FaultMenu, installer: Installer, runner: JobRunner,
    actions: [(program: Runnable, action: UserAction)] = [], depth: Int?,
    observer: any SearchObserver
  ) {
    plan = menu.plan
    self.menu = menu
    self.installer = installer
    self.runner = runner
    lookahead = installer.lookahead
    self.actions = actions
    self.depth = depth
    self.observer = observer
  }

  var shareOfLevel: Double { Double(work.done) / Double(max(work.total, 1)) }

  /// A state from which launches kept changing the store, and were followed no further.
  var unfollowedState: State? { beyondStreak.first { !isKnown($0) } }

  /// `roots` have their release installed and not yet launched.
  func explore(from roots: [State]) throws {
    for root in roots { try install(root) }
    var counters = CounterWatch(plan: plan)
    while true {
      try expandStates()
      finishedDepth = level
      if !frontier.entries.contains(where: hasUntriedFault) {
        isClosed = unfollowedState == nil
        finishedDepth = depth ?? level
        return
      }
      if level == depth { return }
      if depth == nil, try counters.hasSeenEnough(states, at: level) { return }
      level += 1
      try addFault()
    }
  }

  private func addFault() throws {
    // Taken from the end, so that a run is freed once its faults have been tried.
    var parents = Array(frontier.entries.reversed())
    frontier = Frontier()
    work = (parents.count, 0)
    var jobs: [Job] = []
    while let entry = parents.popLast() {
      let parent = try run(of: entry)
      work.done += 1
      for interruption in menu.interruptions(of: parent) {
        let state = State(after: parent, interruptedBy: interruption)
        if interruption.dropsWrites { try observer.observe(state) }
        try arrive(at: state)
      }
      jobs += menu.jobs(after: parent)
      if jobs.count >= Self.batchSize {
        try run(jobs)
        jobs = []
      }
    }
    try run(jobs)
  }

  private func run(of entry: Frontier.Entry) throws -> Run {
    switch entry {
    case .run(let run): run
    case .job(let job): try runner.run(job)
    }
  }

  private func expandStates() throws {
    while true {
      if expandedCount < states.count {
        let batch = Array(states[expandedCount...].prefix(Self.batchSize / 8))
        expandedCount += batch.count
        try run(batch.flatMap { plainJobs(from: $0) + actionJobs(from: $0) })
        work.done += batch.count
      } else if let state = extended.popLast() {
        // These launches have been made and judged. Only what follows them can be new.
        for run in try plainJobs(from: state).flatMap(lookahead.runInBothOrders) {
          try arrive(after: run)
        }
      } else {
        return
      }
    }
  }

  private func plainJobs(from state: State) -> [Job] {
    let programs = state.stage == plan.lastStage ? plan.programsUnderTest : [plan.app(of: state)]
    return programs.map { Job($0, from: state) }
  }

  /// A story has at most one save or sign-out.
  private func actionJobs(from state: State) -> [Job] {
    guard state.stage == plan.lastStage, state.deed == nil else { return [] }
    return actions.map { Job($0.program, from: state, action: $0.action) }
  }

  private func run(_ jobs: [Job]) throws {
    var twins: [Job] = []
    var equivalents = EquivalentFaults(plan: plan)
    var schedules = DistinctSchedules()
    func absorb(_ run: Run) throws {
      lookahead.remember(run)
      equivalents.record(run)
      try observer.observe(run)
      if run.hung { throw SearchCutShort.hang }
      if let twin = run.reversedTwin { twins.append(twin) }
      if schedules.admits(run) { keepForNextLevel(run) }
      try arrive(after: run)
    }

    let first = jobs.filter { !EquivalentFaults.mayApply(to: $0) }
    try runner.run(
      first.map { ($0, lookahead.knownRun(for: $0)) }, secrets: plan.secrets, body: absorb)
    var rest = jobs.filter(EquivalentFaults.mayApply).map { ($0, equivalents.run(for: $0)) }
    // Such a run has been judged under its other name. It matters only to the grid, and as a parent.
    if level == depth, level > 1 { rest.removeAll { $0.1 != nil } }
    try runner.run(rest, secrets: plan.secrets, body: absorb)
    if !twins.isEmpty { try run(twins) }
  }

  /// At the last level, runs are kept only until it is plain that the search is not closed.
  private func keepForNextLevel(_ run: Run) {
    guard !isKnownToBeOpen else { return }
    frontier.append(run)
    isKnownToBeOpen = level == depth && !menu.jobs(after: run).isEmpty
  }

  /// A power loss that ends in a known state still has to be judged. A crash has been, as a moment.
  private func hasUntriedFault(_ entry: Frontier.Entry) -> Bool {
    guard case .run(let run) = entry, menu.jobs(after: run).isEmpty else { return true }
    return menu.interruptions(of: run).contains { interruption in
      let state = State(after: run, interruptedBy: interruption)
      guard !interruption.dropsWrites else { return true }
      // A crash also starts a new streak, which may lead further than the last.
      return isWorthLaunching(state) && (!isKnown(state) || unfollowedState != nil)
    }
  }

  private func arrive(after run: Run) throws {
    guard !menu.endsAsACrashWould(run) else { return }
    try arrive(at: State(after: run))
    if let cutOff = run.cutOff { try arrive(at: State(after: run, interruptedBy: cutOff)) }
  }

  private func arrive(at state: State) throws {
    guard isWorthLaunching(state) else { return }
    guard state.stage != plan.lastStage else { return visit(state) }
    // An earlier build runs once, and is then updated.
    guard streaks.updateValue(0, forKey: situation(of: state)) == nil else { return }
    for update in try installer.updates(from: state) { try install(update) }
  }

  private func install(_ state: State) throws {
    try observer.observe(state)
    visit(state)
  }

  private func visit(_ state: State) {
    let situation = situation(of: state)
    let knownStreak = streaks[situation]
    guard state.streak < knownStreak ?? Self.longestStreak else {
      if knownStreak == nil { beyondStreak.append(state) }
      return
    }
    streaks[situation] = state.streak
    if knownStreak == nil {
      states.append(state)
      work.total += 1
    } else {
      extended.append(state)
    }
  }

  /// Nothing is promised after a sign-out that did not finish.
  private func isWorthLaunching(_ state: State) -> Bool {
    guard let deed = state.deed else { return true }
    return deed.isAcknowledged || deed.action.isSave
  }

  private func isKnown(_ state: State) -> Bool { streaks[situation(of: state)] != nil }

  private func situation(of state: State) -> Situation { Situation(state, installer: installer) }
}

extension Plan {
  func app(of state: State) -> Runnable { programs[state.stage][0] }
}
