import DeviceModel
import Results

extension Check {
  package static let idempotent: Check = Check(rawValue: "idempotent")
}

/// Looks at the app's launches after its first, where no fault has struck.
struct IdempotentCheck: Checker {
  static let check: Check = .idempotent
  static let wording: CheckWording = CheckWording(
    harm: .risk, outcome: { _ in "has the keychain changed again at a later launch" },
    summary: "A second launch changes nothing",
    meaning:
      "A later unharmed launch changes a keychain item or a declared place. Dates do not count.",
    remedy: "do nothing when the data is already in its new place")

  let evidence: Evidence

  var applies: Bool { true }

  func looks(at run: Run) -> Bool {
    run.isQuietLaunchOfApp && run.origin.faultCount == 0 && run.origin.phase == .running
      && run.origin.deed == nil && !run.origin.circumstances.hasWorkLeft
  }

  func violations(in run: Run) throws -> [Violation] {
    let plan = evidence.plan
    let before = run.origin.store
    var violations: [Violation] = []
    for call in run.calls {
      for slot in call.changes.map(\.slot) where before[slot] != run.store[slot] {
        let entry = before[slot] ?? run.store[slot]
        let secret = plan.secrets.first { $0.isPlaced(at: slot, entry) }
        guard entry?.item != nil || secret != nil, !plan.ignores(slot, entry) else { continue }
        guard try !isOnlyReordered(slot, by: run) else { continue }
        var violation = Violation(
          "a second launch changes \(Label.of(slot, entry, client: plan.app.client))",
          about: secret?.id.old, after: State(after: run), Diagnosis(.repeatsWork, Blame(call)))
        violation.callNote = "changed again"
        violations.append(violation)
      }
    }
    return violations
  }

  /// Whether code has stored the same set or dictionary again, in the order of another hash seed.
  private func isOnlyReordered(_ slot: Slot, by run: Run) throws -> Bool {
    guard run.program.isCode, let old = run.origin.store[slot], let new = run.store[slot],
      old.value != new.value, old.item?.attributes == new.item?.attributes
    else { return false }
    let hasSameBytes =
      old.value?.flattened.exposed.sorted() == new.value?.flattened.exposed.sorted()
    return try hasSameBytes || evidence.repeatWithFirstHashSeed(run).store[slot] == old
  }
}
