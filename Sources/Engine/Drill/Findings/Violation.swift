import Basics
import Results
import Scenarios

/// A failed check and the run that shows it, before it is masked and told as a `Finding`.
struct Violation {
  /// What it says of the update, from the least to the most.
  enum Weight: Comparable {
    /// An earlier release does the same. It is told as a warning.
    case inherited
    case warning
    /// An error in a story that may never happen to this app. It is told as a warning.
    case unconfirmed
    case error
  }

  var message: String
  /// The value whose whereabouts the finding shows.
  var value: ValueID?
  /// The end of the story.
  var state: State
  var diagnosis: Diagnosis
  var severity: Finding.Severity
  /// A remark on the call at fault.
  var callNote: String?
  /// How the process ended, to be told after `message`.
  var failure: LaunchFailure?
  /// Set when the launch went on to repair the loss, and no fault is allowed to stop it there.
  var isPassing: Bool = false
  /// Whether each upgrade path that has it gives a finding of its own.
  var isPerUpgradePath: Bool = false
  /// Set where `garble` only shows a missing comparison, and need not be something that happens.
  var usesGarbleAsProbe: Bool = false
  /// Whether the same story fails on an earlier release too.
  var hasPrecedent: Bool = false

  init(
    _ message: String, about value: ValueID?, after state: State, _ diagnosis: Diagnosis,
    severity: Finding.Severity = .error
  ) {
    self.message = message
    self.value = value
    self.state = state
    self.diagnosis = diagnosis
    self.severity = severity
  }

  var blame: Blame { diagnosis.blame }

  var weight: Weight {
    guard !hasPrecedent else { return .inherited }
    guard severity == .error else { return .warning }
    return state.circumstances.isInDoubt ? .unconfirmed : .error
  }

  func isBetterWitness(than other: Violation) -> Bool {
    guard weight == other.weight else { return weight > other.weight }
    // The loss of a sound value says more than that of a damaged one at the same line.
    guard isOfUnusualValue == other.isOfUnusualValue else { return other.isOfUnusualValue }
    guard isPassing == other.isPassing else { return other.isPassing }
    return (state.faultCount, state.callCount) < (other.state.faultCount, other.state.callCount)
  }

  var isOfUnusualValue: Bool {
    switch state.premise {
    case .damagedValue, .awkwardValues: true
    case .ordinary, .markerPreset, .rollback, .afterEvent, .changed, .signsInAgain, .freshInstall:
      false
    }
  }
}

/// Something that a report says and that changes no verdict.
struct Remark {
  let message: String
  let blame: Blame

  init(_ message: String, blame: Blame) {
    self.message = message
    self.blame = blame
  }
}

/// The line at fault.
struct Blame {
  var program: Runnable
  var site: CallSite?
  var call: TracedCall?
  /// The failed call that led to `call`.
  var failedSite: CallSite?
  /// Used when there is no call site, or no source line for it.
  var fallback: SourcePosition

  init(_ call: TracedCall) {
    self.init(call.program, site: call.exchange.site)
    self.call = call
  }

  init(_ call: TracedCall?, or program: Runnable) {
    self = call.map(Blame.init) ?? Blame(program)
  }

  init(_ program: Runnable, site: CallSite? = nil, at position: SourcePosition? = nil) {
    self.program = program
    self.site = site
    fallback = position ?? program.position
  }

  /// The line at fault first, then the wrapper's beneath it. Never empty.
  var frames: [SourceFrame] {
    let own = framesOfCall
    guard let earlier = failedSite.map(program.build.frames), let line = earlier.first else {
      return own
    }
    // A line in the app says more than the scenario's own code, which is never quoted.
    let isOnlyLineInApp = line.text != nil && own[0].text == nil
    return line.isCatch || isOnlyLineInApp ? earlier : own
  }

  /// Those of `call` itself. Never empty.
  var framesOfCall: [SourceFrame] {
    let frames = site.map(program.build.frames) ?? []
    return frames.isEmpty ? [SourceFrame(fallback)] : frames
  }
}
