import Dispatch
import Synchronization

/// `--max-launches` has been used up.
struct LaunchLimitReached: Error {}

/// Runs jobs and counts them. Results come in the order of the jobs, however many threads ran them.
final class Launcher {
  private(set) var launches: Int = 0
  private let limit: Int
  private let threads: Int
  private let progress: (Int) -> Void

  init(limit: Int, threads: Int, progress: @escaping (Int) -> Void) {
    self.limit = limit
    self.threads = threads
    self.progress = progress
  }

  func run(_ job: Job, secrets: [TrackedSecret] = []) throws -> Run {
    guard launches < limit else { throw LaunchLimitReached() }
    launches += 1
    if launches % 64 == 0 { progress(launches) }
    return try Session.run(job, secrets: secrets)
  }

  /// A launch at each end of the match order, or just one where the order did not matter.
  func runInBothOrders(_ job: Job) throws -> [Run] {
    let first = try run(job)
    return [first] + (try first.reversedTwin.map { [try run($0)] } ?? [])
  }

  /// Hands each run to `body` in turn. Nothing after a hang is run, since each costs a timeout.
  func run(_ jobs: [Job], secrets: [TrackedSecret], body: (Run) throws -> Void) throws {
    guard threads > 1, jobs.count > 1, jobs.contains(where: \.program.isCode) else {
      for job in jobs { try body(run(job, secrets: secrets)) }
      return
    }
    let count = min(jobs.count, limit - launches)
    let results = Mutex([Result<Run, any Error>?](repeating: nil, count: count))
    let next = Atomic(0)
    DispatchQueue.concurrentPerform(iterations: threads) { _ in
      while case let index = next.add(1, ordering: .relaxed).oldValue, index < count {
        let result = Result { try Session.run(jobs[index], secrets: secrets) }
        if (try? result.get().hung) != false { next.store(count, ordering: .relaxed) }
        results.withLock { $0[index] = result }
      }
    }
    // Counted one by one, as `body` may launch too, so that the count is the same on one thread.
    let finished = results.withLock { $0 }
    for (index, job) in jobs.enumerated() {
      guard launches < limit, index < count, let result = finished[index] else {
        try body(run(job, secrets: secrets))
        continue
      }
      launches += 1
      try body(result.get())
    }
    progress(launches)
  }
}
