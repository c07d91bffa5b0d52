/// A property that an update must have. Raw values are the ids in scenarios and reports.
package enum Check: String, CaseIterable, Codable, CodingKeyRepresentable, Sendable {
  case readable
  case order
  case idempotent
  case preserved
  case recovers
  case cleanup
  case marker
  case bystanders
  case secrecy
  case completes
  case absence
  case writable
  case synced
  case rollback
}

/// What was found for one check, before `allow` and `reproduces` are applied.
package enum CheckStatus: String, Codable, Sendable {
  case pass
  case warn
  case fail
  case skipped
}
