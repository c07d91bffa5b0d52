import DeviceModel
import Probes
import Wire

/// What some probes do on a device that holds no secret. Most do just the same on one that holds
/// any one secret, which the model can tell with no launch.
struct QuietRuns {
  private let installed: Store
  private let runs: [(probe: Probe, launch: Observation)]

  /// `script` gives what to run for each probe.
  init(of probes: [Probe], in version: Version, on installed: Store, script: (Probe) -> Script)
    throws
  {
    self.installed = installed
    runs = try probes.map { ($0, try version.observe(script($0), on: installed, seed: 2)) }
  }

  /// Those that reach no stop. One that traps may only lack something to read.
  var running: [Probe] { runs.filter { $0.launch.stop == nil }.map(\.probe) }

  /// Those that would get another answer from `store`.
  func affected(by store: Store) -> [Probe] {
    // A launch is given its files when it starts, and asks nothing about one that is not there.
    let hasOtherFiles = store.slots(differingFrom: installed).contains(where: \.isFile)
    return runs.filter { _, launch in
      var device = Device(store: store)
      let isSame = launch.calls.allSatisfy {
        (try? device.perform($0.call, as: launch.client))?.reply == $0.outcome.reply
      }
      return hasOtherFiles || !isSame
    }.map(\.probe)
  }
}

extension Slot {
  fileprivate var isFile: Bool {
    if case .file = self { true } else { false }
  }
}
