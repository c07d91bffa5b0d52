import DeviceModel

/// A store that a user's device can be in, and the story of how it got there.
final class State: Sendable {
  enum Cause: Sendable {
    case start
    /// A release was installed over the previous state.
    case installed(over: State)
    /// The runner changed the previous state, such as by damaging a value.
    case prepared(State, String)
    /// A launch ran to its end, or up to a crash or a power loss.
    case launch(Run, interruptedBy: Fault?)
  }

  /// The index of the release that is installed.
  let stage: Int
  let store: Store
  let cause: Cause
  let faultCount: Int
  /// How many unharmed launches in a row led here.
  let streak: Int
  /// The calls on the way here, to tell which of two stories is the shorter.
  let callCount: Int

  init(stage: Int, store: Store, cause: Cause) {
    self.stage = stage
    self.store = store
    self.cause = cause
    switch cause {
    case .start: (faultCount, streak, callCount) = (0, 0, 0)
    case .installed(let previous), .prepared(let previous, _):
      (faultCount, streak, callCount) = (previous.faultCount, 0, previous.callCount)
    case .launch(let run, let fault):
      faultCount = run.job.faultCount + (fault == nil ? 0 : 1)
      streak = run.isUnharmed && fault == nil ? run.job.origin.streak + 1 : 0
      callCount = run.job.origin.callCount + (fault?.call ?? run.calls.count)
    }
  }

  convenience init(after run: Run) {
    self.init(
      stage: run.job.origin.stage, store: run.store, cause: .launch(run, interruptedBy: nil))
  }

  convenience init(_ interruption: Interruption, of run: Run) {
    self.init(
      stage: run.job.origin.stage, store: interruption.store,
      cause: .launch(run, interruptedBy: interruption.fault))
  }

  /// When a launch from here starts: a release's first launch is later than the last release's, and
  /// its others are later again. Any finer, and a build that stores the time could never be closed.
  var minute: Int {
    if case .installed = cause { 2 * stage } else { 2 * stage + 1 }
  }

  var previous: State? {
    switch cause {
    case .start: nil
    case .installed(let state), .prepared(let state, _): state
    case .launch(let run, _): run.job.origin
    }
  }

  /// Every state up to this one, the oldest first.
  var history: [State] { Array(sequence(first: self, next: \.previous)).reversed() }
}
