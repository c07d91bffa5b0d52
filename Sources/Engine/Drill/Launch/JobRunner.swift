import Dispatch
import Synchronization

/// Runs jobs and counts them. Results come in the order of the jobs, however many threads ran them.
final class JobRunner {
  /// Enough that no thread is left waiting long for another's last share.
  private static let sharesPerThread: Int = 4

  private(set) var launches: Int = 0
  /// What the launches have said about the device.
  private(set) var remarks: DeviceRemarks = DeviceRemarks()
  /// The secrets that the launches have made up.
  let generated: GeneratedValues = GeneratedValues()
  private let limit: Int
  private let threads: Int
  private let stopRequest: @Sendable () -> StopRequest?
  /// Called after every few launches.
  var onProgress: () -> Void = {}

  init(limit: Int, threads: Int, stopRequest: @escaping @Sendable () -> StopRequest? = { nil }) {
    self.limit = limit
    self.threads = threads
    self.stopRequest = stopRequest
  }

  func run(_ job: Job, secrets: [TrackedSecret] = []) throws -> Run {
    try countLaunch()
    return noted(try Session.run(job, secrets: secrets))
  }

  /// Hands `body` a run for each job in turn: the one that is known, or else a new one.
  func run(_ jobs: [(job: Job, known: Run?)], secrets: [TrackedSecret], body: (Run) throws -> Void)
    throws
  {
    var early = runAhead(jobs.filter { $0.known == nil }.map(\.job), secrets: secrets)[...]
    for (job, known) in jobs {
      if let known {
        try body(known)
      } else if case let result?? = early.popFirst() {
        // Counted one by one, as `body` may launch too, so that the count is that of one thread.
        try countLaunch()
        try body(noted(result.get()))
      } else {
        try body(run(job, secrets: secrets))
      }
    }
  }

  /// Runs jobs on several threads, where that pays. It stops at a hang, since each costs a timeout.
  private func runAhead(_ jobs: [Job], secrets: [TrackedSecret]) -> [Result<Run, any Error>?] {
    guard threads > 1, jobs.count > 1, jobs.contains(where: \.program.isCode) else { return [] }
    let count = min(jobs.count, limit - launches)
    let results = Mutex([Result<Run, any Error>?](repeating: nil, count: count))
    let shares = shares(of: jobs.prefix(count))
    let next = Atomic(0)
    let hasHung = Atomic(false)
    DispatchQueue.concurrentPerform(iterations: threads) { [stopRequest] _ in
      while case let share = next.add(1, ordering: .relaxed).oldValue, share < shares.count {
        for index in shares[share] {
          guard !hasHung.load(ordering: .relaxed), stopRequest() == nil else { return }
          let result = Result { try Session.run(jobs[index], secrets: secrets) }
          if (try? result.get().hung) != false { hasHung.store(true, ordering: .relaxed) }
          results.withLock { $0[index] = result }
        }
      }
    }
    return results.withLock { $0 }
  }

  /// Jobs with one parent go to one thread, whose process then repeats their common calls only once.
  private func shares(of jobs: ArraySlice<Job>) -> [Range<Int>] {
    let longest = max(1, jobs.count / (threads * Self.sharesPerThread))
    var shares: [Range<Int>] = []
    for (index, job) in jobs.enumerated() {
      if let last = shares.last, last.count < longest, job.parent != nil,
        job.parent === jobs[last.lowerBound].parent
      {
        shares[shares.count - 1] = last.lowerBound..<index + 1
      } else {
        shares.append(index..<index + 1)
      }
    }
    return shares
  }

  private func noted(_ run: Run) -> Run {
    remarks.record(run)
    return run
  }

  private func countLaunch() throws(SearchCutShort) {
    guard launches < limit else { throw .launchLimit }
    if let request = stopRequest() { throw .requested(request) }
    launches += 1
    if launches.isMultiple(of: 64) { onProgress() }
  }
}
