import Basics
import DeviceModel
import Probes
import Scenarios

/// Finds the steps of a launch that run here, and the calls that keep the others from it.
struct LaunchControl {
  private let version: Version
  /// The `skip` names that would get a step further.
  private(set) var skips: [String] = []

  init(_ version: Version) {
    self.version = version
  }

  /// Those that run to their end on each store, twice in a row.
  mutating func steps(among steps: [Call], on stores: [Store]) throws -> [Call] {
    try accept(steps, on: stores) { _, _ in true }
  }

  /// Those that run on what each save leaves. A screen that undoes a save is one that the app does
  /// not show at every launch, such as the one that signs out.
  mutating func steps(among steps: [Call], keeping saves: [(store: Store, slots: Set<Slot>)]) throws
    -> [Call]
  {
    // A trap on only some of them is for the value that keydrill has made up.
    let usable = try saves.map(\.store).filter { store in
      let launch = try version.observe(Script(launch: steps), on: store)
      return launch.failure == nil || launch.stop != nil
    }
    return try accept(steps, on: usable.isEmpty ? saves.map(\.store) : usable) { step, launch in
      let slots = saves.filter { $0.store == launch.before }.flatMap(\.slots)
      return !step.probe.isScreen || slots.allSatisfy { launch.after[$0] != nil }
    }
  }

  private mutating func accept(
    _ steps: [Call], on stores: [Store], where isHarmless: (Call, Observation) -> Bool
  ) throws -> [Call] {
    // Mostly they all do, which takes one try for each store.
    let areAllSound = try stores.allSatisfy { store in
      let (first, last) = try launchTwice(steps, on: store)
      return last.failure == nil && steps.allSatisfy { isHarmless($0, first) }
    }
    guard !areAllSound else { return steps }
    var accepted: [Call] = []
    next: for step in steps {
      for store in stores {
        let (first, last) = try launchTwice(accepted + [step], on: store)
        guard last.failure == nil else {
          if version.code.isEssential(step.probe) { noteSkip(for: last) }
          continue next
        }
        guard isHarmless(step, first) else { continue next }
      }
      accepted.append(step)
    }
    return accepted
  }

  private func launchTwice(_ steps: [Call], on store: Store) throws -> (
    first: Observation, last: Observation
  ) {
    let script = Script(launch: steps)
    let first = try version.observe(script, on: store)
    guard first.failure == nil else { return (first, first) }
    return (first, try version.observe(script, on: first.after, seed: 1))
  }

  private mutating func noteSkip(for launch: Observation) {
    guard !version.build.willGrow, let site = launch.failure?.site else { return }
    let stack = [launch.stop?.position].compactMap(\.self) + version.lines(at: site)
    guard let name = version.code.pruning.skip(for: stack), !skips.contains(name),
      !version.spec.skip.contains(where: { $0.value == name })
    else { return }
    skips.append(name)
  }
}
