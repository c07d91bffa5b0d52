import Foundation
import Wire

/// Takes a launch through its body, write and reads, lets the work of each settle first, and then
/// runs the work that was put off until later.
///
/// It acts whenever every thread waits. Times are nanoseconds on the simulated clock.
final class Lifecycle: @unchecked Sendable {
  nonisolated(unsafe) private static var current: Lifecycle?

  private static let second: Int64 = 1_000_000_000
  /// How long a phase polls on a locked device before it is taken to wait for the user.
  private static let pollingTime: Int64 = (KD_REPLACES_LIBC ? 10 : 5) * second
  /// How many timers may fire, after that time, for a phase that has still not returned.
  private static let mostFiringsInPhase: Int = 5_000
  /// How many late timers fire one by one, and how many more as the clock leaps ahead.
  private static let exactLateFirings: Int = 100
  private static let leaps: Int = 28

  private let observesLock: Bool
  private let containers: Containers
  /// Work that is due this soon after a phase has returned is still part of it.
  private let settlingTime: Int64 = Int64((getenv("KEYDRILL_SETTLING").map { atof($0) } ?? 0) * 1e9)
  private var phases: [Phase]
  private var beganAt: Int64 = 0
  private var returnedAt: Int64?
  private var endedAt: Int64?
  private var firings: Int = 0
  private var hasAskedForUnlock: Bool = false
  private var hasIdled: Bool = false

  init(_ entries: KeydrillEntries, order: LaunchOrder, containers: Containers) {
    observesLock = entries.observesLock
    self.containers = containers
    phases = Phase.all(of: entries, in: order)
    KeydrillSystem.hasLaunched = !order.runsBody
    if order.describesErrors { DecodingWatch.begin() }
  }

  func begin() {
    Self.current = self
    kd_on_idle { Lifecycle.current?.whenIdle(nextDeadline: $0) }
    startNextPhase()
  }

  /// Runs an empty body in the parent, which makes the main run loop and starts no thread.
  static func warmUp(containers: Containers) {
    let lifecycle = Lifecycle(KeydrillEntries(), order: LaunchOrder(), containers: containers)
    lifecycle.startNextPhase()
    while lifecycle.returnedAt == nil {
      _ = RunLoop.main.run(mode: .default, before: .distantFuture)
    }
    _ = RunLoop.main.run(mode: .default, before: .distantPast)
    lifecycle.whenIdle(nextDeadline: KD_NEVER)
  }

  /// Nil until the launch has ended.
  var secondsLate: Int? { endedAt.map { Int((kd_now() - $0 + Self.second / 2) / Self.second) } }

  /// Whether the body has returned, and only the work that it started stands before the write.
  var canBeginWriteEarly: Bool { returnedAt != nil && phases.first?.isWrite == true }

  func beginWriteEarly() {
    KeydrillSystem.hasLaunched = true
    kd_keep_turn(true)
    startNextPhase()
    kd_keep_turn(false)
  }

  private func whenIdle(nextDeadline: Int64) {
    KeydrillSystem.hasLaunched = true
    guard endedAt == nil else { return runLateWork(at: nextDeadline) }
    let limit = returnedAt.map { $0 + settlingTime } ?? beganAt + Self.pollingTime
    guard nextDeadline > limit else { return wait(until: nextDeadline) }

    let isPolling = nextDeadline != KD_NEVER
    let wantsUnlock = !Runner.isProtectedDataAvailable && (observesLock || isPolling)
    if wantsUnlock && !hasAskedForUnlock {
      hasAskedForUnlock = true
      guard !Runner.send(.awaitUnlock).isProtectedDataAvailable else {
        beganAt = kd_now()
        returnedAt = returnedAt.map { _ in kd_now() }
        return
      }
    }
    guard returnedAt != nil || wantsUnlock else { return keepWaiting(until: nextDeadline) }
    containers.reportDifferences()
    if phases.isEmpty, isLockedWhileIdle() { return }
    startNextPhase()
  }

  /// While work sleeps, the user may already save.
  private func wait(until deadline: Int64) {
    let phasesLeft = phases.count
    kd_reach(.KD_BETWEEN_JOBS)
    if phases.count == phasesLeft { kd_advance(deadline) }
  }

  /// Simulated time is free, so a phase is stuck only when its timers never bring it to an end.
  private func keepWaiting(until deadline: Int64) {
    guard deadline != KD_NEVER else {
      Channel.finish(.stuck(reason: "it waits for something that never happens"))
    }
    firings += 1
    guard firings <= Self.mostFiringsInPhase else {
      Channel.finish(.stuck(reason: "it was still waiting after \(firings - 1) timers had fired"))
    }
    kd_advance(deadline)
  }

  /// Gives a lock one more call to strike, since an observer hears of it with no call of its own.
  private func isLockedWhileIdle() -> Bool {
    guard observesLock, Runner.isProtectedDataAvailable, !hasIdled else { return false }
    hasIdled = true
    return !Runner.send(.checkProtectedData).isProtectedDataAvailable
  }

  private func startNextPhase() {
    firings = 0
    guard !phases.isEmpty else {
      guard KD_REPLACES_LIBC else { Channel.finish(.finished) }
      endedAt = returnedAt ?? kd_now()
      return
    }
    let phase = phases.removeFirst()
    if phase.isWrite { KeydrillSystem.hasUserActed = true }
    let phasesLeft = phases.count
    beganAt = kd_now()
    returnedAt = nil
    Task { @MainActor in
      await phase.run()
      guard phases.count == phasesLeft else { return }
      returnedAt = kd_now()
      kd_reach(.KD_BETWEEN_JOBS)
    }
  }

  /// Fires the timers that are left. The leaps get past a heartbeat to what is due years ahead.
  private func runLateWork(at deadline: Int64) {
    let leap = firings - Self.exactLateFirings
    if firings > 0 { containers.reportDifferences() }
    guard deadline != KD_NEVER, leap < Self.leaps else {
      if !kd_has_used_seed() { Channel.post(.ignoredSeed) }
      Channel.finish(.finished)
    }
    firings += 1
    kd_advance(max(deadline, leap < 0 ? 0 : kd_now() + Self.second << Int64(leap)))
  }
}
