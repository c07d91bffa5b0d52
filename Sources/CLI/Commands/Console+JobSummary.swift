import Arguments
import Foundation
import OSSupport

extension Console {
  /// Adds to the GitHub Actions job summary, when there is one.
  func appendToJobSummary(_ markdown: String) throws {
    guard let path = environment["GITHUB_STEP_SUMMARY"], !path.isEmpty else { return }
    let file = try Descriptor(opening: path, flags: O_WRONLY | O_APPEND | O_CREAT)
    try withExtendedLifetime(file) {
      try FileHandle(fileDescriptor: file.number).write(contentsOf: Data(markdown.utf8))
    }
  }
}
