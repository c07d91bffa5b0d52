import Arguments
import Gate

/// One line on standard error that rewrites itself. It is silent unless that is a terminal.
final class ProgressLine {
  private let console: Console
  private let total: Int
  private var current: Int = 0
  private var lastShown: ContinuousClock.Instant = .now

  init(console: Console, total: Int) {
    self.console = console
    self.total = total
  }

  /// Shows what a gate compiles and launches.
  func follow(_ gate: inout Gate) {
    gate.progress = activityWriter
    gate.drill.progress = show(launches:)
  }

  func beginScenario() {
    current += 1
    write("scenario \(current) of \(total)")
  }

  func show(launches: Int) {
    guard console.showsProgress, lastShown.duration(to: .now) > .milliseconds(100) else { return }
    lastShown = .now
    write("scenario \(current) of \(total): \(launches) launches")
  }

  /// What shows the stages of a long compile. A log gets them too, each on a line of its own.
  var activityWriter: @Sendable (String) -> Void {
    { [console] activity in
      console.error(console.showsProgress ? "\r\u{1B}[K" + activity : "keydrill: \(activity)\n")
    }
  }

  func clear() { write("") }

  private func write(_ text: String) {
    if console.showsProgress { console.error("\r\u{1B}[K" + text) }
  }
}
