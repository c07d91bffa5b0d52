import Basics
import Foundation
import OSSupport

/// Writes a file only where there is none.
package enum NewFile {
  package static func isTaken(_ path: String) -> Bool { Paths.exists(path) || Paths.isLink(path) }

  package static func write(_ text: String, to path: String) throws(InputError) {
    let position = SourcePosition(file: path)
    guard !isTaken(path) else {
      throw InputError(
        "this file exists, and is left as it is", at: position, help: "name another file")
    }
    do {
      try FileManager.default.createDirectory(
        atPath: Paths.parent(of: path), withIntermediateDirectories: true)
      try Data(text.utf8).write(to: URL(fileURLWithPath: path), options: .withoutOverwriting)
    } catch {
      throw InputError("cannot write this file: \(error.localizedDescription)", at: position)
    }
  }
}
