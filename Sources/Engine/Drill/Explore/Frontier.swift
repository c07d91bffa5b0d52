/// The runs of one level of a search, which the next level adds a fault to.
///
/// Traces are most of a large search's memory. Past a budget, an unharmed run is kept only as its
/// job, and is made again when its turn comes.
struct Frontier {
  enum Entry {
    case run(Run)
    case job(Job)
  }

  private(set) var entries: [Entry] = []
  private var budget: TraceBudget = TraceBudget()

  mutating func append(_ run: Run) {
    let isKept = !run.isUnharmed || budget.admits(run)
    entries.append(isKept ? .run(run) : .job(run.job))
  }
}

/// Counts the traced calls that are being kept, up to about 100 MB of them.
struct TraceBudget {
  private var callsLeft: Int = 60_000

  /// Runs with no fault behind them are few, and are asked for again and again.
  mutating func admits(_ run: Run) -> Bool {
    callsLeft -= run.calls.count
    return callsLeft >= 0 || run.job.faultCount == 0
  }
}
