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
  /// An .xcodeproj, an .xcworkspace or a package's folder, whose target gives the sources.
  package var project: Located<String>?
  package var target: Located<String>?
  package var configuration: Located<String>?
  /// Build settings that override the project's.
  package var variables: [String: String] = [:]
  /// More folders in which to find remote dependencies.
  package var checkouts: [Located<String>] = []
  /// The name of the app's module, as keyed archives record it.
  package var module: String?
  /// The oldest iOS whose branches are judged, as written or from the project. Nil for every one.
  package var deploymentTarget: OSVersion?
  /// Functions, types and modules whose calls the user vouches for.
  package var skip: [Located<String>] = []
  package var sources: [Located<String>] = []
  package var exclude: [String] = []
  package var modules: [Module] = []
  package var packages: [Located<String>] = []
  package var git: Located<String>?
  /// For a patch that is being tried: the copy to read for each file, by the file's real path.
  package var copies: [String: String] = [:]
  /// Nil for the target's, as with `language`.
  package var defines: [String]?
  package var language: Language?
  package var info: [String: StoredValue] = [:]
  package var launch: Snippet?
  package var reads: [String: Snippet] = [:]
  /// In place of a read: given `candidate`, says whether that is the secret.
  package var accepts: [String: Snippet] = [:]
  package var writes: [String: Snippet] = [:]
  package var erases: [String: Snippet] = [:]
  package var bundleID: String = "com.example.app"
  /// What `Bundle.main` gives unless `info` says otherwise. Both differ from build to build.
  package var version: String = "1.0"
  package var buildNumber: Int = 1
  package var isExtension: Bool = false
  package var appGroups: [String] = []
  /// Whether `secret()` exists. It does not in the build under test.
  package var mayUseSecrets: Bool = false
  /// Whether code that cannot run here is passed over unasked if it cannot change what is stored.
  package var skipsUnrelated: Bool = false
  /// The bodies of functions that are given `input: [String]` and give `Any?`. They are guesses, so
  /// a statement of theirs that does not compile is a stop.
  package var probes: [String] = []
  /// The modules that the probes import for testing.
  package var probeImports: [String] = []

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
