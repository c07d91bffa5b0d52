import DeviceModel
import Masking
import Results

/// Collects what each single fault does to the first launch of the build under test.
///
/// The grid is only a picture: no verdict rests on it.
struct GridRecorder {
  private let menu: FaultMenu
  private var unharmed: Run?
  private var faulted: [Run] = []

  init(menu: FaultMenu) {
    self.menu = menu
  }

  mutating func record(_ run: Run) {
    if let unharmed {
      if run.job.parent === unharmed { faulted.append(run) }
    } else if run.isQuietLaunchOfApp {
      unharmed = run
    }
  }

  func rows(evidence: Evidence, mask: Mask) throws -> [GridRow] {
    guard let run = unharmed, !evidence.survivors.isEmpty else { return [] }
    var rows = [GridRow(call: 0, op: "start", place: "")]
    for (index, traced) in run.calls.enumerated() {
      let place = mask.hide(Label.of(traced.call, client: traced.program.client))
      rows.append(GridRow(call: index + 1, op: traced.call.operation, place: place))
    }
    rows.append(GridRow(call: rows.count, op: "end", place: ""))

    func mark(_ kind: FaultKind, at call: Int, _ outcome: GridRow.Outcome) {
      guard menu.kinds.contains(kind) else { return }
      rows[call + 1].outcomes[kind] = max(rows[call + 1].outcomes[kind] ?? .safe, outcome)
    }
    var afterFault: [FaultKind: [Int: GridRow.Outcome]] = [:]
    for harmed in faulted {
      let fault = harmed.job.faults[0]
      let outcome = try outcome(of: State(after: harmed), evidence: evidence)
      afterFault[fault.kind, default: [:]][fault.call] = outcome
      mark(fault.kind, at: fault.call, outcome)
    }
    for (point, outcomes) in try interruptions(of: run, evidence: evidence).enumerated() {
      if point < run.calls.count { mark(.crash, at: point, outcomes.crash) }
      mark(.powerLoss, at: point, outcomes.powerLoss)
    }
    // A lock that a call does not notice takes effect at the next call that does.
    let whenUnnoticed = try outcome(of: State(after: run), evidence: evidence)
    for kind in [FaultKind.lock, .lockedNotFound] {
      var outcome = whenUnnoticed
      for index in run.calls.indices.reversed() where run.calls[index].call.needsClassKey {
        outcome = afterFault[kind]?[index] ?? outcome
        mark(kind, at: index, outcome)
      }
    }
    // No user has the items that keydrill plants, so a call on one shows only if it does harm.
    return rows.filter { row in
      !Bystanders.isNamed(in: row.place.text) || row.outcomes.values.contains { $0 != .safe }
    }
  }

  /// The worst that a crash and a power loss do before each call, and at the end.
  private func interruptions(of run: Run, evidence: Evidence) throws
    -> [(crash: GridRow.Outcome, powerLoss: GridRow.Outcome)]
  {
    guard evidence.rules.interruption != nil else { return [] }
    var crash = GridRow.Outcome.safe
    var powerLoss = GridRow.Outcome.safe
    return try (0...run.calls.count).map { point in
      guard point == 0 || run.calls[point - 1].outcome.changedStore else {
        return (crash, powerLoss)
      }
      let killed = Interruption(fault: Fault(.crash, at: point), store: run.store(before: point))
      crash = try outcome(of: State(after: run, interruptedBy: killed), evidence: evidence)
      // A power loss can go back to any moment since the last write that is durable.
      if point > 0, run.calls[point - 1].call.writesDefaults {
        powerLoss = max(powerLoss, crash)
        return (crash, powerLoss)
      }
      powerLoss = try menu.powerLosses(at: point, of: run).reduce(crash) { worst, interruption in
        let state = State(after: run, interruptedBy: interruption)
        return max(worst, try outcome(of: state, evidence: evidence))
      }
      return (crash, powerLoss)
    }
  }

  private func outcome(of state: State, evidence: Evidence) throws -> GridRow.Outcome {
    let secrets = evidence.survivors.map(\.id)
    if try secrets.contains(where: { try !evidence.custody.isHeld($0.old, in: state.store) }) {
      return .lost
    }
    return try evidence.recovers(secrets, from: state) ? .safe : .stranded
  }
}
