import Masking

/// A call that launches came to and did not make.
package struct SkippedCall: Hashable, Codable, Sendable {
  /// What is called, as it is written.
  package var name: MaskedText
  package var location: Location
  /// The id of the build that has it.
  package var build: MaskedText
  /// The `skip` name that covers it, or the compiler's reason.
  package var reason: MaskedText

  package init(name: MaskedText, location: Location, build: MaskedText, reason: MaskedText) {
    self.name = name
    self.location = location
    self.build = build
    self.reason = reason
  }
}
