import DeviceModel

/// A store that a user's device can be in, and the story of how it got there.
final class State: Sendable {
  /// The last step of the story.
  enum Arrival: Sendable {
    case start
    /// A release was installed over the previous state.
    case installed(over: State)
    /// keydrill changed the previous state, such as by damaging a value. The text says how.
    case prepared(State, String)
    /// A launch ran to its end, or up to a crash or a power loss.
    case launch(Run, interruptedBy: Fault?)
  }

  /// The index of the release that is installed.
  let stage: Int
  let store: Store
  let circumstances: Circumstances
  let arrival: Arrival
  let faultCount: Int
  /// How many unharmed launches in a row led here.
  let streak: Int
  /// The calls on the way here, to tell which of two stories is the shorter.
  let callCount: Int

  init(stage: Int, store: Store, circumstances: Circumstances, arrival: Arrival) {
    self.stage = stage
    self.store = store
    self.circumstances = circumstances
    self.arrival = arrival
    switch arrival {
    case .start:
      faultCount = 0
      streak = 0
      callCount = 0
    case .installed(let previous), .prepared(let previous, _):
      faultCount = previous.faultCount
      streak = 0
      callCount = previous.callCount
    case .launch(let run, let interruption):
      let isKilled = interruption?.isCutOff == false
      let isUneventful = run.isUnharmed && !isKilled && run.job.action == nil
      faultCount = run.job.faultCount + (isKilled ? 1 : 0)
      streak = isUneventful ? run.origin.streak + 1 : 0
      let calls = run.calls.prefix(interruption?.call ?? run.calls.count)
      callCount = run.origin.callCount + calls.count
    }
  }

  /// A state with no story.
  convenience init(stage: Int, store: Store, phase: Circumstances.Phase = .installed) {
    self.init(
      stage: stage, store: store, circumstances: Circumstances(phase: phase), arrival: .start)
  }

  convenience init(after run: Run, interruptedBy interruption: Interruption? = nil) {
    self.init(
      stage: run.origin.stage, store: interruption?.store ?? run.store,
      circumstances: run.origin.circumstances.following(run, interruptedBy: interruption?.fault),
      arrival: .launch(run, interruptedBy: interruption?.fault))
  }

  /// This state with another store, as the start of a trial. `summary` tells the user what changed.
  func prepared(_ store: Store, premise: Circumstances.Premise, _ summary: String) -> State {
    var changed = circumstances
    changed.premise = premise
    return State(
      stage: stage, store: store, circumstances: changed, arrival: .prepared(self, summary))
  }

  var phase: Circumstances.Phase { circumstances.phase }
  var premise: Circumstances.Premise { circumstances.premise }
  var deed: Circumstances.Deed? { circumstances.deed }

  /// When a launch from here starts: a release's first launch is later than the last release's, and
  /// its others are later again. Any finer, and a build that stores the time could never be closed.
  var minute: Int { phase == .installed ? firstMinute : firstMinute + 1 }
  var firstMinute: Int { 2 * stage }

  var previous: State? {
    switch arrival {
    case .start: nil
    case .installed(let state), .prepared(let state, _): state
    case .launch(let run, _): run.origin
    }
  }

  /// Every state up to this one, the oldest first.
  var history: [State] { Array(sequence(first: self, next: \.previous)).reversed() }

  /// The releases that were installed on the way here.
  var path: [Int] {
    history.map(\.stage).reduce(into: []) { if $0.last != $1 { $0.append($1) } }
  }

  /// The calls of the launch that led here, up to where it was interrupted.
  var lastCalls: Slice<Trace> {
    guard case .launch(let run, let interruption) = arrival else { return Trace()[...] }
    return run.calls.prefix(interruption?.call ?? run.calls.count)
  }

  /// The latest call of the whole story that `matches`.
  func lastCall(where matches: (TracedCall) -> Bool) -> TracedCall? {
    for step in sequence(first: self, next: \.previous) {
      if let call = step.lastCalls.last(where: matches) { return call }
    }
    return nil
  }
}
