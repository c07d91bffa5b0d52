import Foundation
import Wire

/// Counts a launch's chances to go in another order, and takes those that keydrill asks for.
///
/// A chance is a point at which another thread could really run. Besides the moment before each
/// storage call, the points are where a thread has not yet taken the lock, queue or actor that its
/// next call is behind: after its last call, at the start of a job, and after it has queued one.
final class Interleaving {
  nonisolated(unsafe) private static var current: Interleaving?

  /// So that a loop which queues work cannot offer a chance for each turn. The moment before a call
  /// always counts.
  private static let mostChancesBetweenCalls: Int = 16

  private let planned: [Preemption]
  private let lifecycle: Lifecycle
  private var switchCount: Int = 0
  private var writeCount: Int = 0
  private var unreported: [Preemption] = []

  init(taking planned: [Preemption], in lifecycle: Lifecycle) {
    self.planned = planned
    self.lifecycle = lifecycle
    Self.current = self
    kd_on_point { Interleaving.current?.reach($0) }
  }

  /// Describes the call that the running thread is about to make.
  func contextOfCall() -> CallContext {
    var context = CallContext()
    context.thread = Int(kd_thread_number())
    context.round = Int(kd_round())
    context.secondsLate = lifecycle.secondsLate
    swap(&context.chances, &unreported)
    return context
  }

  private func reach(_ point: kd_point) {
    guard point == .KD_BEFORE_CALL || unreported.count < Self.mostChancesBetweenCalls else {
      return
    }
    let isBetweenJobs = point == .KD_JOB_BEGINS || point == .KD_BETWEEN_JOBS
    let isMain = kd_is_main_thread()
    // The write runs on the main actor, so it cannot interrupt a job there.
    if lifecycle.canBeginWriteEarly, isBetweenJobs || !isMain, takes(.earlyWrite, &writeCount) {
      lifecycle.beginWriteEarly()
      if !isMain, point != .KD_BETWEEN_JOBS { kd_stand_aside() }
    } else if point != .KD_BETWEEN_JOBS, kd_has_rival(), takes(.otherThreadsFirst, &switchCount) {
      kd_stand_aside()
    }
  }

  private func takes(_ reordering: Reordering, _ count: inout Int) -> Bool {
    let preemption = Preemption(reordering, chance: count)
    count += 1
    guard planned.contains(preemption) else {
      unreported.append(preemption)
      return false
    }
    // Those before it are behind the launch now.
    unreported = []
    return true
  }
}
