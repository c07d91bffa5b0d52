import DeviceModel
import Results
import Wire

extension Judge {
  /// `order`: a secret leaves `from` only once this launch has read it back from somewhere else.
  func checkOrder(at index: Int, of run: Run) throws {
    let call = run.calls[index]
    let (before, after) = (call.before.device.store, call.after.device.store)
    for change in call.outcome.changes where change.old != nil {
      for secret in survivors where custody.secrets[secret].from.names(change.slot, change.old) {
        guard try custody.holders(of: secret, in: before).contains(change.slot) else { continue }
        let holders = try custody.holders(of: secret, in: after)
        let isCarriedAlong = call.outcome.changes.contains { holders.contains($0.slot) }
        let isVerified = run.calls[..<index].reversed().contains { read in
          read.program === call.program
            && read.outcome.returned.contains { vouches(read, for: secret, at: $0, holders, after) }
        }
        guard !isCarriedAlong, !isVerified else { continue }
        let wasGarbled = run.job.faults.contains { $0.kind == .garble }
        let problem =
          holders.isEmpty
          ? "while no other copy exists"
          : wasGarbled
            ? "although its copy read back altered" : "before its copy has been read back"
        let message = "\(name(secret)) is taken from its old place \(problem)"
        report(.order, secret, message, after: State(after: run), blame: Blame(call)) {
          $0.note = "no verified copy"
          $0.help = helpIfTooBroad(call, for: secret)
        }
      }
    }
  }

  /// Whether `read` returned the secret from `slot`, and that slot is still among its holders.
  private func vouches(
    _ read: TracedCall, for secret: Int, at slot: Slot, _ holders: [Slot], _ store: Store
  ) -> Bool {
    guard holders.contains(slot) else { return false }
    let then = read.before.device.store[slot]
    guard custody.secrets(in: then).contains(secret) else {
      // An encrypted value is known only by being the one that is there now.
      return then?.value == store[slot]?.value
    }
    return custody.secrets(in: read.outcome.reply.value).contains(secret)
  }
}
