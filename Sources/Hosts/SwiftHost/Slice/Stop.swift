import Basics
import Wire

/// Code that a launch reached and that cannot run here. Its texts are not masked yet.
package struct Stop: Hashable, Sendable {
  package var position: SourcePosition
  package var message: String
  /// What would get past it, one line for each way.
  package var help: [String]
  /// The name to add to `skip`, where that is one of the ways.
  package var skipName: String?

  package var verdict: NoVerdict {
    NoVerdict(([message] + help.map { "  help: " + $0 }).joined(separator: "\n"), at: position)
  }
}

/// All the stops that a run reached. With any, there is no verdict.
package struct StopsReached: Error, CustomStringConvertible {
  package var stops: [Stop]

  package var description: String { stops.map(\.verdict.description).joined(separator: "\n") }
}

/// A call that launches came to and did not make. Its texts are not masked yet.
package struct PassedCall: Sendable {
  package var name: String
  package var position: SourcePosition
  package var reason: String
  /// The `skip` name that asked for it, if one did.
  package var skipName: String?
  /// The literal that stood for its result, if that was used.
  package var givenResult: String?
  /// The text and data that it was given.
  package var operands: Set<SecretBytes>
}
