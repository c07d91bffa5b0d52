import DeviceModel
import Scenarios
import Wire

/// A launch to be made.
struct Job: Sendable {
  var origin: State
  var program: Runnable
  /// In the order in which they strike.
  var faults: [Fault] = []
  var write: SecretWrite?
  var runsBody: Bool = true
  var reversesOrder: Bool = false
  /// The run that had every fault but the last, whose calls up to that fault this one repeats.
  var parent: Run?

  init(_ program: Runnable, from origin: State) {
    self.program = program
    self.origin = origin
  }

  var faultCount: Int { origin.faultCount + faults.count }

  /// The index of the first call that the parent run has not already shown.
  var firstNewCall: Int { parent == nil ? 0 : max(0, faults.last?.call ?? 0) }
}

/// One call as it happened. Runs with a common prefix share these.
final class TracedCall: @unchecked Sendable {
  let exchange: Exchange
  let outcome: CallOutcome
  let program: Runnable
  /// Whether `write` had begun.
  let isAfterWriteBegan: Bool
  /// Before the call, and before any fault that strikes it.
  let before: Door
  let after: Door
  /// The process as it waits for the reply. A checkpoint is a value, hence `@unchecked`.
  let checkpoint: (any Launch)?

  init(
    exchange: Exchange, outcome: CallOutcome, program: Runnable, isAfterWriteBegan: Bool,
    before: Door, after: Door, checkpoint: (any Launch)?
  ) {
    self.exchange = exchange
    self.outcome = outcome
    self.program = program
    self.isAfterWriteBegan = isAfterWriteBegan
    self.before = before
    self.after = after
    self.checkpoint = checkpoint
  }

  var call: StorageCall { exchange.call }
  var status: Status { outcome.reply.status }
}

/// A launch that has been made.
final class Run: Sendable {
  let job: Job
  let calls: [TracedCall]
  /// How each process ended: the job's own first, then the one it was interleaved with.
  let ends: [(program: Runnable, end: LaunchEnd)]
  let store: Store

  init(job: Job, calls: [TracedCall], ends: [(program: Runnable, end: LaunchEnd)]) {
    self.job = job
    self.calls = calls
    self.ends = ends
    store = calls.last?.after.device.store ?? job.origin.store
  }

  var end: LaunchEnd { ends[0].end }
  var isUnharmed: Bool { job.faults.isEmpty }
  var hung: Bool { ends.contains { $0.end.failure?.kind == .hung } }
  var newCalls: Range<Int> { min(job.firstNewCall, calls.count)..<calls.count }

  func store(before index: Int) -> Store {
    index < calls.count ? calls[index].before.device.store : store
  }

  /// The same launch at the other end of the match order, if this run is the first to need it.
  var reversedTwin: Job? {
    guard !job.reversesOrder,
      calls.firstIndex(where: \.outcome.dependedOnOrder) ?? -1 >= newCalls.lowerBound
    else { return nil }
    var twin = job
    twin.reversesOrder = true
    twin.parent = nil
    return twin
  }
}
