import DeviceModel
import Results
import Wire

/// Spares the launches of faults that the build cannot tell from an error it has already been given.
///
/// An outage or a lock differs from a single error only in the calls that follow. When that error
/// ended the launch there are none, so the two launches are the same.
struct EquivalentFaults {
  private struct Key: Hashable {
    let parent: ObjectIdentifier
    let call: Int
    let status: Status
  }

  private let plan: Plan
  private var endedByError: [Key: Run] = [:]

  init(plan: Plan) {
    self.plan = plan
  }

  static func mayApply(to job: Job) -> Bool {
    [.outage, .lock, .lockedNotFound].contains(job.faults.last?.kind)
  }

  mutating func record(_ run: Run) {
    guard let fault = run.job.faults.last, fault.kind == .error, let status = fault.status,
      let parent = run.job.parent, run.calls.count == fault.call + 1,
      !run.ends.contains(where: \.program.build.observesLock)
    else { return }
    endedByError[Key(parent: ObjectIdentifier(parent), call: fault.call, status: status)] = run
  }

  /// What `job` would give, if that is already known.
  func run(for job: Job) -> Run? {
    guard let fault = job.faults.last, let parent = job.parent, fault.call != Fault.atLaunch
    else { return nil }
    let struck = parent.calls[fault.call]
    var door = struck.before
    let faults = job.faults.filter { $0.call == fault.call }
    guard
      let outcome = try? door.pass(
        struck.call, from: struck.program.client, under: faults, secrets: plan.secrets),
      outcome.changes.isEmpty, !outcome.prompted, !outcome.dependedOnOrder,
      let same = endedByError[
        Key(parent: ObjectIdentifier(parent), call: fault.call, status: outcome.reply.status)]
    else { return nil }
    return same.retold(as: job)
  }
}
