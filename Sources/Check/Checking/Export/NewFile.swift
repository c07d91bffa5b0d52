import Basics
import Foundation
import OSSupport

/// Writes files only where there are none.
package enum NewFile {
  package static func isTaken(_ path: String) -> Bool { Paths.exists(path) || Paths.isLink(path) }

  package static func requireFree(_ path: String) throws(InputError) {
    guard isTaken(path) else { return }
    throw InputError(
      "this file exists, and is left as it is", at: SourcePosition(file: path),
      help: "name another file")
  }

  package static func write(_ draft: ScenarioDraft) throws(InputError) {
    for path in draft.files.keys { try requireFree(path) }
    for (path, text) in draft.files {
      do {
        try FileManager.default.createDirectory(
          atPath: Paths.parent(of: path), withIntermediateDirectories: true)
        try Data(text.utf8).write(to: URL(fileURLWithPath: path), options: .withoutOverwriting)
      } catch {
        throw InputError(
          "cannot write this file: \(error.localizedDescription)", at: SourcePosition(file: path))
      }
    }
  }
}
