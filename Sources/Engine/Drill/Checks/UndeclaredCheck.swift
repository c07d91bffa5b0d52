import DeviceModel
import Results
import Wire

extension Check {
  package static let undeclared: Check = Check(rawValue: "undeclared")
}

/// Looks at each launch that removes or replaces something that an earlier build stored.
final class UndeclaredCheck: Checker {
  static let check: Check = .undeclared
  static let wording: CheckWording = CheckWording(
    harm: .loss, outcome: { _ in "loses something that could be a secret" },
    summary: "Nothing else that could be a secret is thrown away",
    meaning: """
      Something that an earlier build stored is gone and kept nowhere, and is neither a declared \
      secret nor in `ignore`: a keychain item, a file, or a default or a field of an envelope that \
      could be a secret. This is a warning.
      """,
    remedy: "move it too and declare it as a secret, or list its place in `ignore`")

  private struct Disappearance {
    let place: String
    let call: TracedCall
    /// Whether the launch went on to store something opaque, which may be this encrypted.
    let mayBeSealed: Bool
  }

  private let evidence: Evidence
  private var plan: Plan { evidence.plan }
  private lazy var belongings: [Slot: [Belonging]] = findBelongings()

  init(evidence: Evidence) {
    self.evidence = evidence
  }

  var applies: Bool { plan.lastStage > 0 }

  func looks(at run: Run) -> Bool {
    run.isUnderTest && run.job.action == nil && run.origin.deed == nil && !belongings.isEmpty
      && !run.job.faults.contains { $0.kind == .garble }
  }

  func violations(in run: Run) -> [Violation] {
    disappearances(in: run).filter { !$0.mayBeSealed }.map { gone in
      var violation = Violation(
        "\(gone.place), which an earlier build stored, is gone and kept nowhere", about: nil,
        after: State(after: run), Diagnosis(.dropsUndeclared, Blame(gone.call)), severity: .warning)
      violation.callNote = "here"
      return violation
    }
  }

  func remarks(on run: Run) -> [Remark] {
    guard run.isBaseline else { return [] }
    return disappearances(in: run).filter(\.mayBeSealed).map { gone in
      Remark(
        "\(gone.place), which an earlier build stored, is gone or encrypted; "
          + "declare it as a secret with a `read` to have that judged", blame: Blame(gone.call))
    }
  }

  private func disappearances(in run: Run) -> [Disappearance] {
    var found: [Disappearance] = []
    for call in run.calls {
      for change in call.changes where change.old != nil && change.old != run.store[change.slot] {
        // A file that is still there, such as a log or a database, is the app's to keep up to date.
        if case .file = change.slot, run.store[change.slot]?.value?.bytes?.exposed.isEmpty == false
        {
          guard belongings[change.slot]?.first?.field != nil else { continue }
        }
        for belonging in belongings[change.slot] ?? []
        where belonging.isKept(in: [change.old]) && !belonging.isKept(in: [change.new])
          && !belonging.isKept(in: run.store.entries.map(\.entry))
        {
          let place = Label.of(change.slot, change.old, client: plan.app.client)
          found.append(
            Disappearance(
              place: belonging.field.map { "the field '\($0)' of \(place)" } ?? place, call: call,
              mayBeSealed: maySeal(belonging, from: change.slot, in: run)))
        }
      }
    }
    return found
  }

  private func maySeal(_ belonging: Belonging, from slot: Slot, in run: Run) -> Bool {
    guard let read = run.calls.firstIndex(where: { $0.outcome.returned.contains(slot) }) else {
      return false
    }
    return run.calls[read...].flatMap(\.changes).contains { change in
      guard let bytes = run.store[change.slot]?.value?.bytes?.exposed else { return false }
      let isOpaque = String(validating: bytes, as: UTF8.self) == nil && !bytes.isPropertyList
      return isOpaque && bytes.count >= belonging.bytes.exposed.count
    }
  }

  private func findBelongings() -> [Slot: [Belonging]] {
    var found: [Slot: [Belonging]] = [:]
    for (slot, entry) in evidence.baselines.flatMap(\.origin.store.entries)
    where !evidence.bystanders.contains(slot) && !plan.ignores(slot, entry) {
      let isSealedSecret = plan.declares(slot, entry) && evidence.custody.values(in: entry).isEmpty
      guard !isSealedSecret else { continue }
      let undeclared = Belonging.all(in: entry, at: slot).filter { belonging in
        evidence.custody.values(in: belonging.bytes).isEmpty
          && !plan.secrets.contains { belonging.isPart(of: $0.value) }
      }
      if !undeclared.isEmpty { found[slot, default: []] += undeclared }
    }
    return found
  }
}
