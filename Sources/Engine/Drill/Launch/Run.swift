import DeviceModel
import Scenarios
import Wire

/// A launch that has been made.
final class Run: Sendable {
  let job: Job
  let calls: Trace
  /// How each process ended: the job's own first, then the one it was interleaved with.
  let ends: [(program: Runnable, end: LaunchEnd)]
  let store: Store

  init(job: Job, calls: Trace, ends: [(program: Runnable, end: LaunchEnd)]) {
    self.job = job
    self.calls = calls
    self.ends = ends
    store = calls.last?.storeAfter ?? job.origin.store
  }

  var origin: State { job.origin }
  var program: Runnable { job.program }
  var end: LaunchEnd { ends[0].end }
  /// Whether no fault struck this launch. One may have struck an earlier launch.
  var isUnharmed: Bool { job.faults.isEmpty }
  var hung: Bool { ends.contains { $0.end.failure?.kind == .hung } }
  /// The calls that the parent run has not already shown.
  var newCalls: Range<Int> { min(job.firstNewCall, calls.count)..<calls.count }
  /// Whether `write` or `erase` ran to its end and told the user that it had worked.
  var acknowledgesAction: Bool { job.action != nil && !end.writeFailed && end.failure == nil }

  func store(before index: Int) -> Store {
    index < calls.count ? calls[index].storeBefore : store
  }

  /// The same launch, made for a job that cannot turn out differently.
  func retold(as job: Job) -> Run { Run(job: job, calls: calls, ends: ends) }

  /// The same launch at the other end of the match order, if this run is the first to need it.
  var reversedTwin: Job? {
    guard !job.reversesOrder, let first = calls.firstIndex(where: \.outcome.dependedOnOrder),
      newCalls.contains(first)
    else { return nil }
    var twin = job
    twin.reversesOrder = true
    twin.parent = nil
    return twin
  }

  func operation(struckBy fault: Fault) -> String? {
    calls.indices.contains(fault.call) ? calls[fault.call].call.operation : nil
  }
}
