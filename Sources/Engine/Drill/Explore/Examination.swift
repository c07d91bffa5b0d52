import Basics
import DeviceModel
import Results
import Scenarios
import Wire

/// One whole search of a scenario under a set of fault kinds, with every check applied.
final class Examination {
  let plan: Plan
  let log: ViolationLog = ViolationLog()
  let judge: Judge
  let explorer: Explorer
  private(set) var grid: GridRecorder
  /// Why the search ended early, if it did.
  private(set) var cutShort: (any Error)?

  private let launcher: Launcher
  private let menu: FaultMenu
  private let depth: Int?
  /// Every call site that the build reaches with undamaged values.
  private var healthySites: Set<CallSite> = []

  init(menu: FaultMenu, launcher: Launcher, depth: Int?) {
    plan = menu.plan
    self.launcher = launcher
    self.depth = depth
    let replacements = zip(plan.secrets, plan.newValues).map { $0.replacingValue(with: $1) }
    let writesAnything = plan.programs[plan.lastStage].contains { !$0.writes.isEmpty }
    let judge = Judge(
      plan: plan, tracking: plan.secrets + (writesAnything ? replacements : []), launcher: launcher,
      log: log)
    judge.interruption = [.crash, .powerLoss].first(where: menu.kinds.contains)
    self.judge = judge
    var menu = menu
    menu.isWorthGarbling = { change in
      !judge.custody.secrets(in: change.new).isEmpty
        || judge.plan.secrets.contains { $0.to.names(change.slot, change.new) }
    }
    self.menu = menu
    explorer = Explorer(menu: menu, launcher: launcher, depth: depth)
    grid = GridRecorder(menu: menu)
  }

  /// `seeded` is what the first build left.
  func run(from seeded: State) throws {
    do {
      try search(from: seeded)
    } catch let error
      where error is LaunchLimitReached || error is SearchStoppedAtHang
      || error is UnrepeatableLaunch || error is SearchCannotClose
    {
      cutShort = error
    }
  }

  private func search(from seeded: State) throws {
    let installer = Installer(plan: plan, launcher: launcher)
    let roots =
      plan.lastStage == 0
      ? [installer.install(0, over: seeded)] : try installer.updates(from: seeded)
    let starts = try installer.unharmedStarts(from: roots)
    for start in starts { try judge.checkUnharmedLaunches(from: start) }

    explorer.writes = plan.programs[plan.lastStage].flatMap { program in
      zip(plan.secrets, plan.newValues).filter { program.writes.contains($0.0.name) }
        .map { (program, SecretWrite(secret: $0.name, value: $1)) }
    }
    explorer.onInterruption = judge.judge(interruption:)
    explorer.onRun = { [unowned self] run in
      try judge.judge(run)
      grid.record(run)
      for index in run.newCalls { healthySites.insert(run.calls[index].exchange.site) }
    }
    try explorer.explore(from: roots)
    for state in explorer.states { try judge.checkPreserved(acrossEventsOf: state) }

    if plan.scenario.rollsBack,
      let reference = starts.compactMap(\.previous).first(where: { $0.stage == plan.lastStage - 1 })
    {
      try judge.checkRollback(from: explorer.states, reference: reference.store)
    }
    for secret in judge.survivors where !plan.secrets[secret].declaration.isEnclaveKey {
      for damage in Damage.allCases { try search(with: damage, to: secret, from: starts) }
    }
  }

  /// Faults strike only the calls that a damaged value alone leads to: the rest has been searched.
  private func search(with damage: Damage, to secret: Int, from starts: [State]) throws {
    let tracked = plan.secrets[secret]
    for start in starts {
      let custody = judge.custody
      let holders = try custody.holders(of: secret, in: start.store)
      guard let slot = tracked.from.slots(in: start.store).first(where: holders.contains),
        let (entry, remains) = start.store[slot].flatMap({
          damage.apply(to: $0) { custody.secrets(in: $0).contains(secret) }
        })
      else { continue }
      var store = start.store
      store[slot] = entry
      var damaged = tracked.replacingValue(with: remains)
      damaged.isDamaged = true
      damaged.isHeldByAnyValueAtDestination = try isEncryptedAtDestination(secret)
      let referee = Judge(plan: plan, tracking: [damaged], launcher: launcher, log: log)
      (referee.interruption, referee.countsMoments) = (judge.interruption, judge.countsMoments)
      var menu = FaultMenu(plan: plan, kinds: menu.kinds.subtracting([.crash, .powerLoss]))
      menu.admits = { [healthySites, admits = self.menu.admits] run, fault in
        run.calls.indices.contains(fault.call) && admits?(run, fault) != false
          && !healthySites.contains(run.calls[fault.call].exchange.site)
      }
      let explorer = Explorer(menu: menu, launcher: launcher, depth: min(depth ?? 1, 1))
      explorer.onRun = { try referee.checkPreserved($0, of: [0]) }
      let cause = State.Cause.prepared(start, "the stored '\(tracked.name)' \(damage.summary)")
      try explorer.explore(from: [State(stage: start.stage, store: store, cause: cause)])
    }
  }

  private func isEncryptedAtDestination(_ secret: Int) throws -> Bool {
    guard let store = grid.unharmed?.store else { return false }
    let plain = judge.custody.plainHolders(of: secret, in: store)
    return try judge.custody.holders(of: secret, in: store).contains { !plain.contains($0) }
  }
}
