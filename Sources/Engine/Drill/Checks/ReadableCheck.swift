import DeviceModel
import Results
import Scenarios
import Wire

extension Check {
  package static let readable: Check = Check(rawValue: "readable")
}

/// Looks at each launch that has no fault before it or in it.
struct ReadableCheck: Checker {
  static let check: Check = .readable
  static let wording: CheckWording = CheckWording(
    harm: .lockout, outcome: { "cannot get at \($0)" },
    summary: "The new build can read every secret after one unharmed launch",
    meaning: """
      After an unharmed launch a secret is not at `to`, with the declared attributes and visible \
      to the build, or `read` does not return it. An undeclared `to.accessible` may not be weaker \
      than a declared `from.accessible`. With `expect: gone`, the app still offers the secret. It \
      is a warning when the protection class is weaker than the one that the old build really \
      used, when a suite lacks its app group, and when only a value with accents, quotes and edge \
      spaces comes to harm.
      """,
    remedy:
      "look for the old item by its primary key alone, and write the new one as `to` declares it")

  let evidence: Evidence
  private var plan: Plan { evidence.plan }

  var applies: Bool { !plan.secrets.isEmpty }

  func looks(at run: Run) -> Bool {
    let isTried =
      switch run.origin.premise {
      case .ordinary, .awkwardValues, .changed: true
      case .markerPreset, .damagedValue, .rollback, .afterEvent, .signsInAgain, .freshInstall: false
      }
    // An extension need find a secret only once the app has migrated.
    let isPromised = run.program.isApp || run.origin.phase == .running
    return isTried && isPromised && run.program.isUnderTest && run.job.faultCount == 0
      && run.job.action == nil && run.isSignedIn && !run.hung
  }

  func violations(in run: Run) throws -> [Violation] {
    let secrets = try plan.secrets.filter { try !hasFailedEarlier($0, than: run) }
    var violations = try secrets.compactMap { secret in
      guard run.program.isApp else { return violation(reading: secret, inExtension: run) }
      return try secret.mustSurvive
        ? violation(reading: secret, after: run) : violation(offering: secret, after: run)
    }
    for index in violations.indices {
      violations[index].isPerUpgradePath = true
      guard run.origin.premise == .awkwardValues else { continue }
      violations[index].severity = .warning
      violations[index].diagnosis.defect = .mangledValue
    }
    guard run.isBaseline else { return violations }
    for secret in evidence.readableSurvivors(in: run.origin) {
      let lockout = evidence.protectionChange(of: secret.id.old, in: run)?.lockout
      violations += [weakening(of: secret, in: run), privateSuite(of: secret, in: run), lockout]
        .compactMap(\.self)
    }
    return violations
  }

  func remarks(on run: Run) throws -> [Remark] {
    guard run.isBaseline else { return [] }
    return evidence.readableSurvivors(in: run.origin).flatMap { secret -> [Remark] in
      guard !secret.isEnclaveKey, let (call, entry) = placement(of: secret, in: run) else {
        return []
      }
      let messages = [
        droppedAccessControl(of: secret, now: entry, in: run),
        unvouchedEnvelope(of: secret, now: entry, in: run),
      ]
      return messages.compactMap(\.self).map { Remark($0, blame: Blame(call)) }
    }
  }

  /// What is unreadable after the first launch is reported there, and only there.
  private func hasFailedEarlier(_ secret: TrackedSecret, than run: Run) throws -> Bool {
    guard !run.isBaseline, run.origin.circumstances.unreadable.contains(secret.id) else {
      return false
    }
    if case .changed = run.origin.premise { return true }
    guard let baseline = evidence.baseline(for: run.origin) else { return true }
    return try !evidence.isAsDeclared(secret, after: baseline)
  }

  private func violation(reading secret: TrackedSecret, after run: Run) throws -> Violation? {
    let values = evidence.values(of: secret.id, in: run.origin)
    guard let (value, obstacle) = try evidence.obstacle(toReadingAnyOf: values, after: run) else {
      return nil
    }
    let isLater = run.origin.phase == .running
    let problem = isLater ? "is readable at first, but not after a later launch" : "is not readable"
    var diagnosis = evidence.diagnose(obstacle, toReading: value, after: run)
    if wasReadAsSeeded(secret, in: run) { diagnosis.defect = .unexpectedShape }
    var violation = Violation(
      "\(secret.quoted) \(problem): \(obstacle.text)", about: value, after: State(after: run),
      diagnosis)
    if diagnosis.defect == .traps { violation.failure = run.end.failure }
    return violation
  }

