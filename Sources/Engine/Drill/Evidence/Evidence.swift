import DeviceModel
import Results
import Scenarios
import Wire

/// All that a check may consult. Nothing here depends on what another check has found.
final class Evidence {
  let plan: Plan
  let rules: SearchRules
  let custody: Custody
  let bystanders: Bystanders
  let survivors: [TrackedSecret]
  /// The app's first launch on each upgrade path, with no fault before it or in it.
  var baselines: [Run] = []

  private let lookahead: Lookahead

  /// `tracking` narrows the values that are looked for.
  init(plan: Plan, tracking: [ValueID]? = nil, rules: SearchRules, installer: Installer) {
    self.plan = plan
    self.rules = rules
    lookahead = installer.lookahead
    bystanders = installer.bystanders
    survivors = plan.survivors
    let saved = Set(plan.programsUnderTest.flatMap(\.writes))
    let values =
      plan.secrets.map(\.id.old) + plan.secrets.filter { saved.contains($0.name) }.map(\.id.new)
    custody = Custody(plan: plan, tracking: tracking ?? values, lookahead: lookahead)
  }

  /// The values of which one must be stored for the user to still have the secret, the newest first.
  func values(of secret: SecretID, in state: State) -> [ValueID] {
    state.deed?.action.secret == secret ? [secret.new, secret.old] : [secret.old]
  }

  /// The survivors that the update leaves readable on the path to `state` when nothing goes wrong.
  func readableSurvivors(in state: State) -> [TrackedSecret] {
    let unreadable = state.circumstances.unreadable
    return unreadable.isEmpty ? survivors : survivors.filter { !unreadable.contains($0.id) }
  }

  /// The unharmed first launch on the upgrade path to `state`.
  func baseline(for state: State) -> Run? {
    guard baselines.count > 1 else { return baselines.first }
    let path = state.path
    return baselines.first { path.starts(with: $0.origin.path) }
  }

  /// Whether an unharmed launch of the app from `state` makes these secrets readable.
  func recovers(_ secrets: [SecretID], from state: State) throws -> Bool {
    let run = try lookahead.nextLaunch(from: state)
    return try secrets.allSatisfy { try obstacle(toReading: $0.old, after: run) == nil }
  }

  /// Whether an extension gets the old value once the app has migrated.
  func readsAfterUpdate(_ secret: TrackedSecret, in process: Runnable) throws -> Bool {
    guard let baseline = baselines.first else { return false }
    let run = try lookahead.run(Job(process, from: State(after: baseline)))
    return misreading(of: secret.id.old, in: run) == nil
  }

  /// `run` once more, with its sets and dictionaries in the order of the release's first launch.
  func repeatWithFirstHashSeed(_ run: Run) throws -> Run {
    var job = run.job
    job.keepsFirstHashSeed = true
    return try lookahead.run(job)
  }

  /// The places that hold the value, apart from those in `ignore` and those out of the app's reach.
  func reachableCopies(of value: ValueID, in store: Store) throws -> [Slot] {
    try custody.holders(of: value, in: store).filter {
      !plan.ignores($0, store[$0]) && barrier(before: $0, in: store) == nil
    }
  }

  /// The secret's own files that hold it unencrypted, if `slot` is a file of the same container.
  func plainFiles(of secret: TrackedSecret, beside slot: Slot, in store: Store) -> [Slot] {
    guard case .file(let container, _) = slot else { return [] }
    return (secret.from.slots(in: store) + secret.to.slots(in: store)).filter { own in
      guard case .file(container, _) = own else { return false }
      return custody.values(in: store[own]).contains { $0.secret == secret.id }
    }
  }

  /// Whether `run` leaves the secret readable or, under `expect: gone`, no longer on offer.
  func isAsDeclared(_ secret: TrackedSecret, after run: Run) throws -> Bool {
    guard secret.mustSurvive else { return try !isOffered(secret.id.old, after: run) }
    return try obstacle(toReading: secret.id.old, after: run) == nil
  }

  /// Whether the program of `run` would sign the user in with this value.
  func isOffered(_ value: ValueID, after run: Run) throws -> Bool {
    let secret = plan[value.secret]
    if run.program.reads.contains(secret.name) { return misreading(of: value, in: run) == nil }
    return try custody.holders(of: value, in: run.store).contains {
      secret.to.names($0, run.store[$0]) && barrier(before: $0, in: run.store) == nil
    }
  }

  /// Whether the value is where the build under test keeps it.
  func isAtDestination(_ value: ValueID, in store: Store) throws -> Bool {
    let secret = plan[value.secret]
    guard !isDecidedByRead(secret) else { return try custody.isHeld(value, in: store) }
    return try secret.to.slots(in: store).contains { try custody.holds(value, at: $0, in: store) }
  }

  /// Under `to: auto`, a secret is where it should be if `read` finds it.
  func isDecidedByRead(_ secret: TrackedSecret) -> Bool {
    secret.hasObservedDestination && plan.app.reads.contains(secret.name)
  }

  /// The calls of `run` at which a loss can first show.
  ///
  /// With no crash to inject, it takes a later fault to make the loss at an earlier call last.
  func callsThatMayLose(in run: Run) -> Range<Int> {
    rules.interruption == nil ? run.calls.indices : run.newCalls
  }

  /// How the loss of `values` at a call ends, or nil if there is no loss there that counts.
  func loss(of values: [ValueID], at index: Int, of run: Run) throws -> Loss? {
    let call = run.calls[index]
    guard try !custody.isAnyHeld(values, in: call.storeAfter),
      try custody.isAnyHeld(values, in: call.storeBefore)
    else { return nil }
    // What a launch would have done after a stop is not known, so only the moment counts.
    guard try run.callsBeforeStop != nil || custody.isAnyHeld(values, in: run.store) else {
      return Loss(state: State(after: run), lasts: true, isPassing: false)
    }
    guard rules.countsMoments else { return nil }
    guard let kind = rules.interruption else {
      return Loss(state: State(after: run), lasts: false, isPassing: true)
    }
    let crash = Interruption(fault: Fault(kind, at: index + 1), store: call.storeAfter)
    return Loss(state: State(after: run, interruptedBy: crash), lasts: false, isPassing: false)
  }
}

/// A moment at which nothing holds a secret.
struct Loss {
  /// The end of the story: of the launch, or a crash at that moment if the launch would repair it.
  let state: State
  /// Whether the launch itself ends without the secret.
  let lasts: Bool
  /// Set when the launch goes on to repair the loss, and no fault is allowed to stop it there.
  let isPassing: Bool
}

extension Run {
  /// Whether this is a launch of the build under test, in the search proper.
  var isUnderTest: Bool { program.isUnderTest && origin.premise == .ordinary }

  /// Whether the launch is neither a sign-out nor later than one, when no secret is owed any more.
  var isSignedIn: Bool { job.action?.isErase != true && origin.deed?.action.isErase != true }

  /// Whether this is a launch of the app under test that nothing disturbs.
  var isQuietLaunchOfApp: Bool {
    isUnderTest && program.isApp && isUnharmed && job.action == nil && isSignedIn && !hung
  }

  /// Whether this is the app's first launch after the update, with no fault before it or in it.
  var isBaseline: Bool {
    isQuietLaunchOfApp && origin.faultCount == 0 && origin.phase == .installed
  }
}
