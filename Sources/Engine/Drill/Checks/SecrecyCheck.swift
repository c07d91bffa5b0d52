import DeviceModel
import Masking
import Results
import Scenarios
import Wire

extension Check {
  package static let secrecy: Check = Check(rawValue: "secrecy")
}

/// Looks at all that the build under test prints, and at what it writes outside the keychain.
final class SecrecyCheck: Checker {
  static let check: Check = .secrecy
  static let wording: CheckWording = CheckWording(
    harm: .exposure, outcome: { "has \($0) exposed outside the keychain" },
    summary: "No secret is logged or written in the clear",
    meaning: """
      In a launch, a `write` or an `erase`, the build prints or logs a secret, or puts it in a \
      defaults key or a file that is not a declared place. A piece of 16 bytes or more counts, as \
      do hex, Base64 and another case. A temporary file does not, if the secret is in a plain file \
      anyway.
      """,
    remedy: "log the status and never the value, and keep secrets in the keychain")

  private let evidence: Evidence
  private var plan: Plan { evidence.plan }
  private lazy var finder: LeakFinder = LeakFinder(
    secrets: evidence.custody.tracked.map(evidence.custody.bytes))
  private var leaksByBytes: [SecretBytes: [ValueID]] = [:]

  init(evidence: Evidence) {
    self.evidence = evidence
  }

  var applies: Bool { !plan.secrets.isEmpty }

  func looks(at run: Run) -> Bool { run.isUnderTest }

  func violations(in run: Run) -> [Violation] {
    run.calls[run.newCalls].flatMap { storedLeaks(by: $0, in: run) }
      + run.ends.flatMap { printedLeaks(by: $0.program, in: $0.end, of: run) }
  }

  private func storedLeaks(by call: TracedCall, in run: Run) -> [Violation] {
    call.changes.flatMap { change in
      exposedValues(by: change, in: run).map { value in
        let place = Label.of(change.slot, change.new, client: plan.app.client)
        var violation = Violation(
          "\(name(of: value)) is written in the clear to \(place)", about: value,
          after: State(after: run), Diagnosis(.storedInClear, Blame(call)))
        violation.callNote = "here"
        return violation
      }
    }
  }

  private func exposedValues(by change: Change, in run: Run) -> [ValueID] {
    guard let stored = change.new?.value, change.old != change.new else { return [] }
    switch change.slot {
    case .keychain: return []
    case .defaults(let owner, let name), .file(let owner, let name):
      let inName = [owner, name].flatMap { leaks(in: SecretBytes(utf8: $0)) }
      let inValue = stored.texts.flatMap(leaks).filter {
        !isDeclared(change, for: $0) && !isTemporaryFile(change.slot, for: $0.secret, in: run)
      }
      // An enclave key's blob is useless off the device, and apps are meant to store it.
      return (inName + inValue).filter { !plan[$0.secret].isEnclaveKey }
    }
  }

  /// A new value that is saved to the old place in the clear undoes the migration.
  private func isDeclared(_ change: Change, for value: ValueID) -> Bool {
    let secret = plan[value.secret]
    if secret.to.names(change.slot, change.new) {
      // Nobody has declared an observed place, and a secret must not leave the keychain for one.
      return !secret.hasObservedDestination || secret.from.items.isEmpty
    }
    if value.age == .new, !secret.keepsSource, secret.from.names(change.slot, change.new) {
      return false
    }
    return plan.declares(change.slot, change.new)
  }

  /// A file that the launch goes on to rename or remove exposes nothing more, where the secret is
  /// kept in a plain file anyway. That is how an atomic write is made.
  private func isTemporaryFile(_ slot: Slot, for id: SecretID, in run: Run) -> Bool {
    let secret = plan[id]
    let stores = [run.origin.store, evidence.baseline(for: run.origin)?.store].compactMap(\.self)
    guard !secret.to.names(slot, .value(.null)),
      stores.contains(where: { !evidence.plainFiles(of: secret, beside: slot, in: $0).isEmpty })
    else { return false }
    if run.store[slot] == nil { return true }
    // A fault can make the rename fail.
    return !run.isUnharmed
      && run.calls.contains { call in
        call.status != .success && call.call.effect == .writes && call.call.payload == nil
          && Address.value(slot).isNamed(by: call.call, of: call.program.client)
      }
  }

  private func printedLeaks(by program: Runnable, in end: LaunchEnd, of run: Run) -> [Violation] {
    var output = end.output
    if let failure = end.failure {
      output.append(PrintedText(SecretBytes(utf8: failure.detail), site: failure.site))
    }
    guard !output.isEmpty else { return [] }
    // Joined as well, since a secret can be printed a piece at a time.
    output.append(PrintedText(SecretBytes(output.flatMap(\.bytes.exposed))))
    var reported: Set<ValueID> = []
    return output.flatMap { text in
      leaks(in: text.bytes).filter { reported.insert($0).inserted }.map { value in
        Violation(
          "\(name(of: value)) is printed or logged by \(program.title)", about: value,
          after: State(after: run), Diagnosis(.logged, Blame(program, site: text.site)))
      }
    }
  }

  private func leaks(in bytes: SecretBytes) -> [ValueID] {
    if let known = leaksByBytes[bytes] { return known }
    let leaked = finder.secrets(leakedBy: bytes).map { evidence.custody.tracked[$0] }
    if bytes.exposed.count <= Custody.largestRemembered { leaksByBytes[bytes] = leaked }
    return leaked
  }

  private func name(of value: ValueID) -> String {
    let quoted = plan[value.secret].quoted
    return value.age == .new ? "a new value of \(quoted)" : quoted
  }
}
