import Drill
import Masking
import OSSupport
import Results
import SwiftHost

extension PreparedScenario {
  /// Throws `StopsReached` for stops, unless a secret is lost on the way to them.
  func judge(with drill: Drill, mask: Mask) throws -> ScenarioResult {
    var latest: ScenarioResult?
    do {
      return try settle {
        latest = nil
        let result = try Interrupts.postponing { try drill.judge(scenario) }
        latest = result
        return result
      }
    } catch let reached as StopsReached {
      guard var result = latest, result.verdict == .fail else { throw reached }
      result.problems += reached.stops.map(\.verdict).map { stop in
        Problem(mask.hide(stop.message), at: stop.position.map { Location($0, mask: mask) })
      }
      return result
    }
  }
}
