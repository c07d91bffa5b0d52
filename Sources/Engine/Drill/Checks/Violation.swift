import Basics
import Results
import Scenarios

/// A failed check and the run that shows it, before it is worded and masked as a `Finding`.
struct Violation {
  var check: Check
  /// The index of the tracked secret that it concerns.
  var secret: Int?
  var message: String
  /// The end of the story.
  var state: State
  var blame: Blame
  var severity: Finding.Severity = .error
  /// A remark on the call at fault.
  var note: String?
  var help: String?
  /// How the process ended, to be told after `message`.
  var failure: LaunchFailure?
  /// Set when the launch went on to repair the loss, and no fault is allowed to stop it there.
  var isPassing: Bool = false
  var custody: Custody

  var secretName: String? { secret.map { custody.secrets[$0].name } }

  private var isOfDamagedValue: Bool { secret.map { custody.secrets[$0].isDamaged } == true }

  func isBetterWitness(than other: Violation) -> Bool {
    guard severity == other.severity else { return severity == .error }
    // A loss of a sound value says more than a loss of a damaged one at the same line.
    guard isOfDamagedValue == other.isOfDamagedValue else { return other.isOfDamagedValue }
    guard isPassing == other.isPassing else { return other.isPassing }
    return (state.faultCount, state.callCount) < (other.state.faultCount, other.state.callCount)
  }
}

/// The line at fault.
struct Blame {
  var program: Runnable
  var site: CallSite?
  var call: TracedCall?
  /// Used when there is no call site, or no source line for it.
  var fallback: SourcePosition

  init(_ call: TracedCall) {
    self.init(call.program, site: call.exchange.site)
    self.call = call
  }

  init(_ program: Runnable, site: CallSite? = nil, at position: SourcePosition? = nil) {
    self.program = program
    self.site = site
    fallback = position ?? program.position
  }

  var frames: [SourceFrame] {
    let frames = site.map(program.build.frames) ?? []
    return frames.isEmpty ? [SourceFrame(fallback)] : frames
  }
}

/// Keeps the shortest violation for each check, secret and call site.
final class ViolationLog {
  private struct Key: Hashable {
    let check: Check
    let secret: String?
    let program: ObjectIdentifier
    let site: CallSite?
    /// Each upgrade path that is unreadable is a finding of its own.
    let path: [Int]
  }

  private(set) var violations: [Violation] = []
  /// Remarks that change no verdict.
  private(set) var notes: [(message: String, blame: Blame)] = []
  private var indices: [Key: Int] = [:]

  func add(_ violation: Violation) {
    let key = Key(
      check: violation.check, secret: violation.secretName,
      program: ObjectIdentifier(violation.blame.program), site: violation.blame.site,
      path: violation.check == .readable ? violation.state.path : [])
    guard let index = indices[key] else {
      indices[key] = violations.count
      return violations.append(violation)
    }
    if violation.isBetterWitness(than: violations[index]) { violations[index] = violation }
  }

  func note(_ message: String, blame: Blame) {
    if !notes.contains(where: { $0.message == message }) { notes.append((message, blame)) }
  }

  func has(_ check: Check, for secret: String? = nil) -> Bool {
    violations.contains { $0.check == check && (secret == nil || $0.secretName == secret) }
  }
}

extension State {
  /// The releases that were installed on the way here.
  var path: [Int] {
    history.map(\.stage).reduce(into: []) { if $0.last != $1 { $0.append($1) } }
  }
}
