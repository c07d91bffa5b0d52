import Basics
import OSSupport
import Synchronization
import Wire

/// The idle workers of one build. It grows to as many as there are launches at once.
final class WorkerPool: Sendable {
  let tripwires: TripwireLog = TripwireLog()
  let memory: LaunchMemory = LaunchMemory()
  let options: HostOptions

  let position: SourcePosition
  private let executable: String
  private let settlingTime: Double
  /// By hash seed.
  private let idle: Mutex<[UInt64: [Worker]]> = Mutex([:])

  init(executable: String, options: HostOptions, position: SourcePosition, mayDelay: Bool) {
    // Only the portable launcher really waits. With nothing put off, being idle is being done.
    let realSeconds = mayDelay ? 2.5 : 0
    settlingTime = options.usesPortableLauncher ? realSeconds : 10.5
    self.executable = executable
    self.options = options
    self.position = position
  }

  /// One that has paused on the way of this launch, if there is one.
  func take(for order: LaunchOrder) throws -> Worker {
    let hashSeed = order.profile.hashSeed
    let known: Worker? = idle.withLock { idle in
      guard let workers = idle[hashSeed], !workers.isEmpty else { return nil }
      let index = workers.lastIndex { $0.hasWaypoint(for: order) } ?? workers.count - 1
      return idle[hashSeed]?.remove(at: index)
    }
    do {
      return try known
        ?? Worker(
          executable: executable, options: options, settlingTime: settlingTime, hashSeed: hashSeed)
    } catch let error as SystemError {
      throw NoVerdict(error.description, at: position)
    }
  }

  func giveBack(_ worker: Worker) {
    guard !options.usesPortableLauncher else { return }
    idle.withLock { $0[worker.hashSeed, default: []].append(worker) }
  }

  func empty() {
    idle.withLock { $0.removeAll() }
    memory.forget()
  }
}
