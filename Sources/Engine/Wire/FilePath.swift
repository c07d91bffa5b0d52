/// A file or a folder in the process's own container, or in an app group's.
package struct FilePath: Hashable, Comparable, Sendable {
  /// The `path` of a container itself.
  package static let containerPath: String = "."
  package static let preferencesFolder: String = "Library/Preferences"

  package var group: String?
  /// Relative to the container, such as `Documents/session.json`.
  package var path: String

  package init(group: String? = nil, path: String) {
    self.group = group
    self.path = path
  }

  /// The folders that a container has from the start, each after the one that holds it.
  package static func standardFolders(inGroup: Bool) -> [String] {
    let inEvery = ["Library", "Library/Caches", preferencesFolder]
    return inGroup ? inEvery : inEvery + ["Library/Application Support", "Documents", "tmp"]
  }

  package static func < (left: Self, right: Self) -> Bool {
    (left.group ?? "", left.path) < (right.group ?? "", right.path)
  }
}

/// What is in some containers, beyond their standard folders.
package struct FileListing: Hashable, Sendable {
  package var files: [FilePath: SecretBytes]
  package var folders: [FilePath]

  package init(files: [FilePath: SecretBytes] = [:], folders: [FilePath] = []) {
    self.files = files
    self.folders = folders
  }
}
