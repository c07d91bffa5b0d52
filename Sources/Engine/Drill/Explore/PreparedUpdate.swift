import Scenarios

/// A scenario that is ready to be searched: its first build has run, and its places are known.
struct PreparedUpdate {
  let plan: Plan
  /// What the first build left.
  let seeded: State

  init(_ scenario: Scenario, seed: UInt64, runner: JobRunner) throws {
    var seeder = try Seeder(scenario, seed: seed, runner: runner)
    seeded = try seeder.seed()
    plan = try DestinationObserver(plan: seeder.plan, runner: runner).resolvedPlan(from: seeded)
  }
}
