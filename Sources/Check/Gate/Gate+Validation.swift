import Basics
import Drill
import Masking
import ScenarioFile
import Scenarios
import Snapshots

extension Gate {
  /// Every mistake in a scenario file and the snapshots that it names, with nothing run.
  package static func mistakes(in path: String) -> [MaskedText] {
    var mask = Mask(secrets: [])
    do {
      let loaded = try ScenarioFile.load(path)
      mask = loaded.scenario.mask(seed: 0)
      for case .snapshot(let path, _) in loaded.pending.map(\.body) {
        _ = try Snapshot.load(path)
      }
      return []
    } catch {
      return [mask.hide("\(error)")]
    }
  }
}
