import Basics
import Results

/// An entry of `allow` in the project's settings: something that is shown and does not fail the gate.
package struct Waiver: Sendable {
  package enum Subject: Equatable, Sendable {
    case finding(Check, secret: String?)
    /// A site or a secret, as the ledger names it.
    case notJudged(String)
  }

  package let subject: Subject
  package let reason: String
  package let position: SourcePosition
}
