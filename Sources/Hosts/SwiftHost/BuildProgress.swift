import Foundation
import Synchronization

/// Says what a build is doing, once it has taken long enough for someone to wonder.
final class BuildProgress: Sendable {
  private struct State {
    var unsaid: String?
    var isWaiting: Bool = false
  }

  private static let quietSeconds: Double = 5

  private let write: (@Sendable (String) -> Void)?
  private let state: Mutex<State> = Mutex(State())

  init(write: (@Sendable (String) -> Void)?) {
    self.write = write
  }

  /// It is written in a few seconds, unless something else is being done by then.
  func say(_ activity: String) {
    guard let write else { return }
    let wasWaiting = state.withLock { state in
      defer { state = State(unsaid: activity, isWaiting: true) }
      return state.isWaiting
    }
    guard !wasWaiting else { return }
    DispatchQueue.global().asyncAfter(deadline: .now() + Self.quietSeconds) { [self] in
      state.withLock { state in
        state.unsaid.map(write)
        state = State()
      }
    }
  }

  func finish() { state.withLock { $0.unsaid = nil } }
}
