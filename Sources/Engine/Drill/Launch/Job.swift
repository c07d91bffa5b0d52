import Basics
import Wire

/// A launch to be made.
struct Job: Sendable {
  var origin: State
  var program: Runnable
  /// In the order in which they strike.
  var faults: [Fault] = []
  var action: UserAction?
  /// For a save, whether the same process runs `erase` just before it.
  var signsOutFirst: Bool = false
  var runsBody: Bool = true
  var reversesOrder: Bool = false
  /// Gives a later launch the hash seed of its release's first.
  var keepsFirstHashSeed: Bool = false
  /// The run that had every fault but the last, whose calls up to that fault this one repeats.
  var parent: Run?

  init(_ program: Runnable, from origin: State, action: UserAction? = nil) {
    self.program = program
    self.origin = origin
    self.action = action
  }

  /// The faults of the whole story, this launch's included.
  var faultCount: Int { origin.faultCount + faults.count }

  /// It follows the clock, so a faulted launch has its parent's, and the search can still close.
  func hashSeed(of process: Runnable) -> UInt64 {
    var seed = UInt64(keepsFirstHashSeed ? origin.firstMinute : origin.minute)
    if case .changed(.hashSeed(let number)) = origin.premise { seed = UInt64(number) << 8 }
    return seed &+ (process.name.map { StableHash.of($0.utf8) } ?? 0)
  }

  /// The index of the first call that the parent run has not already shown.
  var firstNewCall: Int { parent == nil ? 0 : max(0, faults.last?.call ?? 0) }
}

/// What the user does once the launch has run: the scenario's `write` or `erase`.
struct UserAction: Hashable, Sendable {
  enum Kind: Hashable, Sendable {
    case save(SecretBytes)
    case erase
  }

  let kind: Kind
  let secret: SecretID
  let secretName: String

  init(_ kind: Kind, of secret: TrackedSecret) {
    self.kind = kind
    self.secret = secret.id
    secretName = secret.name
  }

  var isErase: Bool { kind == .erase }
  var isSave: Bool { !isErase }
}
