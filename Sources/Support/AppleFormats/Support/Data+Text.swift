import Foundation
import OSSupport

extension Data {
  /// The text that `TextFile` reads from these bytes.
  package func decodedText() throws(Malformed) -> String {
    do {
      return try TextFile.decode(Array(self), file: "")
    } catch {
      throw Malformed(error.message, line: error.position?.line, help: error.help)
    }
  }
}
