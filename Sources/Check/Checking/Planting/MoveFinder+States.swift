import Basics
import Scenarios
import Wire

/// Turns a trial that shows a move into the state from which that move is drilled.
extension MoveFinder {
  /// The search grows with the square of a launch's calls, so no state holds more moves than this.
  private static let mostMovesTogether: Int = 2
  private static let mostFlagsTried: Int = 8
  private static let mostStepsAvoided: Int = 32

  /// Gets a launch past each step that it cannot run, by setting the flag which guards that step.
  mutating func finishing(_ trial: Trial, keeping moves: [Move] = []) throws -> Trial {
    var trial = trial
    for _ in 0..<Self.mostStepsAvoided {
      guard let failure = trial.failure,
        let (flag, further) = try avoiding(failure, in: trial, moves)
      else { break }
      obstacles.append(.avoided(flag: flag, failure))
      trial = further
    }
    return trial
  }

  /// Drops the plants that the moves do not need, and marks each other step as done, as it would be
  /// on a device that ran the release before.
  mutating func settling(_ trial: Trial, keeping moves: [Move]) throws -> Trial {
    var trial = trial
    for plant in trial.plants where !moves.contains(where: { $0.from == plant.place }) {
      trial = try run(trial.plants.filter { $0 != plant }, showing: moves) ?? trial
    }
    let markers = trial.markers.map { Plant(.constant($0.value), at: $0.place) }
    let own = try guards(of: moves, among: markers, on: trial.plants)
    for marker in markers where !own.contains(marker) {
      trial = try run(trial.plants + [marker], showing: moves) ?? trial
    }
    return trial
  }

  /// Puts moves into one state where they do not disturb each other, since one may destroy another's
  /// value only under a fault.
  mutating func merged(_ trials: [Trial]) throws -> [Trial] {
    var merged: [Trial] = []
    next: for trial in trials {
      for (index, other) in merged.enumerated() {
        let moves = other.moves + trial.moves
        guard Set(moves.map(\.from)).count <= Self.mostMovesTogether else { continue }
        let plants =
          other.plants
          + trial.plants.filter { new in
            !other.plants.contains { $0.place == new.place }
          }
        guard let both = try run(plants, showing: moves) else { continue }
        merged[index] = both
        continue next
      }
      merged.append(trial)
    }
    return merged
  }

  /// Runs the state once more with other values and other randomness, to see what depends on them.
  mutating func sighting(of trial: Trial) throws -> Sighting {
    var moves = trial.moves
    var random = SeededRandom(seed: 0, purpose: "other values")
    var others: [String: String] = [:]
    for move in moves {
      others[move.sample] = String(decoding: random.lettersAndDigits(count: 32), as: UTF8.self)
    }
    let swapped = try run(trial.plants.map { $0.replacing(others) }, seed: 1)
    let takesAnyValue = swapped?.failure == nil && swapped?.moves.map(\.from) == moves.map(\.from)
    let repeated = try (takesAnyValue ? swapped : run(trial.plants, seed: 1))?.moves ?? []
    for index in moves.indices where !repeated.contains(where: moves[index].isSame) {
      moves[index].to = .auto
    }
    let reads = trial.calls.compactMap { if case .copy(let query) = $0.call { query } else { nil } }
    let sweepsKeychain = reads.contains { query in
      [AttributeKey.service, .account, .server, .applicationTag, .valuePersistentReference]
        .allSatisfy { query[$0] == nil }
    }
    return Sighting(
      client: client, plants: trial.plants, moves: moves, takesAnyValue: takesAnyValue,
      sweepsKeychain: sweepsKeychain, store: trial.before)
  }

  /// The markers of the steps that each make the moves alone. Where two steps do, no device has one
  /// of them done and the value still in its old place.
  private mutating func guards(of moves: [Move], among markers: [Plant], on plants: [Plant]) throws
    -> [Plant]
  {
    guard markers.count > 1, try run(plants + markers, showing: moves) == nil else { return [] }
    return try markers.filter { marker in
      try run(plants + markers.filter { $0 != marker }, showing: moves) != nil
    }
  }

  /// The trial, if it runs to its end and still shows these moves.
  private mutating func run(_ plants: [Plant], showing moves: [Move]) throws -> Trial? {
    try run(plants).flatMap { $0.failure == nil && $0.shows(moves) ? $0 : nil }
  }

  /// The nearest flag before a failure that makes the launch go on to something else.
  private mutating func avoiding(_ failure: LaunchFailure, in trial: Trial, _ moves: [Move]) throws
    -> (flag: Place, trial: Trial)?
  {
    let flags = trial.looks.filter { if case .defaults = $0 { true } else { false } }
    for flag in flags.suffix(Self.mostFlagsTried).reversed() {
      let plant = Plant(.constant(.bool(true)), at: flag)
      guard let next = try run(trial.plants + [plant]), next.shows(moves) else { continue }
      // A step that stores the value is part of its move, and cannot be left out.
      guard Set(next.moves.map(\.writeSite)).isSuperset(of: moves.map(\.writeSite)) else {
        continue
      }
      // A flag that ends the launch at once guards the migration itself.
      let goesOn = !moves.isEmpty || !Set(next.looks).isSubset(of: trial.looks)
      let isLastStep = next.failure == nil && next.looks.count > 1
      if goesOn || isLastStep, next.failure?.site != failure.site || next.failure == nil {
        return (flag, next)
      }
    }
    return nil
  }
}

extension Trial {
  /// A name that the launch makes up differs from one state to the next, so only sources count.
  fileprivate func shows(_ wanted: [Move]) -> Bool {
    let own = moves
    return wanted.allSatisfy { move in
      own.contains { $0.sample == move.sample && $0.keepsSource == move.keepsSource }
    }
  }
}
