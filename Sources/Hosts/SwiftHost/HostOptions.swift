import Foundation
import OSSupport

package struct HostOptions: Sendable {
  /// Is set by `--container`, for the keydrill inside.
  package static let containerVariable: String = "KEYDRILL_IN_CONTAINER"

  /// Seconds that one launch may take.
  package var timeout: Double
  package var cacheFolder: String
  /// The environment of the compiler and of git. A build's own process gets none of it.
  package var environment: [String: String]
  /// Whether each launch is a new process that keeps real time: the only way on macOS.
  ///
  /// `KEYDRILL_LAUNCHER=native` chooses it on Linux, so that it can be tested.
  package var usesPortableLauncher: Bool
  /// Whether no app code may run where it cannot be confined. Otherwise it runs with a note.
  package var requiresConfinement: Bool = false
  /// `--unconfined`: nothing is confined, whether or not that is required or possible.
  package var isUnconfined: Bool = false
  /// Whether this is the keydrill that `--container` started, which counts as confinement.
  var isInContainer: Bool
  var sandboxLack: String? = Sandbox.lack
  /// Is told, from any thread, what a build that takes long is doing.
  package var progress: (@Sendable (String) -> Void)?

  /// The cache is `KEYDRILL_CACHE`, or else in the user's cache folder.
  package init(
    timeout: Double = 10, cacheFolder: String? = nil,
    environment: [String: String] = ProcessInfo.processInfo.environment
  ) {
    let set = environment.filter { !$0.value.isEmpty }
    #if os(Linux)
      let caches = set["XDG_CACHE_HOME"] ?? (set["HOME"] ?? NSHomeDirectory()) + "/.cache"
      usesPortableLauncher = set["KEYDRILL_LAUNCHER"] == "native"
    #else
      let caches = (set["HOME"] ?? NSHomeDirectory()) + "/Library/Caches"
      usesPortableLauncher = true
    #endif
    isInContainer = set[Self.containerVariable] != nil
    self.timeout = timeout
    self.cacheFolder = Paths.absolute(cacheFolder ?? set["KEYDRILL_CACHE"] ?? caches + "/keydrill")
    self.environment = environment
  }
}
