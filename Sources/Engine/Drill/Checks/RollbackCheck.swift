import DeviceModel
import Results

extension Check {
  package static let rollback: Check = Check(rawValue: "rollback")
}

/// Looks at the previous build's launch over each state of the new one, and at the update after it.
struct RollbackCheck: Checker {
  static let check: Check = .rollback
  static let wording: CheckWording = CheckWording(
    harm: .lockout, outcome: { "cannot get at \($0)" },
    summary: "The previous build still works after the new one has run",
    meaning: """
      With `rollback: true`, the previous build is installed again after the new one ran and cannot \
      read the secret, or the new build cannot once it is installed a second time.
      """,
    remedy: "keep the old copy (`keep: true`) until the previous build is out of use")

  let evidence: Evidence
  private var plan: Plan { evidence.plan }

  var applies: Bool { plan.scenario.rollsBack && !evidence.survivors.isEmpty }

  func looks(at run: Run) -> Bool { run.origin.premise == .rollback }

  func violations(in run: Run) throws -> [Violation] {
    guard let updated = run.origin.history.last(where: { $0.premise == .ordinary }) else {
      return []
    }
    return try evidence.survivors.compactMap { secret in
      guard try evidence.custody.isHeld(secret.id.old, in: updated.store) else { return nil }
      return try run.program.isUnderTest
        ? violation(for: secret, updatingAgain: run, from: updated)
        : violation(for: secret, goingBack: run, from: updated)
    }
  }

  private func violation(for secret: TrackedSecret, goingBack run: Run, from updated: State) throws
    -> Violation?
  {
    guard let problem = try problem(reading: secret, after: run) else { return nil }
    let removal = evidence.removal(of: secret.id.old, before: updated)
    return Violation(
      "after a rollback, \(run.program.title) cannot read \(secret.quoted): \(problem)",
      about: secret.id.old, after: State(after: run),
      Diagnosis(.breaksRollback, Blame(removal, or: plan.app)))
  }

  private func violation(for secret: TrackedSecret, updatingAgain run: Run, from updated: State)
    throws -> Violation?
  {
    guard let obstacle = try evidence.obstacle(toReading: secret.id.old, after: run),
      try evidence.recovers([secret.id], from: updated)
    else { return nil }
    return Violation(
      "\(secret.quoted) is not readable after a rollback and a second update: \(obstacle.text)",
      about: secret.id.old, after: State(after: run),
      evidence.diagnose(obstacle, toReading: secret.id.old, after: run))
  }

  private func problem(reading secret: TrackedSecret, after run: Run) throws -> String? {
    if run.program.reads.contains(secret.name) {
      return evidence.misreading(of: secret.id.old, in: run)?.text
    }
    // With no `read`, a store as the previous build leaves it says where that build looks.
    let earlierStates = evidence.baselines.compactMap(\.origin.previous)
    guard let reference = earlierStates.first(where: { $0.stage == run.program.stage })?.store
    else { return nil }
    let holders = try evidence.custody.holders(of: secret.id.old, in: run.store)
    let expected = try evidence.custody.holders(of: secret.id.old, in: reference)
    if expected.contains(where: holders.contains) { return nil }
    return "it is no longer at \(plan.list(expected, in: reference))"
  }
}
