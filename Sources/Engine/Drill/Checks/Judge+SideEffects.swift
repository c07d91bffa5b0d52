import DeviceModel
import Results
import Scenarios
import Wire

extension Judge {
  /// `bystanders`, `synced` and the stored half of `secrecy`: what one call did beyond its job.
  func checkSideEffects(at index: Int, of run: Run) {
    let call = run.calls[index]
    for change in call.outcome.changes where change.old != change.new {
      func flag(_ check: Check, _ secret: Int?, _ message: (_ place: String) -> String) {
        let place = Label.of(change.slot, change.old ?? change.new, client: plan.app.client)
        report(check, secret, message(place), after: State(after: run), blame: Blame(call)) {
          $0.note = "here"
        }
      }
      if bystanders.contains(change.slot), change.old != nil {
        flag(.bystanders, nil) {
          "an unrelated item, \($0), is \(change.new == nil ? "removed" : "changed")"
        }
      }
      if change.new == nil, change.old?.item?.isSynchronizable == true {
        for secret in plan.secrets.indices
        where plan.secrets[secret].from.names(change.slot, change.old) {
          flag(.synced, secret) { "\(name(secret)) is removed from \($0) on every device" }
        }
      }
      for secret in exposedSecrets(by: change) {
        flag(.secrecy, secret) { "\(name(secret)) is written in the clear to \($0)" }
      }
    }
  }

  private func exposedSecrets(by change: Change) -> [Int] {
    guard let entry = change.new else { return [] }
    switch change.slot {
    case .keychain: return []
    case .defaults(let owner, let name), .file(let owner, let name):
      let inValue = custody.secrets(in: entry)
      let isDeclared = !inValue.isEmpty && plan.declares(change.slot, entry)
      // An enclave key's blob is useless off the device, and apps are meant to store it.
      let inName = [owner, name].flatMap { custody.secrets(in: SecretBytes(utf8: $0)) }
      return (inName + (isDeclared ? [] : inValue))
        .filter { !custody.secrets[$0].declaration.isEnclaveKey }
    }
  }

  /// `completes`, and the printed half of `secrecy`.
  func checkEnds(of run: Run) {
    for (program, end) in run.ends {
      var output = end.output
      if let failure = end.failure {
        output.append(PrintedText(SecretBytes(utf8: failure.detail), site: failure.site))
        let blame = Blame(program, site: failure.site)
        let message = "\(program.title) \(failure.kind.phrase)"
        report(.completes, nil, message, after: State(after: run), blame: blame) {
          $0.failure = failure
          $0.help = failure.kind.help
        }
      }
      guard !output.isEmpty else { continue }
      // Joined as well, since a secret can be printed a piece at a time.
      output.append(PrintedText(SecretBytes(output.flatMap(\.bytes.exposed))))
      var reported: Set<Int> = []
      for text in output {
        for secret in custody.secrets(in: text.bytes) where reported.insert(secret).inserted {
          let message = "\(name(secret)) is printed or logged by \(program.title)"
          let blame = Blame(program, site: text.site)
          report(.secrecy, secret, message, after: State(after: run), blame: blame)
        }
      }
    }
  }
}
