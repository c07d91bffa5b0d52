import DeviceModel
import Results
import Scenarios
import Wire

/// Decides which faults can strike a run after those that already have.
struct FaultMenu {
  let plan: Plan
  var kinds: Set<FaultKind>
  /// Whether a keychain value is a secret or might be one encrypted, and so worth garbling.
  var isWorthGarbling: (Change) -> Bool = { _ in false }
  /// The calls at which no fault is injected.
  var sparedSites: Set<CallSite> = []
  /// Narrows the search, given a run and the fault that would be added to it.
  var admits: ((Run, Fault) -> Bool)?

  /// The launches that repeat `run` with one more fault.
  func jobs(after run: Run) -> [Job] {
    guard isOpenToFaults(run) else { return [] }
    let offered = FaultKind.allCases.filter(kinds.contains)
    var faults =
      run.isUnharmed ? offered.compactMap { faultAtLaunch(of: $0, for: run.program) } : []
    for index in run.callsWorthStriking where !sparedSites.contains(run.calls[index].exchange.site)
    {
      for kind in offered where mayStrike(kind, at: index, of: run) {
        faults += self.faults(of: kind, at: index, of: run)
      }
    }
    return faults.filter { offers($0, in: run) }.map { fault in
      var job = run.job
      job.faults.append(fault)
      job.parent = run
      return job
    }
  }

  func offers(_ fault: Fault, in run: Run) -> Bool {
    kinds.contains(fault.kind) && admits?(run, fault) != false
  }

  /// After a sign-out there is nothing left for a fault to lose.
  func isOpenToFaults(_ run: Run) -> Bool { run.origin.deed?.action.isErase != true }

  private func faultAtLaunch(of kind: FaultKind, for program: Runnable) -> Fault? {
    let start = plan.scenario.start
    // For any other app, a launch on a locked device is the same as a lock at its first call.
    let hidesDefaults = kind == .lock && program.client.locksOwnFiles
    guard kind == .beforeFirstUnlock || kind == .lockedNotFound || hidesDefaults,
      start != .foreground
    else { return nil }
    var fault = Fault(kind, at: Fault.atLaunch)
    fault.isInDoubt = start == .unknown
    return fault
  }

  private func faults(of kind: FaultKind, at index: Int, of run: Run) -> [Fault] {
    let traced = run.calls[index]
    var canFail: Bool {
      traced.call.isKeychainCall && !run.job.faults.contains { $0.kind == .outage }
    }
    switch kind {
    // The first two need no launch: see `interruptions(of:)`.
    case .crash, .powerLoss, .beforeFirstUnlock: return []
    case .error:
      return canFail ? Fault.injectedErrors.map { Fault(kind, at: index, status: $0) } : []
    case .outage: return canFail ? [Fault(kind, at: index, status: .notAvailable)] : []
    case .lock, .lockedNotFound, .unlock:
      let fault = Fault(kind, at: index)
      return isNoticed(lockChange: fault, by: traced) ? [fault] : []
    case .auth:
      let answers: [Status] = traced.outcome.prompted ? [.userCanceled, .authFailed] : []
      return answers.map { Fault(kind, at: index, status: $0) }
    case .garble:
      let isWorthIt =
        run.job.action == nil && traced.call.writesKeychainValue
        && traced.changes.contains(where: isWorthGarbling)
      return isWorthIt ? [Fault(kind, at: index)] : []
    case .diskFull:
      guard traced.outcome.usedDiskSpace else { return [] }
      return [Fault(kind, at: index, status: .diskFull), Fault(kind, at: index)]
    case .processSwitch: return switches(at: index, of: run)
    case .preempt: return preemptions(at: index, of: run)
    }
  }

  /// Whether a fault can follow the run's last one at the very same call.
  private func mayStrike(_ kind: FaultKind, at index: Int, of run: Run) -> Bool {
    guard let last = run.job.faults.last, last.call == index else { return true }
    switch last.kind {
    // It is now another process's call.
    case .processSwitch: return kind != .processSwitch
    // It may now be another thread's call, which offers only the chances that are still to come.
    case .preempt: return true
    // It is the same call with another result, which can fail in its turn.
    case .unlock: return [.error, .outage, .auth, .garble, .diskFull].contains(kind)
    case .crash, .powerLoss, .error, .outage, .lock, .beforeFirstUnlock, .lockedNotFound, .auth,
      .garble, .diskFull:
      return false
    }
  }

  /// A lock that this call would not notice is the same as a lock at the next call that would.
  private func isNoticed(lockChange fault: Fault, by traced: TracedCall) -> Bool {
    let state = traced.before.device.lockState
    guard traced.call.needsClassKey || traced.call.asksForLockState,
      (state == .unlocked) == (fault.kind != .unlock)
    else { return false }
    // The first unlock also brings back defaults and files, which later calls notice.
    let isAlwaysNoticed =
      traced.before.device.hasAlwaysBeenLocked || traced.call.asksForLockState
      || plan.programs[traced.program.stage].contains { $0.build.observesLock }
    if isAlwaysNoticed { return true }
    var door = traced.before
    let outcome = try? door.pass(
      traced.call, from: traced.program.client, under: [fault], secrets: plan.secrets)
    return outcome?.reply.status != traced.status
      || outcome?.reply.value != traced.outcome.reply.value || outcome?.changes != traced.changes
  }

  private func preemptions(at index: Int, of run: Run) -> [Fault] {
    let traced = run.calls[index]
    // With no call of the launch's still to come, an early write is the usual one.
    return traced.context.chances
      .filter { $0.reordering != .earlyWrite || !traced.isAfterActionBegan }
      .map { chance in
        var fault = Fault(.preempt, at: index)
        fault.process = traced.program
        fault.preemption = chance
        return fault
      }
  }

  private func switches(at index: Int, of run: Run) -> [Fault] {
    let program = run.program
    guard index > 0, program.isUnderTest, program.hasSiblings, run.job.action == nil else {
      return []
    }
    switch run.job.faults.count(where: { $0.kind == .processSwitch }) {
    case 0:
      return plan.programsUnderTest.filter { $0 !== program }.map { partner in
        var fault = Fault(.processSwitch, at: index)
        fault.process = partner
        return fault
      }
    case 1 where run.calls[index].program !== program: return [Fault(.processSwitch, at: index)]
    default: return []
    }
  }
}
