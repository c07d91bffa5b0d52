import DeviceModel
import Results

extension Check {
  package static let synced: Check = Check(rawValue: "synced")
}

/// Looks at each call of a launch that changes a synchronizable source.
struct SyncedCheck: Checker {
  static let check: Check = .synced
  static let wording: CheckWording = CheckWording(
    harm: .loss, outcome: { "loses the use of \($0) on their other devices" },
    summary: "A synchronizable source is left as other devices need it",
    meaning: """
      The build deletes a synchronizable source, which removes it from the user's other devices \
      before they have migrated. It is a warning when the build rewrites it in a new format, which \
      those devices then receive.
      """,
    remedy: "copy the item and leave the synchronizable one until every device has updated")

  let evidence: Evidence
  private var plan: Plan { evidence.plan }

  var applies: Bool { plan.secrets.contains(where: \.hasSynchronizableSource) }

  /// A save or a sign-out is meant to reach the other devices.
  func looks(at run: Run) -> Bool { run.isUnderTest && run.job.action == nil && run.isSignedIn }

  func violations(in run: Run) -> [Violation] {
    var violations: [Violation] = []
    for call in run.calls[run.newCalls] {
      for change in call.changes where change.old?.item?.isSynchronizable == true {
        for secret in plan.secrets where secret.from.names(change.slot, change.old) {
          guard var violation = violation(for: secret, change, by: call, in: run) else { continue }
          violation.callNote = "here"
          violations.append(violation)
        }
      }
    }
    return violations
  }

  private func violation(
    for secret: TrackedSecret, _ change: Change, by call: TracedCall, in run: Run
  ) -> Violation? {
    let place = Label.of(change.slot, change.old, client: plan.app.client)
    guard let new = change.new else {
      return Violation(
        "\(secret.quoted) is removed from \(place) on every device", about: secret.id.old,
        after: State(after: run), Diagnosis(.deletesSynced, Blame(call)))
    }
    guard run.isBaseline, new.value != change.old?.value else { return nil }
    return Violation(
      "\(secret.quoted) gets a new format at \(place), which devices with the old build receive too",
      about: secret.id.old, after: State(after: run), Diagnosis(.reformatsSynced, Blame(call)),
      severity: .warning)
  }
}
