import Basics
import DeviceModel
import Scenarios
import Wire

/// Takes a device from one release to the next.
struct Installer {
  let plan: Plan
  let launcher: Launcher

  /// The states in which each release that can follow `state` starts.
  func updates(from state: State) throws -> [State] {
    var state = state
    for program in plan.programs[state.stage].dropFirst() {
      let store = try launchEarlierBuild(program, from: state).store
      state = State(
        stage: state.stage, store: store, cause: .prepared(state, "\(program.title) ran"))
    }
    return plan.successors(of: state.stage).map { install($0, over: state) }
  }

  /// Where the build under test starts on each upgrade path when nothing goes wrong on the way.
  func unharmedStarts(from roots: [State]) throws -> [State] {
    try roots.flatMap { root in
      guard root.stage != plan.lastStage else { return [root] }
      let run = try launchEarlierBuild(plan.programs[root.stage][0], from: root)
      return try unharmedStarts(from: updates(from: State(after: run)))
    }
  }

  func install(_ stage: Int, over state: State) -> State {
    var store = state.store
    for event in plan.scenario.builds[stage].events { store.apply(event) }
    if stage == plan.lastStage {
      for (slot, entry) in Bystanders.entries(for: plan) { store[slot] = entry }
    }
    return State(stage: stage, store: store, cause: .installed(over: state))
  }

  /// An earlier build is not under test, so if it cannot even run there is nothing to judge.
  func launchEarlierBuild(_ program: Runnable, from state: State) throws -> Run {
    let run = try launcher.run(Job(program, from: state))
    if let failure = run.end.failure {
      throw EarlierBuildFailed(program: program, failure: failure)
    }
    try run.requireStorageCall()
    return run
  }
}

struct EarlierBuildFailed: Error {
  var program: Runnable
  var failure: LaunchFailure
}

extension Run {
  /// Code that never reaches storage was most likely compiled out, or is not what ships.
  func requireStorageCall() throws(NoVerdict) {
    let touchesStorage = calls.contains(where: \.call.touchesStorage)
    guard job.program.isCode, !touchesStorage, end.failure == nil else { return }
    throw NoVerdict(
      "\(job.program.title) made no storage call, so there is nothing to judge; "
        + "check that its launch reaches the code that stores or migrates",
      at: job.program.position)
  }
}

/// Items that belong to some other part of the app, planted so that a broad call hits them.
enum Bystanders {
  static let name: String = "keydrill.bystander"

  static func entries(for plan: Plan) -> [(slot: Slot, entry: Entry)] {
    let groups = Set(plan.programs[plan.lastStage].flatMap(\.client.groups)).sorted()
    let items = groups.enumerated().map { index, group in
      KeychainItem(
        itemClass: .genericPassword,
        attributes: [
          .service: .text(name), .account: .text("unrelated"), .accessGroup: .text(group),
          .synchronizable: .integer(0), .accessible: .text(Accessibility.whenUnlocked.rawValue),
        ], data: SecretBytes(utf8: "unrelated"),
        stamp: KeychainItem.Stamp(serial: UInt64(UInt32.max) - UInt64(index)))
    }
    return items.map { (.keychain($0.key), .item($0)) }
      + [(.defaults(domain: plan.app.client.app, key: name), .value(.text("unrelated")))]
  }
}
