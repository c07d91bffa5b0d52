import DeviceModel
import Results
import Scenarios

extension Check {
  package static let durable: Check = Check(rawValue: "durable")
}

/// Looks at the app's launch after each device event on the migrated state.
struct DurableCheck: Checker {
  static let check: Check = .durable
  static let wording: CheckWording = CheckWording(
    harm: .loss, outcome: { "loses \($0)" },
    summary: "What the update stores outlasts what happens to a device later",
    meaning: """
      Each event is tried after the update: a reinstall, a restore, a change of biometry or \
      passcode, and a purge of Caches and tmp. It is an error if a purge takes the only copy. It is \
      a warning if data stays behind that the app can no longer use: `read` throws or traps, or a \
      ciphertext or a declared file has lost a key that it used to keep.
      """,
    remedy:
      "keep secrets out of Caches and tmp, and give a key the same lifetime as what it protects"
  )

  /// What one event does to one secret.
  private struct Fate {
    let secret: TrackedSecret
    let event: DeviceEvent
    /// Whether the store still holds it just after the event.
    let survives: Bool
    /// Whether the store that the earlier build left would have.
    let usedToSurvive: Bool
    /// Whether something is still at its `to`, usable or not, and the launch leaves it there.
    let leavesData: Bool
    let blame: Blame

    /// Whatever goes to the keychain stays behind in an unencrypted backup, which is the point.
    var isNewLoss: Bool { usedToSurvive && !survives && event != .restoreWithoutKeychain }
  }

  let evidence: Evidence
  private var plan: Plan { evidence.plan }
  private var custody: Custody { evidence.custody }

  var applies: Bool { !evidence.survivors.isEmpty }

  func looks(at run: Run) -> Bool {
    guard case .afterEvent = run.origin.premise else { return false }
    return run.isSignedIn && !run.hung && !evidence.readableSurvivors(in: run.origin).isEmpty
  }

  func violations(in run: Run) throws -> [Violation] {
    let fates = try fates(in: run)
    return try fates.compactMap { fate in
      let (secret, end) = (fate.secret, State(after: run))
      if fate.event == .purge, try !custody.isHeld(secret.id.old, in: run.store) {
        return Violation(
          "\(secret.quoted) is lost when \(fate.event.phrase)", about: secret.id.old, after: end,
          Diagnosis(.purgeablePlace, fate.blame))
      }
      guard let problem = uselessData(for: fate, among: fates, in: run) else { return nil }
      var diagnosis = Diagnosis(.keyLeftBehind, lostKey(in: run).map(Blame.init) ?? fate.blame)
      if let failure = run.end.failure, !fate.leavesData {
        diagnosis = Diagnosis(failure.kind.defect, Blame(run.program, site: failure.site))
      }
      diagnosis.thrown = run.end.readErrors[secret.name]
      return Violation(
        "when \(fate.event.phrase), \(problem)", about: secret.id.old, after: end, diagnosis,
        severity: .warning)
    }
  }

  func remarks(on run: Run) throws -> [Remark] {
    try fates(in: run).filter { $0.isNewLoss && !$0.leavesData && $0.event != .purge }.map { fate in
      Remark(
        "\(fate.secret.quoted) is now gone when \(fate.event.phrase); before the update it stayed",
        blame: fate.blame)
    }
  }

  private func uselessData(for fate: Fate, among fates: [Fate], in run: Run) -> String? {
    let secret = fate.secret
    let trapsOnlyNow =
      run.end.failure?.kind == .trapped && evidence.baseline(for: run.origin)?.end.failure == nil
    if fate.leavesData {
      let stays = "\(secret.quoted) stays at \(Label.of(secret.to, client: plan.app.client))"
      if trapsOnlyNow { return "\(stays), and the app traps" }
      if run.end.reads[secret.name] == .threw { return "\(stays), and `read` fails" }
      return fate.isNewLoss ? "\(stays), but without the key that opens it" : nil
    }
    if trapsOnlyNow, !fate.survives { return "\(secret.quoted) is gone, and the app traps" }
    guard fate.isNewLoss, let file = fates.first(where: { $0.survives && $0.secret.to.isFile })
    else { return nil }
    return "\(secret.quoted) is now gone, while the file of \(file.secret.quoted) stays"
  }

  /// The call that stored an undeclared item, presumably a key, which the event has taken away.
  private func lostKey(in run: Run) -> TracedCall? {
    guard let migrated = run.origin.previous else { return nil }
    return migrated.lastCall { call in
      call.program.isUnderTest
        && call.changes.contains { change in
          change.new?.item != nil && !plan.declares(change.slot, change.new)
            && migrated.store[change.slot] != nil && run.origin.store[change.slot] == nil
        }
    }
  }

  private func fates(in run: Run) throws -> [Fate] {
    guard case .afterEvent(let event) = run.origin.premise, let migrated = run.origin.previous,
      var earlier = evidence.baseline(for: migrated)?.origin.store
    else { return [] }
    earlier.apply(event)
    return try evidence.readableSurvivors(in: run.origin).map { secret in
      let value = secret.id.old
      let placement = migrated.lastCall { call in
        call.program.isUnderTest && call.changes.contains { secret.to.names($0.slot, $0.new) }
      }
      return Fate(
        secret: secret, event: event, survives: try custody.isHeld(value, in: run.origin.store),
        usedToSurvive: try custody.isHeld(value, in: earlier),
        leavesData: [run.origin.store, run.store].allSatisfy { !secret.to.slots(in: $0).isEmpty },
        blame: Blame(placement ?? evidence.likeliestCall(for: value, in: run), or: run.program))
    }
  }
}
