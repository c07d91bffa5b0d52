import DeviceModel
import Results

extension Check {
  package static let bystanders: Check = Check(rawValue: "bystanders")
}

/// Looks at each call of the build under test that changes something, up to a sign-out.
struct BystandersCheck: Checker {
  static let check: Check = .bystanders
  static let wording: CheckWording = CheckWording(
    harm: .loss, outcome: { _ in "loses items that belong to other parts of the app" },
    summary: "Unrelated items are left alone",
    meaning: """
      Anything but a sign-out changes or removes an unrelated item. keydrill plants one in \
      UserDefaults, and in each access group a local and a synchronizable one of every class, as \
      another SDK in the app would.
      """,
    remedy: "name the service and the account in every delete and update")

  let evidence: Evidence

  var applies: Bool { true }

  /// A sign-out may well mean to clear everything.
  func looks(at run: Run) -> Bool { run.isUnderTest && run.isSignedIn }

  func violations(in run: Run) -> [Violation] {
    run.calls[run.newCalls].compactMap { call in
      let harm = call.changes.first {
        $0.old != nil && $0.old != $0.new && evidence.bystanders.contains($0.slot)
      }
      guard let harm else { return nil }
      let place = Label.of(harm.slot, harm.old, client: evidence.plan.app.client)
      var violation = Violation(
        "an unrelated item, \(place), is \(harm.new == nil ? "removed" : "changed")", about: nil,
        after: State(after: run), Diagnosis(.broadQuery, Blame(call)))
      violation.callNote = "here"
      return violation
    }
  }
}
