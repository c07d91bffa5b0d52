import DeviceModel
import Probes
import Scenarios
import Wire

/// What some probes do on a device that holds no secret. Most do just the same on one that holds
/// any one secret, which the model can tell with no launch.
struct QuietRuns {
  private let installed: Store
  private let runs: [(probe: Probe, launch: Observation)]

  /// How many calls the launch makes before any probe's.
  private let launchCalls: Int

  /// `script` gives what to run for each probe, after `launch`.
  init(
    of probes: [Probe], in version: Version, after launch: Script, on installed: Store,
    script: (Probe) -> Script
  ) throws {
    self.installed = installed
    launchCalls = try version.observe(launch, on: installed, seed: 2).calls.count
    runs = try probes.map { ($0, try version.observe(script($0), on: installed, seed: 2)) }
  }

  /// Those that reach no stop. One that traps may only lack something to read.
  var running: [Probe] { runs.filter { $0.launch.stop == nil }.map(\.probe) }

  /// Those that would get another answer from `store`. One that asks the keychain nothing may give
  /// what the launch has read.
  func affected(by store: Store) -> [Probe] {
    // A launch is given its files when it starts, and asks nothing about one that is not there.
    let hasOtherFiles = store.slots(differingFrom: installed).contains(where: \.isFile)
    return runs.filter { _, launch in
      var device = Device(store: store)
      let differing = launch.calls.indices.filter { index in
        let traced = launch.calls[index]
        return (try? device.perform(traced.call, as: launch.client))?.reply != traced.outcome.reply
      }
      let asksItself = launch.calls.dropFirst(launchCalls).contains(where: \.call.isKeychainCall)
      return hasOtherFiles || differing.contains { $0 >= launchCalls || !asksItself }
    }.map(\.probe)
  }
}

extension Slot {
  fileprivate var isFile: Bool {
    if case .file = self { true } else { false }
  }
}
