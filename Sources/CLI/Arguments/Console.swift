/// Where a command writes. The executable connects it to the terminal, and tests to strings.
package struct Console: Sendable {
  /// Standard output, for the report. Nothing is appended.
  package var output: @Sendable (String) -> Void
  /// Standard error, for progress and input errors. Nothing is appended.
  package var error: @Sendable (String) -> Void
  package var environment: [String: String]
  package var usesColour: Bool = false
  package var showsProgress: Bool = false

  package init(
    output: @escaping @Sendable (String) -> Void, error: @escaping @Sendable (String) -> Void,
    environment: [String: String] = [:]
  ) {
    self.output = output
    self.error = error
    self.environment = environment
  }
}
