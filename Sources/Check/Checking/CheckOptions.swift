import Apps
import ScenarioFile
import Scenarios

/// What the user has said about how to check a project, on the command line or in its settings.
package struct CheckOptions: Sendable {
  package var choice: CheckedApp.Choice = CheckedApp.Choice()
  /// Refs and folders. Empty for the last releases.
  package var baselines: [String] = []
  package var releases: Int = 1
  /// The base of a pull request.
  package var since: String?
  /// Swift that stands for the app's launch.
  package var launch: String?
  package var start: Start?
  /// Whether absent dependencies and a partial clone's files may be fetched.
  package var fetches: Bool = false
  /// Is told of each call that was tried on a version, and what came of it.
  package var explain: (@Sendable (String) -> Void)?
  package var waivers: [Waiver] = []
  /// Whether a large app is spared its costly code and its faults once every user loses a secret.
  package var stopsAtPlainLoss: Bool = true

  package init() {}
}
