import Arguments
import Drill
import Gate
import Reports

/// Says on standard error what a long run is doing: in a terminal on one line that rewrites itself,
/// and in a log now and then.
final class ProgressLine {
  /// A search that is over sooner has nothing to say before its report.
  private static let longSearch: Duration = .seconds(10)

  private let console: Console
  /// What `check` finds is weighed against the baseline only once its search has ended.
  private let showsCauses: Bool
  /// How many scenarios there are, if that is known.
  private var total: Int?
  private var current: Int = 0
  private var searchStart: ContinuousClock.Instant?
  private var depthStart: (depth: Int, time: ContinuousClock.Instant) = (0, .now)
  private var lastShown: ContinuousClock.Instant = .now
  private var lastLookForCauses: ContinuousClock.Instant = .now
  private var shownCauses: Set<String> = []

  private var position: String { "scenario \(current)" + (total.map { " of \($0)" } ?? "") }

  init(console: Console, showsCauses: Bool = false) {
    self.console = console
    self.showsCauses = showsCauses
  }

  /// Shows what a gate compiles and launches.
  func follow(_ gate: inout Gate) {
    gate.progress = activityWriter
    gate.drill.progress = show
  }

  func beginScenario(of total: Int) {
    self.total = total
    current += 1
    searchStart = nil
    shownCauses = []
    write(position)
  }

  /// What shows the stages of a long compile. A log gets them too, each on a line of its own.
  var activityWriter: @Sendable (String) -> Void {
    { [console] activity in
      console.error(console.showsProgress ? "\r\u{1B}[K" + activity : "keydrill: \(activity)\n")
    }
  }

  func clear() { write("") }

  private func show(_ progress: SearchProgress) {
    let now = ContinuousClock.now
    let start = searchStart ?? now
    if searchStart == nil || depthStart.depth != progress.depth {
      depthStart = (progress.depth, now)
    }
    searchStart = start
    let isLong = now - start > Self.longSearch
    if isLong, showsCauses, now - lastLookForCauses > .seconds(2) {
      showNewCauses(progress)
      lastLookForCauses = .now
    }
    let isDue =
      console.showsProgress
      ? now - lastShown > .milliseconds(100) : isLong && now - lastShown > Self.longSearch
    guard isDue else { return }
    lastShown = now
    activityWriter(position + ": " + summary(of: progress, at: now))
  }

  private func summary(of progress: SearchProgress, at now: ContinuousClock.Instant) -> String {
    let share = progress.shareOfDepth
    var parts = [
      "depth \(progress.depth)", "\(Int(share * 100))%", "\(progress.launches) launches",
    ]
    let seconds = (now - depthStart.time) / .seconds(1)
    if share > 0.01, seconds > 1 {
      parts.append(
        "about \(Int((seconds * (1 - share) / share).rounded(.up))) s more at this depth")
    }
    return parts.joined(separator: ", ")
  }

  private func showNewCauses(_ progress: SearchProgress) {
    for finding in progress.causes() {
      let place = "\(finding.location.file.harmless):\(finding.location.line)"
      guard shownCauses.insert(place).inserted else { continue }
      clear()
      console.error("found: \(place): \(finding.message.harmless) [\(finding.check)]\n")
    }
  }

  private func write(_ text: String) {
    if console.showsProgress { console.error("\r\u{1B}[K" + text) }
  }
}
