import Basics
import Wire

/// A `swift` body as the scenario gives it. Paths are as written, relative to `folder`.
package struct SwiftSpec: Sendable {
  package struct Module: Sendable {
    package var name: String
    package var paths: [Located<String>]

    package init(name: String, paths: [Located<String>]) {
      self.name = name
      self.paths = paths
    }
  }

  package enum Language: Int, Sendable {
    case v5 = 5
    case v6 = 6
  }

  package var position: SourcePosition
  /// The folder of the scenario file.
  package var folder: String
  package var sources: [Located<String>] = []
  package var exclude: [String] = []
  package var modules: [Module] = []
  package var packages: [Located<String>] = []
  package var git: Located<String>?
  package var defines: [String] = []
  package var language: Language = .v5
  package var info: [String: StoredValue] = [:]
  package var launch: Snippet?
  package var reads: [String: Snippet] = [:]
  package var writes: [String: Snippet] = [:]
  package var bundleID: String = "com.example.app"
  /// What `Bundle.main` gives unless `info` says otherwise. Both differ from build to build.
  package var version: String = "1.0"
  package var buildNumber: Int = 1
  package var isExtension: Bool = false
  package var appGroups: [String] = []
  /// Whether `secret()` exists. It does not in the build under test.
  package var mayUseSecrets: Bool = false

  package init(position: SourcePosition, folder: String) {
    self.position = position
    self.folder = folder
  }
}

/// Swift code inside a scenario file.
package struct Snippet: Hashable, Sendable {
  package var code: String
  /// Where the first line of the code is.
  package var position: SourcePosition

  package init(code: String, position: SourcePosition) {
    self.code = code
    self.position = position
  }
}
