import DeviceModel
import Results
import Scenarios
import Wire

extension Check {
  package static let order: Check = Check(rawValue: "order")
}

/// Looks at each call of the build under test that takes a secret out of its `from`.
struct OrderCheck: Checker {
  static let check: Check = .order
  static let wording: CheckWording = CheckWording(
    harm: .risk, outcome: { "has \($0) deleted with no proof that its copy is good" },
    summary: "A secret leaves its old place only after a copy has been read back",
    meaning: """
      A call takes the secret out of `from`, and no earlier read of that launch returned it from \
      another place that still holds it. One update that carries the secret along is safe. The \
      `garble` fault shows whether the build compares what it reads back.
      """,
    remedy: "add the new item, read it back and compare, then delete the old one")

  let evidence: Evidence
  private var custody: Custody { evidence.custody }

  var applies: Bool { !evidence.survivors.isEmpty }

  func looks(at run: Run) -> Bool { run.isUnderTest && run.job.action == nil && run.isSignedIn }

  func violations(in run: Run) throws -> [Violation] {
    var violations: [Violation] = []
    for index in run.newCalls {
      let call = run.calls[index]
      // Once a new value has been saved, the old one may go.
      for id in custody.secrets(endangeredBy: call.changes)
      where run.origin.deed?.action.secret != id {
        let secret = evidence.plan[id]
        guard secret.mustSurvive, try takesSource(of: secret, call),
          try !leavesSpare(of: secret, call), try !isCarriedAlong(id.old, by: call),
          try !isVerified(id.old, before: index, in: run)
        else { continue }
        violations.append(try violation(for: secret, at: index, of: run))
      }
    }
    return violations
  }

  private func takesSource(of secret: TrackedSecret, _ call: TracedCall) throws -> Bool {
    try call.changes.contains { change in
      try secret.from.names(change.slot, change.old)
        && custody.holds(secret.id.old, at: change.slot, in: call.storeBefore)
    }
  }

  /// Where the first build was seen to leave several copies, to delete one of them is no move.
  private func leavesSpare(of secret: TrackedSecret, _ call: TracedCall) throws -> Bool {
    try secret.declaration.from == .auto
      && secret.from.slots(in: call.storeAfter).contains { slot in
        try custody.holds(secret.id.old, at: slot, in: call.storeAfter)
      }
  }

  private func isCarriedAlong(_ value: ValueID, by call: TracedCall) throws -> Bool {
    try call.changes.contains { try custody.holds(value, at: $0.slot, in: call.storeAfter) }
  }

  /// Whether an earlier read of the same process returned the value from a place that still has it.
  private func isVerified(_ value: ValueID, before index: Int, in run: Run) throws -> Bool {
    let removal = run.calls[index]
    for read in run.calls[..<index].reversed() where read.program === removal.program {
      for slot in read.outcome.returned
      where try custody.holds(value, at: slot, in: removal.storeAfter) {
        let then = read.storeBefore[slot]
        // An encrypted value is known only by being the one that is there now.
        let vouches =
          custody.values(in: then).contains(value)
          ? custody.values(in: read.outcome.reply.value).contains(value)
          : then?.value == removal.storeAfter[slot]?.value
        if vouches { return true }
      }
    }
    return false
  }

  private func violation(for secret: TrackedSecret, at index: Int, of run: Run) throws -> Violation
  {
    var diagnosis = evidence.diagnoseRemoval(of: secret.id, at: index, of: run)
    var problem = "while no other copy exists"
    if try !custody.holders(of: secret.id.old, in: run.calls[index].storeAfter).isEmpty {
      let wasGarbled = run.job.faults.contains { $0.kind == .garble }
      problem =
        wasGarbled ? "although its copy read back altered" : "before its copy has been read back"
      diagnosis = Diagnosis(.unverifiedCopy, Blame(run.calls[index]))
    }
    var violation = Violation(
      "\(secret.quoted) is taken from its old place \(problem)", about: secret.id.old,
      after: State(after: run), diagnosis)
    violation.callNote = "no verified copy"
    violation.usesGarbleAsProbe = true
    return violation
  }
}
