import Wire

/// Tells which preempted runs are worth another fault.
///
/// Many chances lead to one order of calls: a thread may as well stand aside after one call as
/// before the next, and a thread that is woken may find nothing to do. Every such run is judged, and
/// only the first of each order is taken further.
struct DistinctSchedules {
  private struct Step: Hashable {
    let call: StorageCall
    let reply: StorageReply
    let isAfterActionBegan: Bool
    let chances: [Reordering]
  }

  private struct Schedule: Hashable {
    let parent: ObjectIdentifier
    let firstCall: Int
    let steps: [Step]
  }

  private var seen: Set<Schedule> = []

  mutating func admits(_ run: Run) -> Bool {
    guard let fault = run.job.faults.last, fault.kind == .preempt, let parent = run.job.parent
    else { return true }
    let steps = Self.steps(of: run, from: fault.call)
    guard steps != Self.steps(of: parent, from: fault.call) else { return false }
    let schedule = Schedule(parent: ObjectIdentifier(parent), firstCall: fault.call, steps: steps)
    return seen.insert(schedule).inserted
  }

  /// The chances before the first call differ only by those that the preemption has used up.
  private static func steps(of run: Run, from first: Int) -> [Step] {
    run.calls.indices.dropFirst(first).map { index in
      let traced = run.calls[index]
      return Step(
        call: traced.call, reply: traced.outcome.reply,
        isAfterActionBegan: traced.isAfterActionBegan,
        chances: index == first ? [] : traced.context.chances.map(\.reordering))
    }
  }
}
