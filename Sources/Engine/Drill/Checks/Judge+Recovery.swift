import DeviceModel
import Results

extension Judge {
  /// `recovers` and `cleanup`, after an unharmed launch of the app from any state.
  func checkRecoveryAndCleanup(_ run: Run) throws {
    let origin = run.job.origin
    if origin.faultCount > 0 { try checkGoneSecrets(after: run) }
    for secret in survivors {
      guard let obstacle = try obstacle(toReading: secret, after: run) else {
        try checkCleanup(of: secret, after: run)
        continue
      }
      guard try custody.isHeld(secret, in: origin.store) else { continue }
      stranded.insert(origin.store)
      guard origin.faultCount > 0 else {
        if !log.has(.readable) {
          let message = "\(name(secret)) is readable at first, but not after a later launch"
          report(
            .readable, secret, "\(message): \(obstacle)", after: State(after: run),
            blame: blame(for: secret, in: run))
        }
        continue
      }
      let message = "\(name(secret)) survives the fault, but the next launch does not recover it"
      report(
        .recovers, secret, "\(message): \(obstacle)", after: State(after: run),
        blame: blame(for: secret, in: run))
    }
  }

  /// A wipe that a fault cut short, and that no later launch finishes, leaves a copy behind.
  private func checkGoneSecrets(after run: Run) throws {
    for secret in plan.secrets.indices where !plan.secrets[secret].mustSurvive {
      guard try isOffered(secret, after: run) else { continue }
      let message = "\(name(secret)) should be gone, but after a fault the app still offers it"
      report(
        .cleanup, secret, message, after: State(after: run), blame: blame(for: secret, in: run)
      ) {
        $0.severity = .warning
        $0.help = "record that the wipe is done only after it has succeeded"
      }
    }
  }

  private func checkCleanup(of secret: Int, after run: Run) throws {
    let tracked = custody.secrets[secret]
    let store = run.store
    let copies = try custody.holders(of: secret, in: store).filter { slot in
      let entry = store[slot]
      return !tracked.to.names(slot, entry)
        && !(tracked.keepsSource && tracked.from.names(slot, entry))
        && !plan.ignores(slot, entry) && reasonHidden(slot, in: store) == nil
    }
    guard !copies.isEmpty else { return }
    let message = "a copy of \(name(secret)) is left at \(list(copies, in: store))"
    report(.cleanup, secret, message, after: State(after: run), blame: blame(for: secret, in: run))
    {
      let isInKeychain = copies.allSatisfy { store[$0]?.item != nil }
      if run.job.faultCount > 0, isInKeychain { $0.severity = .warning }
    }
  }
}
