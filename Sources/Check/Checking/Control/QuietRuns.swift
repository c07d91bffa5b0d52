import DeviceModel
import Probes
import Scenarios
import Wire

/// What some probes do on a device that holds no secret. Most do just the same on one that holds
/// any one secret, which the model can tell without running them.
struct QuietRuns {
  private let version: Version
  private let launch: Script
  /// The launch alone. Its calls come before each probe's own.
  private let start: Observation
  private let runs: [(probe: Probe, run: Observation)]

  /// `script` gives what to run for each probe, after `launch`.
  init(
    of probes: [Probe], in version: Version, after launch: Script, on installed: Store,
    script: (Probe) -> Script
  ) throws {
    self.version = version
    self.launch = launch
    start = try version.observe(launch, on: installed, seed: 2)
    runs = try probes.map { ($0, try version.observe(script($0), on: installed, seed: 2)) }
  }

  /// Those that reach no stop. One that traps may only lack something to read.
  var running: [Probe] { runs.filter { $0.run.stop == nil }.map(\.probe) }

  /// Those that would get another answer from `store`.
  func affected(by store: Store) throws -> [Probe] {
    // A launch is given its files when it starts, and asks nothing about one that is not there.
    guard !store.slots(differingFrom: start.before).contains(where: \.isFile) else {
      return runs.map(\.probe)
    }
    guard !start.getsSameReplies(from: store) else {
      return runs.filter { !$0.run.getsSameReplies(from: store) }.map(\.probe)
    }
    let alone = try version.observe(launch, on: store, seed: 2)
    // None runs after a launch that a made-up value has broken.
    guard alone.failure == nil else { return [] }
    let launched = alone.after
    return runs.filter { _, run in
      // One that asks the keychain nothing may give what the launch has read.
      let asks = run.calls.dropFirst(start.calls.count).contains(where: \.call.isKeychainCall)
      return !asks || !run.getsSameReplies(from: launched, skipping: start.calls.count)
    }.map(\.probe)
  }
}

extension Observation {
  fileprivate func getsSameReplies(from store: Store, skipping count: Int = 0) -> Bool {
    var device = Device(store: store)
    return calls.dropFirst(count).allSatisfy {
      (try? device.perform($0.call, as: client))?.reply == $0.outcome.reply
    }
  }
}

extension Slot {
  fileprivate var isFile: Bool {
    if case .file = self { true } else { false }
  }
}
