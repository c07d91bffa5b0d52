/// A way in which a launch can be harmed. Raw values are the ids in scenarios and reports.
package enum FaultKind: String, CaseIterable, Codable, CodingKeyRepresentable, Sendable {
  case crash
  case powerLoss = "power-loss"
  case error
  case outage
  case lock
  case beforeFirstUnlock = "before-first-unlock"
  case lockedNotFound = "locked-not-found"
  case unlock
  case auth
  case garble
  case diskFull = "disk-full"
  /// Another process of the same build takes its turn.
  case processSwitch = "switch"
  /// Another thread of the process goes first, or `write` or `erase` begins early.
  case preempt
}
