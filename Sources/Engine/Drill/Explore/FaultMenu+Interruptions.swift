import DeviceModel
import Results

/// A crash or a power loss, and the store that it leaves.
struct Interruption {
  var fault: Fault
  var store: Store

  /// Whether it undoes writes, and so can leave a store that no moment of the run had.
  var dropsWrites: Bool { fault.dropsFrom != nil }
}

/// The stores that a crash or a power loss can leave. They come from the trace, with no launch.
extension FaultMenu {
  func interruptions(of run: Run) -> [Interruption] {
    guard isOpenToFaults(run),
      let kind = [FaultKind.crash, .powerLoss].first(where: kinds.contains)
    else { return [] }
    // Only a call that changed something gives stores that an earlier point does not. What comes
    // before a save or a sign-out is the same in the launch that has neither.
    var points = run.callsWorthStriking.filter { index in
      let call = run.calls[index]
      return call.outcome.changedStore && (run.job.action == nil || call.isAfterActionBegan)
    }.map { $0 + 1 }
    if run.isUnharmed, run.job.action == nil { points.insert(0, at: 0) }
    var interruptions: [Interruption] = []
    for point in points {
      if point < run.calls.count || run.job.action == nil {
        let store = run.store(before: point)
        interruptions.append(Interruption(fault: Fault(kind, at: point), store: store))
      }
      // After a defaults write, a power loss leaves only what it could have left before that write.
      if point > 0, !run.calls[point - 1].call.writesDefaults {
        interruptions += powerLosses(at: point, of: run)
      }
    }
    // But at the end of a save, the user has been told that it worked.
    if run.acknowledgesAction, !run.newCalls.isEmpty {
      interruptions.removeAll { $0.fault.call == run.calls.count }
      interruptions += powerLosses(at: run.calls.count, of: run)
    }
    return interruptions.filter { offers($0.fault, in: run) }
  }

  /// Whether the run's last fault ended it on the spot, and so left the state that a crash there
  /// leaves. The search has then reached that state already.
  func endsAsACrashWould(_ run: Run) -> Bool {
    guard kinds.contains(.crash), admits == nil, run.job.action == nil,
      let fault = run.job.faults.last, fault.kind == .error || fault.kind == .outage
    else { return false }
    return run.calls.count == fault.call + 1 && run.cutOff == nil
  }

  /// One for each tail of the defaults writes before `point` that can be dropped.
  func powerLosses(at point: Int, of run: Run) -> [Interruption] {
    guard kinds.contains(.powerLoss) else { return [] }
    var store = run.store(before: point)
    var interruptions: [Interruption] = []
    for index in (0..<point).reversed() where run.calls[index].call.writesDefaults {
      let changes = run.calls[index].changes.filter { $0.old != $0.new }
      guard !changes.isEmpty else { continue }
      for change in changes { store[change.slot] = change.old }
      var fault = Fault(.powerLoss, at: point)
      fault.dropsFrom = index
      interruptions.append(Interruption(fault: fault, store: store))
    }
    return interruptions
  }
}
