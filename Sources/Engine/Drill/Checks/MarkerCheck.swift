import DeviceModel
import Results
import Scenarios

extension Check {
  package static let marker: Check = Check(rawValue: "marker")
}

/// Looks at the app's first launch, as it is and with the marker set beforehand.
struct MarkerCheck: Checker {
  static let check: Check = .marker
  static let wording: CheckWording = CheckWording(
    harm: .lockout, outcome: { "cannot get at \($0)" },
    summary: "The migration marker is set, and is not trusted blindly",
    meaning: """
      The marker is not set after an unharmed launch. Or, with the marker already set and the data \
      not yet moved, as after a restore, the launch does not make the secret readable.
      """,
    remedy: "set the marker last, and look at the new place before believing that the work is done")

  let evidence: Evidence
  private var plan: Plan { evidence.plan }

  var applies: Bool { plan.scenario.marker != nil }

  func looks(at run: Run) -> Bool {
    let unreadable = run.origin.circumstances.unreadable
    let hasFailedAlready = !unreadable.isEmpty && unreadable.count == plan.secrets.count
    return !hasFailedAlready && !run.hung && (run.isBaseline || run.origin.premise == .markerPreset)
  }

  func violations(in run: Run) throws -> [Violation] {
    guard let marker = plan.scenario.marker else { return [] }
    let slot = marker.slot(for: plan.app.client)
    guard run.origin.premise == .markerPreset else {
      if Marker.isSatisfied(marker.value, by: run.store[slot]?.value) { return [] }
      let violation = Violation(
        "the marker '\(marker.key)' is not set after an unharmed launch", about: nil,
        after: State(after: run), Diagnosis(.markerNotSet, Blame(plan.app, at: marker.position)))
      return [violation]
    }
    return try evidence.readableSurvivors(in: run.origin).compactMap { secret in
      let value = secret.id.old
      guard let obstacle = try evidence.obstacle(toReading: value, after: run) else { return nil }
      let read = run.calls.first { $0.outcome.returned.contains(slot) }
      let diagnosis =
        read.map { Diagnosis(.trustsMarker, Blame($0), flag: slot) }
        ?? evidence.diagnose(obstacle, toReading: value, after: run)
      return Violation(
        "with the marker already set, \(secret.quoted) is not moved: \(obstacle.text)",
        about: value, after: State(after: run), diagnosis)
    }
  }
}
