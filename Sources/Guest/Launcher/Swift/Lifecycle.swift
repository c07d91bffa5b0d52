import Foundation
import Wire

/// Takes a launch through its body, write and reads, and lets the work of each settle first.
///
/// It acts whenever every thread waits. Times are nanoseconds on the simulated clock.
final class Lifecycle: @unchecked Sendable {
  private typealias Phase = @MainActor () async -> Void

  nonisolated(unsafe) private(set) static var current: Lifecycle?

  private static let second: Int64 = 1_000_000_000

  /// How many later timers fire one by one before the clock starts to leap.
  private static let exactOvertimeSteps: Int = 100

  private let observesLock: Bool
  private let containers: Containers
  private let timeout: Int64 = Lifecycle.time(named: "KEYDRILL_TIMEOUT")
  /// Work that is due this soon after a phase has returned is still part of it.
  private let settlingTime: Int64 = Lifecycle.time(named: "KEYDRILL_SETTLING")
  private var phases: [Phase] = []
  private var beganAt: Int64 = 0
  private var returnedAt: Int64?
  private var hasAskedForUnlock: Bool = false
  private var hasIdled: Bool = false
  private var overtime: (start: Int64, steps: Int)?

  private init(_ entries: KeydrillEntries, order: LaunchOrder, containers: Containers) {
    observesLock = entries.observesLock
    self.containers = containers

    if order.runsBody { phases.append { try? await entries.launch() } }
    for (name, value) in order.writes {
      phases.append { await Self.write(value, with: entries.writes[name]) }
    }
    for name in order.reads {
      phases.append { await Self.read(name, with: entries.reads[name]) }
    }
  }

  static func begin(_ entries: KeydrillEntries, order: LaunchOrder, containers: Containers) {
    current = Lifecycle(entries, order: order, containers: containers)
    kd_on_idle { Lifecycle.current?.whenIdle(nextDeadline: $0) }
    current?.startNextPhase()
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

  /// Work that would touch storage only after the launch is over may never run on a device.
  func willCall(from site: [UInt64]) {
    guard let overtime else { return }
    let delay = max(1, (kd_now() - overtime.start + Self.second / 2) / Self.second)
    let reason = "work that is still waiting when the launch ends uses storage \(delay) s later"
    Channel.finish(.abandonedWork(reason: reason, site: site))
  }

  private func whenIdle(nextDeadline: Int64) {
    guard overtime == nil else { return runOvertime(to: nextDeadline) }
    let limit = returnedAt.map { $0 + settlingTime } ?? beganAt + timeout
    guard nextDeadline > limit else { return kd_advance(nextDeadline) }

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
    guard returnedAt != nil || wantsUnlock else {
      Channel.finish(
        .stuck(
          reason: isPolling
            ? "it was still waiting after \(timeout / Self.second) s (see --timeout)"
            : "it waits for something that never happens"))
    }
    containers.reportDifferences()
    if phases.isEmpty, isLockedWhileIdle() { return }
    startNextPhase()
  }

  /// Gives a lock one more call to strike, since an observer hears of it with no call of its own.
  private func isLockedWhileIdle() -> Bool {
    guard observesLock, Runner.isProtectedDataAvailable, !hasIdled else { return false }
    hasIdled = true
    return !Runner.send(.checkProtectedData).isProtectedDataAvailable
  }

  private func startNextPhase() {
    guard !phases.isEmpty else {
      // What is put off while the device is locked is waiting for the user, not abandoned.
      guard Runner.isProtectedDataAvailable, KD_REPLACES_LIBC else { Channel.finish(.finished) }
      overtime = (returnedAt ?? kd_now(), 0)
      return
    }
    let phase = phases.removeFirst()
    let phasesLeft = phases.count
    beganAt = kd_now()
    returnedAt = nil
    Task { @MainActor in
      await phase()
      if phases.count == phasesLeft { returnedAt = kd_now() }
    }
  }

  /// Fires the timers that are left, to see whether any leads to storage. Most are harmless: a
  /// heartbeat, or a timeout that was cancelled.
  private func runOvertime(to deadline: Int64) {
    let steps = overtime?.steps ?? 0
    let leaps = steps - Self.exactOvertimeSteps
    guard deadline != KD_NEVER, leaps < 28 else {
      if steps > 0 { containers.reportDifferences() }
      Channel.finish(.finished)
    }
    overtime?.steps += 1
    kd_advance(max(deadline, leaps < 0 ? 0 : kd_now() + Self.second << Int64(leaps)))
  }

  private static func time(named variable: String) -> Int64 {
    Int64(min(getenv(variable).map { atof($0) } ?? 10, 1e9) * 1e9)
  }

  @MainActor private static func write(
    _ value: SecretBytes, with entry: (@MainActor (String) async throws -> Void)?
  ) async {
    Channel.post(.beganWrite)
    do {
      try await entry?(value.exposedText)
    } catch {
      return Channel.post(.writeFailed)
    }
    let result = KeydrillLauncher.writeResult
    let isRefusal = type(of: result) == Bool.self && result as? Bool == false
    let isError = type(of: result) == Int32.self && result as? Int32 != 0
    if isRefusal || isError { Channel.post(.writeFailed) }
  }

  @MainActor private static func read(
    _ name: String, with entry: (@MainActor () async throws -> (any StringOrData)?)?
  ) async {
    do {
      let value = try await entry?().map { $0 as? Data ?? Data("\($0)".utf8) }
      Channel.post(.read(secret: name, value: value.map { SecretBytes($0) }))
    } catch {
      // keydrill takes a read with no report to have thrown.
    }
  }
}
