import Results
import Scenarios

extension Witness {
  /// Whether it is a loss that no code beyond a stop could have prevented or undone.
  var precedesEveryStop: Bool {
    guard check == .preserved, violation.state.premise == .ordinary, let id = key.secret,
      evidence.plan[id].sealedSource == nil
    else { return false }
    return violation.state.history.allSatisfy { state in
      guard case .launch(let run, let interruption) = state.arrival else { return true }
      // With `read` out of reach, nothing can tell an encrypted copy from any other value.
      guard run.slotsThatMaySeal(evidence.plan[id], in: violation.state.store).isEmpty else {
        return false
      }
      guard let stop = run.callsBeforeStop else { return true }
      return interruption.map { $0.call <= stop } ?? false
    }
  }
}

extension Run {
  /// How many of its calls surely came before it reached code that cannot run here, if it did.
  var callsBeforeStop: Int? {
    // A launch that is forked part of the way along does not tell again what came before.
    let inherited = job.parent?.callsBeforeStop.flatMap { $0 <= job.firstNewCall ? $0 : nil }
    return (ends.map(\.end.callsBeforeStop) + [inherited]).compactMap(\.self).min()
  }
}
