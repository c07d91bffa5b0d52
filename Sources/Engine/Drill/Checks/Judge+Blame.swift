import DeviceModel

extension Judge {
  /// The call that most likely kept a secret from its destination.
  func blame(for secret: Int, in run: Run) -> Blame {
    let holders = custody.plainHolders(of: secret, in: run.store)
    if holders.isEmpty, let call = removal(of: secret, before: State(after: run)) {
      return Blame(call)
    }
    let destination = custody.secrets[secret].to
    let calls = run.calls
    let culprit =
      calls.last { call in
        call.outcome.changes.contains { destination.names($0.slot, $0.old) && $0.old != $0.new }
      } ?? nearMiss(of: secret, in: run)?.call
      ?? calls.last { $0.status != .success && $0.status != .itemNotFound }
      ?? calls.last { $0.outcome.changes.contains { custody.secrets(in: $0.new).contains(secret) } }
      ?? calls.first { $0.status != .success && $0.call.isKeychainCall } ?? calls.last
    return culprit.map(Blame.init) ?? Blame(run.job.program)
  }

  /// The latest call, in any launch, that took a copy of the secret away.
  func removal(of secret: Int, before state: State) -> TracedCall? {
    for step in sequence(first: state, next: \.previous) {
      guard case .launch(let run, let fault) = step.cause else { continue }
      let call = run.calls.prefix(fault?.call ?? run.calls.count).last { call in
        call.outcome.changes.contains {
          custody.secrets(in: $0.old).contains(secret)
            && !custody.secrets(in: $0.new).contains(secret)
        }
      }
      if let call { return call }
    }
    return nil
  }

  /// For a call that takes the new copy away with the old, where the order of calls is not at fault.
  func helpIfTooBroad(_ call: TracedCall, for secret: Int) -> String? {
    let copies = call.outcome.changes.count { custody.secrets(in: $0.old).contains(secret) }
    guard copies > 1, call.call.isKeychainCall else { return nil }
    return "this query matches the new item as well as the old; "
      + "name the old one's access group, service and account"
  }

  func nearMiss(of secret: Int, in run: Run) -> (call: TracedCall, reason: String)? {
    custody.plainHolders(of: secret, in: run.store).lazy
      .compactMap { run.store[$0]?.item.flatMap { NearMiss.of($0, in: run) } }.first
  }
}
