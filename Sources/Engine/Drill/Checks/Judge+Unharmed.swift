import DeviceModel
import Results
import Scenarios

extension Judge {
  /// `readable`, `idempotent` and `marker`: the checks that need no fault, on one upgrade path.
  func checkUnharmedLaunches(from start: State) throws {
    try checkPreserved(acrossEventsOf: start)
    for first in try launch(plan.app, from: start) {
      try first.requireStorageCall()
      try checkReadable(first)
      checkMarkerIsSet(after: first)
      noteSurprises(in: first)
      for second in try launch(plan.app, from: State(after: first)) { checkIdempotent(second) }
      for program in plan.extensions {
        try checkReadable(after: program, from: State(after: first))
      }
    }
    for program in plan.extensions { try checkReadable(after: program, from: start) }
    try checkMarkerIsNotTrusted(from: start)
  }

  func launch(_ program: Runnable, from state: State) throws -> [Run] {
    let runs = try launcher.runInBothOrders(Job(program, from: state))
    for run in runs where run.hung {
      try judge(run)
      throw SearchStoppedAtHang()
    }
    return runs
  }

  private func checkReadable(after program: Runnable, from state: State) throws {
    for run in try launch(program, from: state) {
      try run.requireStorageCall()
      // Once the app has migrated, its extensions must find the secrets too.
      for secret in survivors
      where state.streak > 0 && program.reads.contains(plan.secrets[secret].name) {
        guard let problem = wrongRead(of: secret, in: run.end) else { continue }
        let message = "\(name(secret)) is not readable in \(program.title): \(problem)"
        report(
          .readable, secret, message, after: State(after: run), blame: blame(for: secret, in: run))
      }
      for next in try launch(plan.app, from: State(after: run)) { try checkReadable(next) }
    }
  }

  private func checkIdempotent(_ run: Run) {
    let before = run.job.origin.store
    for call in run.calls {
      for change in call.outcome.changes where before[change.slot] != run.store[change.slot] {
        let entry = before[change.slot] ?? run.store[change.slot]
        let secret = plan.secrets.firstIndex {
          $0.from.names(change.slot, entry) || $0.to.names(change.slot, entry)
        }
        guard entry?.item != nil || secret != nil, !plan.ignores(change.slot, entry) else {
          continue
        }
        let place = Label.of(change.slot, entry, client: plan.app.client)
        report(
          .idempotent, secret, "a second launch changes \(place)", after: State(after: run),
          blame: Blame(call)
        ) { $0.note = "changed again" }
      }
    }
  }

  private func checkMarkerIsSet(after run: Run) {
    guard let marker = plan.scenario.marker else { return }
    let stored = run.store[marker.slot(for: plan.app.client)]?.value
    guard !Marker.isSatisfied(marker.value, by: stored) else { return }
    report(
      .marker, nil, "the marker '\(marker.key)' is not set after an unharmed launch",
      after: State(after: run), blame: Blame(plan.app, at: marker.position))
  }

  /// A restore can bring back the marker without the work that it stands for.
  private func checkMarkerIsNotTrusted(from start: State) throws {
    guard let marker = plan.scenario.marker else { return }
    var store = start.store
    store[marker.slot(for: plan.app.client)] = .value(marker.value)
    let cause = State.Cause.prepared(start, "the marker '\(marker.key)' is already set")
    for run in try launch(plan.app, from: State(stage: start.stage, store: store, cause: cause)) {
      for secret in survivors {
        guard let obstacle = try obstacle(toReading: secret, after: run) else { continue }
        let read = run.calls.first {
          $0.outcome.returned.contains(marker.slot(for: plan.app.client))
        }
        report(
          .marker, secret, "with the marker already set, \(name(secret)) is not moved: \(obstacle)",
          after: State(after: run), blame: read.map(Blame.init) ?? blame(for: secret, in: run))
      }
    }
  }
}