  private func violation(reading secret: TrackedSecret, inExtension run: Run) -> Violation? {
    guard secret.mustSurvive, run.program.reads.contains(secret.name) else { return nil }
    let values = evidence.values(of: secret.id, in: run.origin)
    let misreadings = values.compactMap { evidence.misreading(of: $0, in: run) }
    guard misreadings.count == values.count, let obstacle = misreadings.first else { return nil }
    return Violation(
      "\(secret.quoted) is not readable in \(run.program.title): \(obstacle.text)",
      about: values[0], after: State(after: run),
      evidence.diagnose(obstacle, toReading: values[0], after: run))
  }

  private func violation(offering secret: TrackedSecret, after run: Run) throws -> Violation? {
    guard try evidence.isOffered(secret.id.old, after: run) else { return nil }
    let call = evidence.likeliestCall(for: secret.id.old, in: run)
    return Violation(
      "\(secret.quoted) should be gone, but the app still offers it", about: secret.id.old,
      after: State(after: run), Diagnosis(.outlivesInstall, Blame(call, or: run.program)))
  }

  /// Only a first build with a body chooses a protection class. Otherwise keydrill did.
  private func weakening(of secret: TrackedSecret, in run: Run) -> Violation? {
    guard plan.scenario.builds[0].app.body.isLaunched, !secret.isEnclaveKey,
      secret.to.item?.place.accessible == nil, let old = source(of: secret, in: run)?.item,
      let (call, entry) = placement(of: secret, in: run), let new = entry.item,
      new.accessibility.isWeaker(than: old.accessibility)
    else { return nil }
    let message =
      "\(secret.quoted) is now \(new.accessibility.name), which is weaker than the "
      + "\(old.accessibility.name) that the old build used"
    return Violation(
      message, about: secret.id.old, after: State(after: run),
      Diagnosis(.weakerProtection, Blame(call)), severity: .warning)
  }

  private func privateSuite(of secret: TrackedSecret, in run: Run) -> Violation? {
    guard plan.app.declaresGroups, let (call, _) = placement(of: secret, in: run),
      case .writeDefault(let suite?, _, _) = call.call, suite.hasPrefix("group."),
      !plan.app.client.groups.contains(suite)
    else { return nil }
    let message =
      "\(secret.quoted) goes to the suite \(suite), but \(plan.app.title) is not entitled to that "
      + "app group, so no extension can see it"
    return Violation(
      message, about: secret.id.old, after: State(after: run),
      Diagnosis(.missingGroup, Blame(call)), severity: .warning)
  }

  private func droppedAccessControl(of secret: TrackedSecret, now entry: Entry, in run: Run)
    -> String?
  {
    guard entry.item?.accessControl.isEmpty == true, secret.to.item?.place.accessControl == nil,
      let flags = source(of: secret, in: run)?.item?.accessControl, !flags.isEmpty
    else { return nil }
    return "\(secret.quoted) loses its access control, \(Label.of(flags)); "
      + "give `to` an `accessControl` to have that judged"
  }

  private func unvouchedEnvelope(of secret: TrackedSecret, now entry: Entry, in run: Run) -> String?
  {
    let stored = entry.value?.flattened
    guard !plan.app.reads.contains(secret.name), stored != secret.value,
      stored != source(of: secret, in: run)?.value?.flattened
    else { return nil }
    return "the value that is stored for \(secret.quoted) only contains it, and nothing shows that "
      + "the app can use it; give the build a `read` to have that judged"
  }

  private func source(of secret: TrackedSecret, in run: Run) -> Entry? {
    secret.from.slots(in: run.origin.store).first.flatMap { run.origin.store[$0] }
  }

  /// The call that made what `run` leaves at `to`, and that entry.
  private func placement(of secret: TrackedSecret, in run: Run) -> (TracedCall, Entry)? {
    guard let slot = secret.to.slots(in: run.store).first, let entry = run.store[slot] else {
      return nil
    }
    return run.calls.last { $0.changed(slot) }.map { ($0, entry) }
  }

  /// Whether code read the text that a first build with no body put in defaults, and wrote nothing.
  private func wasReadAsSeeded(_ secret: TrackedSecret, in run: Run) -> Bool {
    guard case .none = plan.scenario.builds[0].app.body, plan.app.isCode,
      case .value(let slot) = secret.from, case .string = run.store[slot]?.value
    else { return false }
    return run.calls.contains { $0.outcome.returned.contains(slot) }
      && !run.calls.contains(where: \.call.writesKeychainValue)
  }
}
