import DeviceModel
import Results
import Wire

/// A crash or a power loss, and the store that it leaves.
struct Interruption {
  var fault: Fault
  var store: Store
}

/// Decides which faults can strike a run after those that already have.
struct FaultMenu {
  let plan: Plan
  var kinds: Set<FaultKind>
  /// Whether a keychain value is a secret or might be one encrypted, and so worth garbling.
  var isWorthGarbling: (Change) -> Bool = { _ in false }
  /// Narrows the search, given a run and the fault that would be added to it.
  var admits: ((Run, Fault) -> Bool)?

  /// The launches that repeat `run` with one more fault.
  func jobs(after run: Run) -> [Job] {
    var faults: [Fault] = []
    if run.isUnharmed {
      faults += [FaultKind.beforeFirstUnlock, .lockedNotFound].map { Fault($0, at: Fault.atLaunch) }
    }
    let last = run.job.faults.last
    for index in run.newCalls {
      let isStruck = last?.call == index
      // After a switch or an unlock it is a different call, or the same with a different result.
      guard !isStruck || last?.kind == .processSwitch || last?.kind == .unlock else { continue }
      faults += failures(at: index, of: run)
      if !isStruck || last?.kind == .processSwitch { faults += lockChanges(at: index, of: run) }
      if !isStruck { faults += switches(at: index, of: run) }
    }
    return faults.filter { offers($0, in: run) }.map { fault in
      var job = run.job
      job.faults.append(fault)
      job.parent = run
      return job
    }
  }

  /// The stores that a crash or a power loss can leave. They come from the trace, with no launch.
  func interruptions(of run: Run) -> [Interruption] {
    guard kinds.contains(.crash) || kinds.contains(.powerLoss) else { return [] }
    // Only a call that changed something gives stores that an earlier point does not.
    var points = run.newCalls.filter { !run.calls[$0].outcome.changes.isEmpty }.map { $0 + 1 }
    if run.isUnharmed, run.job.origin.stage != plan.lastStage { points.insert(0, at: 0) }
    return points.flatMap { interruptions(at: $0, of: run) }.filter { offers($0.fault, in: run) }
  }

  func interruptions(at point: Int, of run: Run) -> [Interruption] {
    var store = run.store(before: point)
    let kind: FaultKind = kinds.contains(.crash) ? .crash : .powerLoss
    var result =
      point < run.calls.count ? [Interruption(fault: Fault(kind, at: point), store: store)] : []
    guard kinds.contains(.powerLoss) else { return result }
    for index in (0..<point).reversed() where run.calls[index].call.writesDefaults {
      let changes = run.calls[index].outcome.changes.filter { $0.old != $0.new }
      guard !changes.isEmpty else { continue }
      for change in changes { store[change.slot] = change.old }
      var fault = Fault(.powerLoss, at: point)
      fault.dropsFrom = index
      result.append(Interruption(fault: fault, store: store))
    }
    return result
  }

  private func offers(_ fault: Fault, in run: Run) -> Bool {
    kinds.contains(fault.kind) && admits?(run, fault) != false
  }

  private func failures(at index: Int, of run: Run) -> [Fault] {
    let traced = run.calls[index]
    var faults: [Fault] = []
    if traced.call.isKeychainCall,
      !run.job.faults.contains(where: { $0.kind == .outage })
    {
      faults += Fault.injectedErrors.map { Fault(.error, at: index, status: $0) }
      faults.append(Fault(.outage, at: index, status: .notAvailable))
    }
    if traced.outcome.prompted {
      faults += [Status.userCanceled, .authFailed].map { Fault(.auth, at: index, status: $0) }
    }
    if run.job.write == nil, traced.call.writesKeychainValue,
      traced.outcome.changes.contains(where: isWorthGarbling)
    {
      faults.append(Fault(.garble, at: index))
    }
    return faults
  }

  /// A lock that this call would not notice is the same as a lock at the next call that would.
  private func lockChanges(at index: Int, of run: Run) -> [Fault] {
    let traced = run.calls[index]
    guard traced.call.isKeychainCall || traced.call.asksForLockState else { return [] }
    let state = traced.before.device.lockState
    let faults = (state == .unlocked ? [FaultKind.lock, .lockedNotFound] : [.unlock])
      .filter(kinds.contains).map { Fault($0, at: index) }
    guard let fault = faults.first else { return [] }
    // The first unlock also brings back defaults and files, which later calls notice.
    let isAlwaysNoticed =
      state == .beforeFirstUnlock || traced.call.asksForLockState
      || plan.programs[traced.program.stage].contains { $0.build.observesLock }
    if isAlwaysNoticed { return faults }
    var door = traced.before
    let outcome = try? door.pass(
      traced.call, from: traced.program.client, under: [fault], secrets: plan.secrets)
    let isUnnoticed =
      outcome?.reply.status == traced.status && outcome?.reply.value == traced.outcome.reply.value
      && outcome?.changes == traced.outcome.changes
    return isUnnoticed ? [] : faults
  }

  private func switches(at index: Int, of run: Run) -> [Fault] {
    let program = run.job.program
    guard index > 0, program.stage == plan.lastStage, run.job.write == nil,
      !plan.extensions.isEmpty
    else { return [] }
    switch run.job.faults.count(where: { $0.kind == .processSwitch }) {
    case 0:
      return plan.programs[program.stage].filter { $0 !== program }.map { partner in
        var fault = Fault(.processSwitch, at: index)
        fault.partner = partner
        return fault
      }
    case 1 where run.calls[index].program !== program: return [Fault(.processSwitch, at: index)]
    default: return []
    }
  }
}
