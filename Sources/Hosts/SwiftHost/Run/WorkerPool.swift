import Basics
import OSSupport
import Synchronization

/// The idle workers of one build. It grows to as many as there are launches at once.
final class WorkerPool: Sendable {
  let options: HostOptions
  let position: SourcePosition
  private let executable: String
  private let settlingTime: Double
  private let idle: Mutex<[Worker]> = Mutex([])

  init(executable: String, options: HostOptions, position: SourcePosition, mayDelay: Bool) {
    // Only the portable launcher really waits.
    settlingTime = !options.usesPortableLauncher ? 10.5 : mayDelay ? 2.5 : 0.05
    self.executable = executable
    self.options = options
    self.position = position
  }

  func take() throws -> Worker {
    do {
      return try idle.withLock { $0.popLast() }
        ?? Worker(executable: executable, options: options, settlingTime: settlingTime)
    } catch let error as SystemError {
      throw NoVerdict(error.description, at: position)
    }
  }

  func giveBack(_ worker: Worker) {
    guard !options.usesPortableLauncher else { return }
    idle.withLock { $0.append(worker) }
  }

  func empty() { idle.withLock { $0.removeAll() } }
}
