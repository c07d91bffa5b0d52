import DeviceModel
import Scenarios
import Wire

/// What timers add to a run: calls that come round again, and work after the launch has ended.
extension Run {
  private struct Recurrence: Hashable {
    let site: CallSite
    let shape: StorageCall
    let reply: StorageReply
  }

  /// How many rounds of a timer or a retry that goes the same way each time are given faults.
  private static let roundsWorthStriking: Int = 2

  /// The new calls, without those of rounds that only repeat earlier ones. The last round counts,
  /// since that is where a retry gives up. All of them are still judged.
  var callsWorthStriking: [Int] {
    let rounds = newCalls.lazy.map { self.calls[$0].context.round }
    guard let first = rounds.first, rounds.contains(where: { abs($0 - first) > 1 }) else {
      return Array(newCalls)
    }
    let recurrences = calls[newCalls].map {
      Recurrence(site: $0.exchange.site, shape: $0.call.shape, reply: $0.outcome.reply)
    }
    let lastRounds = Dictionary(zip(recurrences, rounds)) { _, later in later }
    var seen: [Recurrence: Set<Int>] = [:]
    return zip(newCalls, recurrences).compactMap { index, recurrence in
      let round = calls[index].context.round
      seen[recurrence, default: []].insert(round)
      let isEarly = seen[recurrence, default: []].count <= Self.roundsWorthStriking
      return isEarly || round == lastRounds[recurrence] ? index : nil
    }
  }

  /// The user's leaving before the late work, if that leaves another store than the whole run.
  var cutOff: Interruption? {
    guard ends.count == 1, calls.last?.context.secondsLate != nil,
      let point = calls.firstIndex(where: { $0.context.secondsLate != nil }),
      job.faults.allSatisfy({ $0.call < point }),
      calls[point...].contains(where: \.outcome.changedStore)
    else { return nil }
    var fault = Fault(.crash, at: point)
    fault.isCutOff = true
    return Interruption(fault: fault, store: store(before: point))
  }
}
