import Basics
import OSSupport
import Scenarios
import YAMLTree

/// Reads scenario files.
package enum ScenarioFile {
  private static let sizeLimit: Int = 1 << 20
  private static let limits: YAMLDocument.Limits = YAMLDocument.Limits(
    depth: 64, nodes: 50_000, textBytes: 4 << 20)

  /// Throws every mistake in the file, in the order of its lines, cleared of secrets.
  package static func load(_ path: String) throws(InputErrors) -> LoadedScenario {
    let text: String
    do {
      text = try TextFile.read(path, limit: sizeLimit)
    } catch {
      var error = error
      if error.position?.line == nil, Paths.exists(path) { error.position?.line = 1 }
      throw InputErrors([error])
    }
    return try load(text: text, file: path)
  }

  package static func load(text: String, file: String) throws(InputErrors) -> LoadedScenario {
    let document = YAMLDocument(text: text, file: file, limits: limits)
    let reader = Reader(file: file)
    for error in document.errors { reader.report(error) }
    let loaded = document.root.flatMap { ScenarioReader(reader: reader).scenario($0) }
    if let loaded, reader.errors.isEmpty { return loaded }

    func rank(_ error: InputError) -> (Int, Int, Int) {
      (error.position?.file == file ? 0 : 1, error.position?.line ?? 0, error.position?.column ?? 0)
    }
    let sorted = reader.errors.prefix(Reader.errorLimit).sorted { rank($0) < rank($1) }
    let quoter = LineQuoter(redaction: reader.redaction, file: file, text: text, document: document)
    var errors = sorted.map(quoter.quoting)
    if reader.isFull {
      errors.append(
        InputError("stopped after \(Reader.errorLimit) mistakes", at: SourcePosition(file: file)))
    }
    throw InputErrors(errors)
  }

  /// The tags of a file, whatever else is wrong with it. Nil when they cannot be told.
  package static func tags(_ path: String) -> [String]? {
    guard let text = try? TextFile.read(path, limit: sizeLimit),
      let root = YAMLDocument(text: text, file: path, limits: limits).root, root.entries != nil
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
