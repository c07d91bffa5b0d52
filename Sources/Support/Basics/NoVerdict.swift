/// Why keydrill cannot judge, such as a compile error or a missing tool: exit 3.
package struct NoVerdict: Error, Hashable, Sendable, CustomStringConvertible {
  /// May quote a compiler or a build, so it is masked before it is shown.
  package var message: String
  package var position: SourcePosition?

  package init(_ message: String, at position: SourcePosition? = nil) {
    self.message = message
    self.position = position
  }

  package var description: String { "\(position?.description ?? "keydrill"): error: \(message)" }
}
