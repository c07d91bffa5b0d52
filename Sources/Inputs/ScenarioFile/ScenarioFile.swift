import Basics
import OSSupport
import Scenarios
import YAMLTree

/// Reads scenario files.
package enum ScenarioFile {
  /// Throws every mistake in the file, in the order of its lines, cleared of secrets.
  package static func load(_ path: String) throws(InputErrors) -> LoadedScenario {
    try load(text: try Reader.contents(ofFile: path), file: path)
  }

  package static func load(text: String, file: String) throws(InputErrors) -> LoadedScenario {
    try Reader.read(text, file: file) { ScenarioReader(reader: $0).scenario($1) }
  }

  /// The tags of a file, whatever else is wrong with it. Nil when they cannot be told.
  package static func tags(_ path: String) -> [String]? {
    guard let text = try? TextFile.read(path, limit: Reader.sizeLimit),
      let root = YAMLDocument(text: text, file: path, limits: Reader.limits).root,
      root.entries != nil
    else { return nil }
    let reader = Reader(file: path)
    // A misspelt `tags` must not take a scenario out of a run in silence.
    guard let fields = Fields(root, .scenario, reader) else { return nil }
    let tags = reader.names(fields["tags"])
    return reader.errors.isEmpty || !tags.isEmpty ? tags : nil
  }
}

package struct LoadedScenario: Sendable {
  /// Each program in `pending` has no body yet.
  package var scenario: Scenario
  package var pending: [PendingBody]
  /// The path of each app's `entitlements`, by index in `scenario.builds`.
  package var entitlementFiles: [Int: String]
  /// What the file says, without secret values, comments or layout. It is safe to hash.
  package var redactedText: String
}

/// A body that needs more than the scenario file before it can run.
package struct PendingBody: Sendable {
  package enum Body: Sendable {
    case swift(SwiftSpec)
    /// The path is absolute or relative to the working directory, as is a simulator's app.
    case snapshot(path: String, position: SourcePosition)
    case simulator(SimulatorSpec)
  }

  /// An index in `Scenario.builds`.
  package var release: Int
  /// An index in `Release.extensions`, or nil for the app.
  package var process: Int?
  package var body: Body
}
