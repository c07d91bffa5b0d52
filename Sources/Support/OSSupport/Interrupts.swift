import Foundation
import Synchronization

/// What must not outlive keydrill when it is interrupted.
package enum Interrupts {
  private struct Leftovers {
    var groups: Set<pid_t> = []
    var paths: Set<String> = []
    /// A child that stands in for keydrill, and so is the one to be told.
    var delegate: pid_t?
    var isPostponing: Bool = false
    var sources: [any DispatchSourceSignal] = []
  }

  private static let leftovers: Mutex<Leftovers> = Mutex(Leftovers())
  private static let postponed: Atomic<Bool> = Atomic(false)

  /// Whether a Ctrl-C has been put off, and so the work in hand should be wound up.
  package static var isPending: Bool { postponed.load(ordering: .relaxed) }

  /// On SIGINT, SIGTERM, SIGHUP or SIGQUIT: kills children, removes temporary files and exits with 130.
  package static func install() {
    leftovers.withLock { state in
      guard state.sources.isEmpty else { return }
      for number in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
        let previous = signal(number, SIG_IGN)
        // Under nohup a hang-up stays ignored.
        if number == SIGHUP, previous != nil { continue }
        let queue = DispatchQueue(label: "interrupts")
        let source = DispatchSource.makeSignalSource(signal: number, queue: queue)
        source.setEventHandler { if !passOn(number), !postpone(number) { cleanUpAndExit() } }
        source.resume()
        state.sources.append(source)
      }
    }
  }

  /// The first Ctrl-C during `body` only sets `isPending`. A second one ends keydrill at once.
  package static func postponing<Result>(_ body: () throws -> Result) rethrows -> Result {
    leftovers.withLock { $0.isPostponing = true }
    defer { leftovers.withLock { $0.isPostponing = false } }
    return try body()
  }

  private static func postpone(_ number: Int32) -> Bool {
    number == SIGINT && leftovers.withLock { $0.isPostponing }
      && !postponed.exchange(true, ordering: .relaxed)
  }

  /// Sends the next signal to `child` instead of acting on it. Nil takes that back.
  static func delegate(to child: pid_t?) {
    leftovers.withLock { $0.delegate = child }
  }

  private static func passOn(_ number: Int32) -> Bool {
    leftovers.withLock { state in state.delegate.take().map { kill($0, number) == 0 } ?? false }
  }

  /// The lock is never given back, so no other thread can start or make anything more.
  private static func cleanUpAndExit() {
    leftovers.withLock { state in
      for group in state.groups { kill(-group, SIGKILL) }
      for group in state.groups { waitpid(group, nil, 0) }
      for path in state.paths {
        // A thread that is still writing there can make one attempt fail.
        for _ in 0..<3 { try? FileManager.default.removeItem(atPath: path) }
      }
      _exit(130)
    }
  }

  static func trackGroup(_ start: () throws -> pid_t) rethrows -> pid_t {
    try leftovers.withLock { state in
      let group = try start()
      state.groups.insert(group)
      return group
    }
  }

  static func track<Made: Sendable>(path: String, _ make: () throws -> Made) rethrows -> Made {
    try leftovers.withLock { state in
      let made = try make()
      state.paths.insert(path)
      return made
    }
  }

  static func forget(group: pid_t) {
    leftovers.withLock { _ = $0.groups.remove(group) }
  }

  static func forget(path: String) {
    leftovers.withLock { _ = $0.paths.remove(path) }
  }
}
