import DeviceModel
import Results
import Wire

/// Applies the checks to runs and states. It knows nothing of the kind of build behind them.
///
/// Each check is an extension in a file of its own.
final class Judge {
  let plan: Plan
  let launcher: Launcher
  let log: ViolationLog
  /// Tracks the plan's secrets, and after them the new value that `write` is given for each.
  let custody: Custody
  /// The secrets to which the checks on loss apply.
  let survivors: [Int]
  let bystanders: Set<Slot>
  /// The fault that makes a passing moment last, or nil if a moment counts without one.
  var interruption: FaultKind? = .crash
  /// False to count a loss only if it lasts to the end of the launch.
  var countsMoments: Bool = true
  /// The stores from which an unharmed launch does not make every secret readable.
  var stranded: Set<Store> = []
  /// The stores after a write that have been launched again.
  var relaunchedAfterWrite: Set<Store> = []

  init(plan: Plan, tracking secrets: [TrackedSecret], launcher: Launcher, log: ViolationLog) {
    self.plan = plan
    self.launcher = launcher
    self.log = log
    custody = Custody(plan: plan, tracking: secrets, launcher: launcher)
    survivors = secrets.indices.prefix(plan.secrets.count).filter { secrets[$0].mustSurvive }
    bystanders = Set(Bystanders.entries(for: plan).map(\.slot))
  }

  /// The checks that apply to any launch, however it was harmed.
  func judge(_ run: Run) throws {
    guard run.job.write == nil else { return try checkWritable(run) }
    try checkPreserved(run, of: survivors)
    // What an earlier build does cannot be fixed now. What it leaves is the last build's to handle.
    guard run.job.program.stage == plan.lastStage else { return }
    for index in run.newCalls where !run.calls[index].outcome.changes.isEmpty {
      try checkOrder(at: index, of: run)
      checkSideEffects(at: index, of: run)
    }
    checkEnds(of: run)
    guard !run.hung else { return }
    if !run.isUnharmed {
      try checkAbsence(run)
    } else if run.job.program === plan.app {
      try checkRecoveryAndCleanup(run)
    }
  }

  /// A power loss can leave a store that no moment of the run had. A crash cannot.
  func judge(interruption state: State) throws {
    guard case .launch(let run, let fault?) = state.cause, fault.dropsFrom != nil else { return }
    if run.job.write == nil {
      try checkPreserved(state, afterPowerLossAt: fault.call, of: run)
    } else {
      try checkWritable(state, afterPowerLossAt: fault.call, of: run)
    }
  }

  func report(
    _ check: Check, _ secret: Int?, _ message: String, after state: State, blame: Blame,
    adjust: (inout Violation) -> Void = { _ in }
  ) {
    var violation = Violation(
      check: check, secret: secret, message: message, state: state, blame: blame, custody: custody)
    adjust(&violation)
    log.add(violation)
  }

  func name(_ secret: Int) -> String { "'\(custody.secrets[secret].name)'" }

  func list(_ slots: [Slot], in store: Store) -> String {
    slots.map { plan.label($0, in: store) }.sorted().joined(separator: " and ")
  }
}
