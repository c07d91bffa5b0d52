import Results

/// What a failed check does to a user, from the least to the worst.
enum Harm: Comparable, Sendable {
  /// Nothing yet, but the code leaves it to luck.
  case risk
  /// A copy is where it should not be.
  case exposure
  /// The secret is there, and the app cannot use it.
  case lockout
  case loss
}

/// How much a finding matters: by whether everyone meets it, by its harm, and then by how ordinary
/// its trigger is.
struct Gravity: Comparable {
  private let weight: Violation.Weight
  /// Whether the update alone keeps users from a secret, with no fault and nothing that they do.
  private let befallsEveryone: Bool
  private let harm: Harm
  private let rarity: Int
  private let callCount: Int

  init(_ witness: Witness) {
    let state = witness.violation.state
    weight = witness.violation.weight
    harm = witness.check.wording.harm
    let isContrived = !state.premise.isEveryday
    rarity = state.faults.reduce(isContrived ? 3 : 0) { $0 + $1.fault.kind.rarity }
    befallsEveryone = harm >= .lockout && rarity == 0 && !state.hasUserAction
    callCount = state.callCount
  }

  private var isFaultless: Bool { rarity == 0 && harm >= .lockout }

  static func < (left: Gravity, right: Gravity) -> Bool {
    guard left.weight == right.weight else { return left.weight < right.weight }
    guard left.befallsEveryone == right.befallsEveryone else { return right.befallsEveryone }
    guard left.isFaultless == right.isFaultless else { return right.isFaultless }
    guard left.harm == right.harm else { return left.harm < right.harm }
    return (left.rarity, left.callCount) > (right.rarity, right.callCount)
  }
}

extension FaultKind {
  /// How seldom it comes at the wrong moment: 1 for what iOS does daily, 4 for what it should not.
  fileprivate var rarity: Int {
    switch self {
    case .lock, .unlock, .beforeFirstUnlock, .auth: 1
    case .crash, .error, .outage, .lockedNotFound, .diskFull, .processSwitch, .preempt: 2
    case .powerLoss: 3
    case .garble: 4
    }
  }
}

extension Circumstances.Premise {
  fileprivate var isEveryday: Bool {
    switch self {
    case .ordinary, .signsInAgain, .freshInstall: true
    case .markerPreset, .damagedValue, .awkwardValues, .rollback, .afterEvent, .changed: false
    }
  }
}

extension State {
  /// Whether the user has saved or signed out on the way here, or tried to.
  var hasUserAction: Bool {
    history.contains { state in
      guard case .launch(let run, _) = state.arrival else { return false }
      return run.job.action != nil
    }
  }

  /// Every fault on the way here, in order, with the run that it struck.
  var faults: [(fault: Fault, run: Run)] {
    history.flatMap { state -> [(fault: Fault, run: Run)] in
      guard case .launch(let run, let interruption) = state.arrival else { return [] }
      return run.faults(upTo: interruption).map { ($0, run) }
    }
  }
}

extension Run {
  /// The faults that strike before `interruption` ends the launch, and that one.
  func faults(upTo interruption: Fault?) -> [Fault] {
    guard let interruption else { return job.faults }
    return job.faults.filter { $0.call < interruption.call } + [interruption]
  }
}
