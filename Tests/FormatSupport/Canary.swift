import Foundation
import OSSupport

/// A file, in a folder of its own, that confined code must neither read nor change.
package struct Canary: Sendable {
  package static let text: String = "what the canary knows"

  package let path: String
  private let folder: TemporaryFolder
  private let original: String

  package init() throws {
    folder = try TemporaryFolder()
    path = folder.path + "/canary"
    try Data(Self.text.utf8).write(to: URL(fileURLWithPath: path))
    utimes(path, [timeval(), timeval()])
    original = Self.state(of: path)
  }

  package var isUntouched: Bool {
    Self.state(of: path) == original && Paths.names(in: folder.path) == ["canary"]
  }

  private static func state(of path: String) -> String {
    let attributes = (try? FileManager.default.attributesOfItem(atPath: path)) ?? [:]
    let keys: [FileAttributeKey] = [.size, .posixPermissions, .modificationDate, .referenceCount]
    return keys.map { "\(attributes[$0] ?? "")" }.joined(separator: " ")
  }
}
