import DeviceModel
import Results

extension Check {
  package static let preserved: Check = Check(rawValue: "preserved")
}

/// Looks at every moment of every build's launches, at power losses, and at the events in `before`.
struct PreservedCheck: Checker {
  static let check: Check = .preserved
  static let wording: CheckWording = CheckWording(
    harm: .loss, outcome: { "loses \($0) for good" },
    summary: "Some place holds each secret at every moment",
    meaning: """
      At some moment of some run no place holds the secret, so a crash or an error just then loses \
      it for good. This is also tried with a damaged legacy value: bytes that are not UTF-8, and \
      the first half. It is a warning when only a value with accents, quotes and edge spaces is lost.
      """,
    remedy: "add the new item, read it back and compare, then delete the old one")

  let evidence: Evidence
  private var plan: Plan { evidence.plan }

  var applies: Bool { !evidence.survivors.isEmpty }

  func looks(at run: Run) -> Bool {
    switch run.origin.premise {
    // A loss during a save is for `writable`.
    case .ordinary, .damagedValue, .awkwardValues: run.job.action == nil && run.isSignedIn
    case .markerPreset, .rollback, .afterEvent, .changed, .signsInAgain, .freshInstall: false
    }
  }

  func violations(in run: Run) throws -> [Violation] {
    var violations: [Violation] = []
    for index in evidence.callsThatMayLose(in: run) {
      for id in evidence.custody.secrets(endangeredBy: run.calls[index].changes)
      where isJudged(id, in: run.origin) {
        let values = evidence.values(of: id, in: run.origin)
        guard let loss = try evidence.loss(of: values, at: index, of: run) else { continue }
        let diagnosis = evidence.diagnoseRemoval(of: id, at: index, of: run)
        var violation = Violation(
          "\(plan[id].quoted) is lost", about: values[0], after: loss.state, diagnosis)
        if diagnosis.blame.call === run.calls[index] {
          violation.callNote = diagnosis.defect == .broadQuery ? "every copy" : "the only copy"
        }
        violation.isPassing = loss.isPassing
        if run.origin.premise == .awkwardValues {
          guard loss.lasts else { continue }
          violation.severity = .warning
        }
        violations.append(violation)
      }
    }
    return violations
  }

  func looks(at state: State) -> Bool {
    switch state.arrival {
    case .installed: !plan.scenario.builds[state.stage].events.isEmpty
    case .launch(let run, _): looks(at: run)
    case .start, .prepared: false
    }
  }

  func violations(in state: State) throws -> [Violation] {
    if case .installed(let previous) = state.arrival {
      return try violations(installing: state, over: previous)
    }
    guard let powerLoss = PowerLoss(state) else { return [] }
    return try evidence.custody.secrets(endangeredBy: powerLoss.changes).compactMap { id in
      let values = evidence.values(of: id, in: state)
      guard isJudged(id, in: state), try evidence.loses(values, in: powerLoss) else { return nil }
      var violation = Violation(
        "\(plan[id].quoted) is lost", about: values[0], after: state, evidence.diagnose(powerLoss))
      violation.callNote = "the only durable copy"
      return violation
    }
  }

  private func violations(installing state: State, over previous: State) throws -> [Violation] {
    let events = plan.scenario.builds[state.stage].events.map(\.rawValue).joined(separator: " and ")
    return try evidence.survivors.compactMap { secret in
      guard try !evidence.custody.isHeld(secret.id.old, in: state.store),
        try evidence.custody.isHeld(secret.id.old, in: previous.store)
      else { return nil }
      return Violation(
        "\(secret.quoted) is lost in \(events)", about: secret.id.old, after: state,
        Diagnosis(.lostInEvent, Blame(plan.app(of: state))))
    }
  }

  private func isJudged(_ secret: SecretID, in state: State) -> Bool {
    if case .damagedValue(let damaged) = state.premise { return secret == damaged }
    return plan[secret].mustSurvive
  }
}
