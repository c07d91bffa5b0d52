import DeviceModel
import Masking
import Results

/// Collects what each single fault does to the first launch of the build under test.
struct GridRecorder {
  private(set) var unharmed: Run?
  private let menu: FaultMenu
  private var faulted: [(fault: Fault, store: Store)] = []

  init(menu: FaultMenu) {
    self.menu = menu
  }

  mutating func record(_ run: Run) {
    if let unharmed {
      if run.job.parent === unharmed { faulted.append((run.job.faults[0], run.store)) }
    } else if run.job.program === menu.plan.app, run.isUnharmed {
      unharmed = run
    }
  }

  func rows(judge: Judge, mask: Mask) throws -> [GridRow] {
    guard let run = unharmed, !judge.survivors.isEmpty else { return [] }
    var rows = [GridRow(call: 0, op: "start", place: "")]
    for (index, traced) in run.calls.enumerated() {
      let place = mask.hide(Label.of(traced.call, client: traced.program.client))
      rows.append(GridRow(call: index + 1, op: traced.call.operation, place: place))
    }
    rows.append(GridRow(call: rows.count, op: "end", place: ""))

    func mark(_ kind: FaultKind, at call: Int, _ store: Store) throws {
      guard menu.kinds.contains(kind) else { return }
      let isLost = try judge.survivors.contains { try !judge.custody.isHeld($0, in: store) }
      let outcomes: [GridRow.Outcome?] = [
        isLost ? .lost : judge.stranded.contains(store) ? .stranded : .safe,
        rows[call + 1].outcomes[kind],
      ]
      rows[call + 1].outcomes[kind] = [.lost, .stranded, .safe].first(where: outcomes.contains)
    }
    for (fault, store) in faulted { try mark(fault.kind, at: fault.call, store) }
    for point in 0...run.calls.count {
      if point < run.calls.count { try mark(.crash, at: point, run.store(before: point)) }
      try mark(.powerLoss, at: point, run.store(before: point))
      for interruption in menu.interruptions(at: point, of: run) {
        try mark(.powerLoss, at: point, interruption.store)
      }
    }
    // A lock that a call does not notice takes effect at the next call that does.
    for kind in [FaultKind.lock, .lockedNotFound] {
      var store = run.store
      for index in run.calls.indices.reversed() where run.calls[index].call.isKeychainCall {
        store = faulted.first { $0.fault.kind == kind && $0.fault.call == index }?.store ?? store
        try mark(kind, at: index, store)
      }
    }
    return rows
  }
}
