import Arguments
import Commands
import Foundation
import OSSupport
import Synchronization

/// A temporary project, and the command line run on it.
struct Workspace {
  struct Outcome {
    var code: ExitCode
    var output: String
    var errors: String

    /// One field of each entry of a list in the JSON output.
    func column(_ field: String, of list: String) throws -> [String] {
      let document = try JSONSerialization.jsonObject(with: Data(output.utf8)) as? [String: Any]
      return (document?[list] as? [[String: Any]] ?? []).map { "\($0[field] ?? "")" }
    }
  }

  private let folder: TemporaryFolder

  init(_ files: [String: String]) throws {
    folder = try TemporaryFolder()
    for (name, text) in files { try write(text, to: name) }
  }

  func path(_ name: String) -> String { Paths.join(folder.path, name) }

  func write(_ text: String, to name: String) throws {
    try AtomicFile.write(Data(text.utf8), to: path(name))
  }

  func text(_ name: String) throws -> String { try TextFile.read(path(name), limit: 1 << 20) }

  func run(_ words: String...) -> Outcome {
    let (output, errors) = (Transcript(), Transcript())
    let console = Console(
      output: { output.add($0) }, error: { errors.add($0) },
      environment: ProcessInfo.processInfo.environment)
    return Outcome(
      code: CommandLineTool.run(words, console: console), output: output.text, errors: errors.text)
  }
}

private final class Transcript: Sendable {
  private let buffer: Mutex<String> = Mutex("")

  var text: String { buffer.withLock { $0 } }

  func add(_ text: String) { buffer.withLock { $0 += text } }
}
