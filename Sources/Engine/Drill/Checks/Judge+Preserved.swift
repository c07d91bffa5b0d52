import DeviceModel
import Results

extension Judge {
  /// `preserved`: after every call, some place still holds each secret.
  func checkPreserved(_ run: Run, of secrets: [Int]) throws {
    for index in callsThatMayLose(in: run) {
      let call = run.calls[index]
      guard !call.outcome.changes.isEmpty else { continue }
      let (before, after) = (call.before.device.store, call.after.device.store)
      for secret in try custody.lost(secrets, from: before, to: after) {
        let isBack = try custody.isHeld(secret, in: run.store)
        guard countsMoments || !isBack else { continue }
        let state = isBack ? interrupt(run, after: index) : State(after: run)
        let help = helpIfTooBroad(call, for: secret)
        report(.preserved, secret, "\(name(secret)) is lost", after: state, blame: Blame(call)) {
          $0.note = help == nil ? "the only copy" : "every copy"
          $0.help = help
          $0.isPassing = isBack && interruption == nil
        }
      }
    }
  }

  func checkPreserved(_ state: State, afterPowerLossAt point: Int, of run: Run) throws {
    for secret in try custody.lost(survivors, from: run.store(before: point), to: state.store) {
      reportPowerLoss(.preserved, secret, "\(name(secret)) is lost", state, at: point, of: run)
    }
  }

  /// Blames the last durable removal before the power failed.
  func reportPowerLoss(
    _ check: Check, _ secret: Int, _ message: String, _ state: State, at point: Int, of run: Run
  ) {
    let removal = run.calls.prefix(point).last { call in
      !call.call.writesDefaults && call.outcome.changes.contains { $0.old != nil }
    }
    let blame = removal.map(Blame.init) ?? Blame(run.job.program)
    report(check, secret, message, after: state, blame: blame) {
      $0.note = "the only durable copy"
      $0.help = "UserDefaults reaches the disk later: keep the old copy until the next launch"
    }
  }

  /// `preserved` across the events that come before a release's first launch.
  func checkPreserved(acrossEventsOf state: State) throws {
    let release = plan.scenario.builds[state.stage]
    guard case .installed(let previous) = state.cause, !release.events.isEmpty else { return }
    let events = release.events.map(\.rawValue).joined(separator: " and ")
    for secret in try custody.lost(survivors, from: previous.store, to: state.store) {
      let blame = Blame(plan.programs[state.stage][0])
      report(.preserved, secret, "\(name(secret)) is lost in \(events)", after: state, blame: blame)
      {
        $0.help = "store it so that it survives this, or declare `expect: gone` and handle its loss"
      }
    }
  }

  /// With no crash to inject, it takes a later fault to make the loss at an earlier call last.
  func callsThatMayLose(in run: Run) -> Range<Int> {
    interruption == nil ? run.calls.indices : run.newCalls
  }

  /// The state that a crash just after a call leaves.
  func interrupt(_ run: Run, after index: Int) -> State {
    guard let interruption else { return State(after: run) }
    let fault = Fault(interruption, at: index + 1)
    return State(Interruption(fault: fault, store: run.store(before: index + 1)), of: run)
  }
}
