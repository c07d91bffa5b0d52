import Basics
import DeviceModel
import Results
import Scenarios
import Wire

/// One whole search of a scenario under a set of fault kinds, with every check applied.
final class Examination: SearchObserver {
  let plan: Plan
  let log: ViolationLog = ViolationLog()
  let evidence: Evidence
  let runner: JobRunner
  let depth: Int?
  let judge: Judge
  private(set) var menu: FaultMenu
  private(set) var installer: Installer
  private(set) var explorer: Explorer?
  private(set) var grid: GridRecorder
  /// Why the search ended early, if it did.
  private(set) var cutShort: SearchCutShort?
  /// What earlier builds threw on their way to the baselines.
  private(set) var earlierErrors: [(program: Runnable, error: String)] = []
  /// Every call site that the build reaches with undamaged values.
  private(set) var healthySites: Set<CallSite> = []

  init(menu: FaultMenu, rules: SearchRules, runner: JobRunner) {
    plan = menu.plan
    self.runner = runner
    depth = rules.depth
    installer = Installer(plan: plan, runner: runner)
    let evidence = Evidence(plan: plan, rules: rules, installer: installer)
    self.evidence = evidence
    judge = Judge(evidence: evidence, log: log)
    self.menu = menu
    self.menu.isWorthGarbling = { change in
      !evidence.custody.values(in: change.new).isEmpty
        || evidence.plan.secrets.contains { $0.to.names(change.slot, change.new) }
    }
    grid = GridRecorder(menu: self.menu)
  }

  /// `seeded` is what the first build left.
  func run(from seeded: State) throws {
    do {
      try search(from: seeded)
    } catch let reason as SearchCutShort {
      cutShort = reason
    }
  }

  func observe(_ run: Run) throws {
    try judge.observe(run)
    grid.record(run)
    for index in run.newCalls { healthySites.insert(run.calls[index].exchange.site) }
  }

  func observe(_ state: State) throws { try judge.observe(state) }

  /// Makes and judges a launch outside the search proper, at both ends of the match order.
  @discardableResult func launchAndJudge(_ job: Job) throws -> [Run] {
    let runs = try installer.lookahead.runInBothOrders(job)
    for run in runs {
      try judge.observe(run)
      if run.hung { throw SearchCutShort.hang }
    }
    return runs
  }

  private func search(from seeded: State) throws {
    try recordBaselines(from: seeded)
    // Before any trial can give them a value that they were never meant to take.
    earlierErrors = runner.remarks.earlierErrors
    // The search merges upgrade paths that lead to one store, and each is to be named if it fails.
    for baseline in evidence.baselines {
      try judge.observe(baseline.origin)
      try launchAndJudge(baseline.job)
      try tryMarkerPreset(from: baseline.origin)
    }
    let explorer = Explorer(
      menu: menu, installer: installer, runner: runner, actions: plan.actions, depth: depth,
      observer: self)
    self.explorer = explorer
    try explorer.explore(from: installer.roots(from: seeded))
    try tryRollback(from: explorer.states)
    try tryDeviceEvents(signedOut: explorer.states.filter { $0.deed?.action.isErase == true })
    try trySystemChanges()
    try tryManyLaunches(from: explorer.unfollowedState)
    try trySigningIn()
    try tryDamagedValues()
    try tryAwkwardValues()
  }

  /// Learns what the update does when nothing goes wrong, which the checks compare other runs with.
  private func recordBaselines(from seeded: State) throws {
    // An app may save a secret that only its extensions read.
    let isReadElsewhere = plan.app.reads.isEmpty && plan.extensions.contains { !$0.reads.isEmpty }
    let mayIdle = isReadElsewhere || plan.scenario.isKnownToRun
    for start in try installer.unharmedStarts(from: installer.roots(from: seeded)) {
      for program in plan.programsUnderTest where !(program.isApp && mayIdle) {
        try installer.requireStorageCall(in: installer.lookahead.run(Job(program, from: start)))
      }
      var runs = try installer.lookahead.runInBothOrders(Job(plan.app, from: start))
      if !runs[0].hung {
        runs.append(try installer.lookahead.nextLaunch(from: State(after: runs[0])))
      }
      let unreadable = try plan.secrets.filter { secret in
        try runs.contains { try !$0.hung && !evidence.isAsDeclared(secret, after: $0) }
      }
      if !unreadable.isEmpty { installer.unreadableByPath[start.path] = Set(unreadable.map(\.id)) }
    }
    // Installed again, so that each start knows what is unreadable on its path.
    evidence.baselines = try installer.unharmedStarts(from: installer.roots(from: seeded))
      .map(installer.lookahead.nextLaunch)
  }
}

/// What a search injects, as far as the checks need to know.
struct SearchRules {
  /// The most faults in one story. Nil for no limit.
  var depth: Int?
  var kinds: Set<FaultKind>
  /// False to count a loss only if it lasts to the end of the launch.
  var countsMoments: Bool = true

  var injectsFaults: Bool { depth != 0 && !kinds.isEmpty }
  /// The fault that makes a passing moment last, or nil if none is injected.
  var interruption: FaultKind? { [.crash, .powerLoss].first(where: kinds.contains) }
}
