import DeviceModel
import Results
import Wire

extension Check {
  package static let recovers: Check = Check(rawValue: "recovers")
}

/// Looks at the app's unharmed launch from each state that a fault has left.
struct RecoversCheck: Checker {
  static let check: Check = .recovers
  static let wording: CheckWording = CheckWording(
    harm: .lockout, outcome: { "is left unable to get at \($0)" },
    summary: "The next launch finishes what a fault interrupted",
    meaning: """
      Faults, in a launch or in a save, left a state in which the secret is still stored, but one \
      unharmed launch does not make it readable. The user is signed out although nothing was \
      destroyed. It is a warning when the launch leaves another value at `to` than an unharmed \
      update does, randomness aside, or when with `mayKeepClass` only its class is amiss.
      """,
    remedy:
      "decide what is left to do from the items themselves, expect a duplicate, and mark done last")

  let evidence: Evidence

  var applies: Bool { !evidence.survivors.isEmpty }

  func looks(at run: Run) -> Bool {
    run.isQuietLaunchOfApp && run.origin.faultCount > 0
      && !evidence.readableSurvivors(in: run.origin).isEmpty
  }

  func violations(in run: Run) throws -> [Violation] {
    try evidence.readableSurvivors(in: run.origin).compactMap { secret in
      let values = evidence.values(of: secret.id, in: run.origin)
      guard let (value, obstacle) = try evidence.obstacle(toReadingAnyOf: values, after: run) else {
        return drift(of: secret, after: run)
      }
      guard try evidence.custody.isAnyHeld(values, in: run.origin.store) else { return nil }
      let message = "\(secret.quoted) survives the fault, but the next launch does not recover it"
      let isTolerated = obstacle.isOnlyClass && secret.declaration.mayKeepClass
      return Violation(
        "\(message): \(obstacle.text)", about: value, after: State(after: run),
        evidence.diagnose(obstacle, toReading: value, after: run),
        severity: isTolerated ? .warning : .error)
    }
  }

  /// Where `read` returns the secret, the stored form is the app's own business.
  private func drift(of secret: TrackedSecret, after run: Run) -> Violation? {
    guard run.origin.deed == nil, !evidence.plan.app.reads.contains(secret.name),
      let baseline = evidence.baseline(for: run.origin),
      let (_, expected) = destination(of: secret, in: baseline.store),
      let (slot, actual) = destination(of: secret, in: run.store), actual != expected,
      !Self.isAlikeButForRandomness(actual.exposed, expected.exposed)
    else { return nil }
    let end = State(after: run)
    let message =
      "after a fault, \(evidence.plan.label(slot, in: run.store)) ends with another value for "
      + "\(secret.quoted) than an unharmed update leaves"
    let write = end.lastCall { $0.program.isUnderTest && $0.changed(slot) }
    return Violation(
      message, about: secret.id.old, after: end,
      Diagnosis(.appliedTwice, Blame(write, or: run.program)), severity: .warning)
  }

  private func destination(of secret: TrackedSecret, in store: Store) -> (Slot, SecretBytes)? {
    let slot = secret.to.slots(in: store).first {
      evidence.custody.values(in: store[$0]).contains(secret.id.old)
    }
    guard let slot, let value = store[slot]?.value else { return nil }
    return (slot, value.flattened)
  }

  /// A generated id, a date or another order of fields changes neither the length much nor the
  /// punctuation at all. One more envelope or encoding changes one of them.
  private static func isAlikeButForRandomness(_ left: [UInt8], _ right: [UInt8]) -> Bool {
    func punctuation(_ bytes: [UInt8]) -> [Character]? {
      String(validating: bytes, as: UTF8.self)?.filter("{}[]()<>\"':,;".contains).sorted()
    }
    let isOfLikeLength = 5 * abs(left.count - right.count) <= max(left.count, right.count)
    return isOfLikeLength && punctuation(left) == punctuation(right)
  }
}
