import Dispatch

/// A moment by which something must have happened.
package struct Deadline: Sendable {
  private let end: Double

  package init(after seconds: Double) {
    end = Self.now + seconds
  }

  package var secondsLeft: Double { max(0, end - Self.now) }
  package var hasPassed: Bool { secondsLeft == 0 }

  private static var now: Double { Double(DispatchTime.now().uptimeNanoseconds) / 1e9 }
}
