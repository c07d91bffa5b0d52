import Results
import Scenarios

/// The sentence with which an entry opens: who loses what, and when.
struct Impact {
  let witness: Witness
  let plan: Plan

  private var state: State { witness.violation.state }

  var sentence: String {
    let conditions = premises + state.faults.map { condition(for: $0.fault, in: $0.run) }
    let subject = conditions.isEmpty ? "Every user" : "A user"
    let when = conditions.isEmpty ? "" : " if " + conditions.joined(separator: ", and then ")
    return "\(subject) \(who) \(outcome)\(when)."
  }

  private var who: String {
    guard plan.lastStage > 0, state.premise != .freshInstall else {
      return "who installs \(plan.app.title)"
    }
    // The latest build before the one at fault, or else the first.
    let earlier = state.path.prefix { $0 != plan.lastStage }.last { $0 < witness.key.stage }
    // The only earlier build needs no name, unless that tells which release it is.
    let isNamed = plan.lastStage > 1 || plan.scenario.builds[0].id.contains(where: \.isNumber)
    guard isNamed else { return "who updates" }
    return "who updates from build \(plan.scenario.builds[earlier ?? 0].id)"
  }

  private var outcome: String {
    let secret = witness.key.secret.map { plan[$0].quoted } ?? "a secret"
    let defect = witness.violation.diagnosis.defect
    // These are found by checks that otherwise mean something worse.
    let milder: [Defect: String] = [
      .outlivesInstall: "still has \(secret) after it should have gone",
      .weakerProtection: "has \(secret) less well protected than before",
      .stricterProtection: "cannot get at \(secret) while the device is locked",
      .signOutErasesMarker: "loses \(secret)",
      .appliedTwice: "is left with \(secret) in a form that the app does not expect",
      .markerNotSet: "is never recorded as migrated",
      .keyLeftBehind: "keeps data that can no longer be opened",
      .goesToICloud: "has \(secret) sent to iCloud",
    ]
    if hasOnlyOtherAttributes {
      return "keeps \(secret) without the attributes that it should have"
    }
    return milder[defect] ?? witness.check.wording.outcome(secret)
  }

  /// Whether the secret is at its new place, where the app may well still read it.
  private var hasOnlyOtherAttributes: Bool {
    guard witness.check == .recovers, let value = witness.violation.value,
      let address = plan[value.secret].to.item, !plan.app.reads.contains(plan[value.secret].name)
    else { return false }
    return witness.evidence.custody.plainHolders(of: value, in: state.store).contains { slot in
      guard let entry = state.store[slot], let item = entry.item else { return false }
      return plan[value.secret].to.names(slot, entry) && address.difference(from: item) != nil
    }
  }

  /// What was done to the device, apart from faults.
  private var premises: [String] {
    var phrases: [String] = []
    for step in state.history {
      switch step.arrival {
      case .installed where step.premise != .rollback:
        phrases += plan.scenario.builds[step.stage].events.map(\.phrase)
      case .prepared(let previous, let summary) where previous.premise != step.premise:
        if case .afterEvent(let event) = step.premise {
          phrases.append(event.phrase)
        } else {
          phrases.append(summary)
        }
      case .installed(let previous) where previous.premise != .rollback:
        phrases.append("the update is rolled back")
      case .launch(let run, _) where !run.program.isApp && run.origin.phase != .running:
        phrases.append("\(run.program.title) runs before the app")
      case .start, .installed, .prepared, .launch: break
      }
    }
    return phrases
  }

  /// A fault's own summary is worded for its place among the calls.
  private func condition(for fault: Fault, in run: Run) -> String {
    let operation = run.operation(struckBy: fault) ?? "call"
    let standalone: [FaultKind: String] = [
      .crash: "the app is killed midway", .powerLoss: "the power fails",
      .error: "one keychain \(operation) fails", .lock: "the device locks midway",
      .garble: "a write reads back altered", .diskFull: "the disk is full",
    ]
    let standsAlone = fault.isCutOff || fault.call == Fault.atLaunch
    return standsAlone ? fault.summary : standalone[fault.kind] ?? fault.summary
  }
}
