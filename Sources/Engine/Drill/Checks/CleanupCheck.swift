import DeviceModel
import Results

extension Check {
  package static let cleanup: Check = Check(rawValue: "cleanup")
}

/// Looks at what each unharmed launch of the app leaves outside `to`.
struct CleanupCheck: Checker {
  static let check: Check = .cleanup
  static let wording: CheckWording = CheckWording(
    harm: .exposure, outcome: { "keeps a stray copy of \($0)" },
    summary: "No copy of a secret is left behind",
    meaning: """
      An unharmed launch ends with the secret readable and a copy outside `to`, other than a \
      kept or synchronizable source. It is only a warning when the copy is in the keychain, and \
      either it takes a fault or `to` is `auto`; or when, with `expect: gone`, it takes a fault to \
      leave the app offering the secret.
      """,
    remedy:
      "go on to delete the old copy even when the new one already exists, or declare `keep: true`")

  let evidence: Evidence
  private var plan: Plan { evidence.plan }

  var applies: Bool { !plan.secrets.isEmpty }

  /// After a save, an old value that differs from the new one is rightly left alone.
  func looks(at run: Run) -> Bool {
    run.isQuietLaunchOfApp && run.origin.deed == nil && !judged(in: run.origin).isEmpty
  }

  func violations(in run: Run) throws -> [Violation] {
    try judged(in: run.origin).compactMap { secret in
      try secret.mustSurvive
        ? leftover(of: secret, after: run) : unfinishedWipe(of: secret, in: run)
    }
  }

  /// With no fault, a secret that should be gone is for `readable`.
  private func judged(in state: State) -> [TrackedSecret] {
    plan.secrets.filter {
      !state.circumstances.unreadable.contains($0.id) && ($0.mustSurvive || state.faultCount > 0)
    }
  }

  private func leftover(of secret: TrackedSecret, after run: Run) throws -> Violation? {
    let store = run.store
    let copies = try evidence.reachableCopies(of: secret.id.old, in: store).filter { slot in
      let isKept = secret.keepsSource && secret.from.names(slot, store[slot])
      return !isKept && !secret.to.names(slot, store[slot])
        && !isTemporaryFile(slot, of: secret, after: run)
    }
    guard !copies.isEmpty, try evidence.obstacle(toReading: secret.id.old, after: run) == nil else {
      return nil
    }
    let isInKeychain = copies.allSatisfy { store[$0]?.item != nil }
    let isMild = isInKeychain && (run.job.faultCount > 0 || secret.hasObservedDestination)
    return Violation(
      "a copy of \(secret.quoted) is left at \(plan.list(copies, in: store))", about: secret.id.old,
      after: State(after: run), evidence.diagnoseLeftover(copies, of: secret, after: run),
      severity: isMild ? .warning : .error)
  }

  /// A fault can strand the first half of an atomic write, which shows no more than the file at `to`.
  ///
  /// Such a file is for `secrecy` if the launch that wrote it did not mean to remove it.
  private func isTemporaryFile(_ slot: Slot, of secret: TrackedSecret, after run: Run) -> Bool {
    run.job.faultCount > 0 && !secret.from.names(slot, run.store[slot])
      && evidence.plainFiles(of: secret, beside: slot, in: run.store).contains {
        secret.to.names($0, run.store[$0])
      }
  }

  /// A wipe that a fault cut short, and that no later launch finishes, leaves a copy behind.
  private func unfinishedWipe(of secret: TrackedSecret, in run: Run) throws -> Violation? {
    guard try evidence.isOffered(secret.id.old, after: run) else { return nil }
    let copies = try evidence.custody.holders(of: secret.id.old, in: run.store)
    return Violation(
      "\(secret.quoted) should be gone, but after a fault the app still offers it",
      about: secret.id.old, after: State(after: run),
      evidence.diagnoseLeftover(copies, of: secret, after: run), severity: .warning)
  }
}
