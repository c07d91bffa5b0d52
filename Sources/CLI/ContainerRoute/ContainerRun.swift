import Basics
import Foundation
import OSSupport

/// Runs one keydrill command in a Linux container, from the current folder.
package struct ContainerRun {
  /// The command line, without `--container`.
  package var words: [String]
  package var folders: SharedFolders
  /// What keydrill finds in its environment there.
  package var variables: [String: String]

  package init(words: [String], folders: SharedFolders, variables: [String: String]) {
    self.words = words
    self.folders = folders
    self.variables = variables
  }

  /// Builds the image if need be, and returns the exit code of the keydrill in it.
  ///
  /// Throws `NoVerdict` for a failure of the engine, which must never read as a verdict.
  package func perform(
    environment: [String: String], output: (String) -> Void, errors: (String) -> Void
  ) throws -> Int32 {
    let volumes = try folders.volumeOptions()
    let engine = try ContainerEngine(environment: environment)
    let program = engine.kind.rawValue
    let image = try ContainerImage(
      environment: environment, executable: Bundle.main.executablePath ?? "")
    if let sources = image.sources, try !engine.has(image: image.name) {
      errors("Building the image \(image.name). This takes some minutes, once.\n")
      let arguments = engine.buildArguments(image: image.name, context: sources)
      let status = try Subprocess.relay(
        program, arguments, environment: environment, output: errors, errors: errors)
      guard status == 0 else { throw NoVerdict("'\(program) build' failed with exit \(status)") }
    }

    let settings = variables.sorted { $0.key < $1.key }.flatMap {
      ["--env", "\($0.key)=\($0.value)"]
    }
    let options = engine.runOptions + volumes + settings + ["--workdir", Paths.absolute(".")]
    var hasReported = false
    let status = try Subprocess.relay(
      program, ["run", "--rm"] + options + [image.name] + words, environment: environment,
      output: { text in
        hasReported = true
        output(text)
      }, errors: errors)
    // Apple's engine exits with 1 for its own failures, as keydrill does for a failed check.
    guard (0...3).contains(status), hasReported || status != 1 else {
      let cause = status == 137 ? ", as when it runs out of memory" : ""
      throw NoVerdict("'\(program) run' ended with exit \(status) and no verdict\(cause)")
    }
    return status
  }
}
