/// The id of a property that an update must have, as scenarios and reports give it.
///
/// Each is declared beside the code that checks it. An id from a later keydrill can still be read.
package struct Check: RawRepresentable, Hashable, Codable, CodingKeyRepresentable, Sendable {
  package let rawValue: String

  package init(rawValue: String) {
    self.rawValue = rawValue
  }
}

extension Check: CustomStringConvertible {
  package var description: String { rawValue }
}

/// What was found for one check, before `allow` and `reproduces` are applied.
package enum CheckStatus: String, Codable, Sendable {
  case pass
  case warn
  case fail
  case skipped
}
