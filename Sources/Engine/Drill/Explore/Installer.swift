import Basics
import DeviceModel
import Scenarios
import Wire

/// Takes a device from one release to the next.
struct Installer {
  let plan: Plan
  let lookahead: Lookahead
  let bystanders: Bystanders
  /// For each upgrade path on which there are any, the secrets that fail `readable` with no fault.
  var unreadableByPath: [[Int]: Set<SecretID>] = [:]
  private let runner: JobRunner

  init(plan: Plan, runner: JobRunner) {
    self.plan = plan
    self.runner = runner
    lookahead = Lookahead(plan: plan, runner: runner)
    bystanders = Bystanders(for: plan)
  }

  /// The states in which a search starts, given what the first build left.
  func roots(from seeded: State) throws -> [State] {
    plan.lastStage == 0 ? [install(0, over: seeded)] : try updates(from: seeded)
  }

  /// The states in which each release that can follow `state` starts.
  func updates(from state: State) throws -> [State] {
    var state = state
    for program in plan.programs[state.stage].dropFirst() {
      let store = try launchEarlierBuild(program, from: state).store
      state = state.prepared(store, premise: state.premise, "\(program.title) ran")
    }
    return plan.successors(of: state.stage).map { install($0, over: state) }
  }

  /// Where the build under test starts on each upgrade path when nothing goes wrong on the way.
  func unharmedStarts(from roots: [State]) throws -> [State] {
    try roots.flatMap { root in
      guard root.stage != plan.lastStage else { return [root] }
      let run = try launchEarlierBuild(plan.app(of: root), from: root)
      return try unharmedStarts(from: updates(from: State(after: run)))
    }
  }

  /// Whether the way by which a device came to an earlier build bears on how the last is judged.
  func dependsOnPath(at stage: Int) -> Bool { stage != plan.lastStage && !unreadableByPath.isEmpty }

  private func install(_ stage: Int, over state: State) -> State {
    var store = state.store
    var circumstances = Circumstances(
      premise: state.premise, isInDoubt: state.circumstances.isInDoubt)
    for event in plan.scenario.builds[stage].events { store.apply(event) }
    if stage == plan.lastStage {
      for (slot, entry) in bystanders.entries { store[slot] = entry }
      circumstances.unreadable = unreadableByPath[state.path + [stage]] ?? []
    }
    return State(
      stage: stage, store: store, circumstances: circumstances, arrival: .installed(over: state))
  }

  /// Installs a release over a later or an earlier one, for `rollback`.
  func reinstall(_ stage: Int, over state: State) -> State {
    var circumstances = state.circumstances
    circumstances.phase = .installed
    circumstances.premise = .rollback
    return State(
      stage: stage, store: state.store, circumstances: circumstances,
      arrival: .installed(over: state))
  }

  /// An earlier build is not under test, so if it cannot even run there is nothing to judge.
  func launchEarlierBuild(_ program: Runnable, from state: State) throws -> Run {
    let run = try lookahead.run(Job(program, from: state))
    if let failure = run.end.failure {
      throw EarlierBuildFailed(program: program, failure: failure)
    }
    try requireStorageCall(in: run)
    return run
  }

  /// Code that never reaches storage was most likely compiled out, or is not what ships.
  func requireStorageCall(in run: Run) throws(NoVerdict) {
    let touchesStorage = run.calls.contains(where: \.call.touchesStorage)
    guard run.program.isCode, !touchesStorage, run.end.failure == nil else { return }
    let advice =
      EmptySave(run: run, mask: runner.generated.mask(for: plan)).thrown
      ?? "check that its launch reaches the code that stores or migrates"
    throw NoVerdict(
      "\(run.program.title) made no storage call, so there is nothing to judge; \(advice)",
      at: run.program.position)
  }
}

struct EarlierBuildFailed: Error {
  var program: Runnable
  var failure: LaunchFailure
}
