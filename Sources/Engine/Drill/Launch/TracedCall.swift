import DeviceModel
import Scenarios
import Wire

/// One call as it happened. Runs with a common prefix share these.
final class TracedCall: @unchecked Sendable {
  let exchange: Exchange
  let outcome: CallOutcome
  let program: Runnable
  let context: CallContext
  /// Whether `write` or `erase` had begun.
  let isAfterActionBegan: Bool
  /// Before the call, and before any fault that strikes it.
  let before: Door
  let after: Door
  /// The process as it waits for the reply. A checkpoint is a value, hence `@unchecked`.
  let checkpoint: (any Launch)?

  init(
    exchange: Exchange, outcome: CallOutcome, program: Runnable, context: CallContext,
    isAfterActionBegan: Bool,
    before: Door, after: Door, checkpoint: (any Launch)?
  ) {
    self.exchange = exchange
    self.outcome = outcome
    self.program = program
    self.context = context
    self.isAfterActionBegan = isAfterActionBegan
    self.before = before
    self.after = after
    self.checkpoint = checkpoint
  }

  var call: StorageCall { exchange.call }
  var status: Status { outcome.reply.status }
  var changes: [Change] { outcome.changes }
  var storeBefore: Store { before.device.store }
  var storeAfter: Store { after.device.store }
}
