import Foundation
import Results
import Scenarios
import Testing

@testable import Drill

private typealias Found = NaiveChecks.Found

/// `KEYDRILL_PROGRAMS=N` or `=FIRST..<END` tries more programs than the usual few.
private let seeds: Range<UInt64> = {
  let bounds = (ProcessInfo.processInfo.environment["KEYDRILL_PROGRAMS"] ?? "")
    .components(separatedBy: "..<").compactMap { UInt64($0) }
  return (bounds.dropLast().first ?? 0)..<(bounds.last ?? 160)
}()

private let shards: UInt64 = 4

@Suite struct ComparisonTests {
  @Test(arguments: 0..<shards) func theExplorerFindsWhatTheNaiveOneFinds(shard: UInt64) throws {
    for seed in seeds where seed % shards == shard {
      let program = RandomScenario(seed: seed)
      let scenario = try program.load(program.yaml)
      // The naive search of a large scenario at depth 2 takes too long.
      let isSmall = scenario.builds.count == 2 && scenario.builds[1].extensions.isEmpty
      try compare(
        scenario, depth: isSmall && seed % 9 == 0 && scenario.faults.count < 6 ? 2 : 1,
        "seed \(seed)\n\(program.yaml)")
    }
  }

  /// This program has a store that only a fourth launch in a row would start on.
  @Test func aLockThatNoCallNoticesDoesNotLengthenAStory() throws {
    let program = RandomScenario(seed: 52853)
    try compare(program.load(program.yaml), depth: 1, "\(program.yaml)")
  }

  @Test(arguments: [false, true]) func bothSeeAReferenceThatTheFirstBuildSaved(isSnapshot: Bool)
    throws
  {
    var scenario = try ReferenceApp.scenario(isSnapshot: isSnapshot)
    scenario.faults = [.error]
    try compare(scenario, depth: 1, "a saved reference")
    #expect(try Drill().judge(scenario).failing.contains(.recovers))
  }

  @Test(arguments: 0..<shards) func itDoesSoWhenTheBodyRunsOnTwoThreads(shard: UInt64) throws {
    for seed in seeds.prefix(max(24, seeds.count / 4)) where seed % shards == shard {
      let program = RandomScenario(seed: seed)
      var scenario = try program.load(program.yaml)
      let last = scenario.builds.count - 1
      guard scenario.builds[last].extensions.isEmpty else { continue }
      let app = try PreparedUpdate(scenario, seed: 0, runner: JobRunner(limit: .max, threads: 1))
        .plan.app
      scenario.builds[last].app.body = .code(
        TwoThreadBuild(base: app.build),
        Program.Accessors(reads: app.reads, writes: app.writes, erases: app.erases))
      scenario.faults = [.preempt, .crash, .outage]
      try compare(scenario, depth: last == 1 ? 2 : 1, "seed \(seed)\n\(program.yaml)")
    }
  }

  @Test(arguments: 0..<shards) func whatShouldNotMatterChangesNoVerdict(shard: UInt64) throws {
    for seed in seeds.prefix(max(16, seeds.count / 100)) where seed % shards == shard {
      let program = RandomScenario(seed: seed)
      func judged(_ yaml: String, depth: Int = 1) throws -> ScenarioResult {
        var options = RunOptions()
        options.depth = depth
        return try Drill(options: options).judge(program.load(yaml))
      }
      let original = try judged(program.yaml)
      let unread = RandomScenario.lastSteps + "      - { add: { defaults: unread }, value: x }\n"
      let edits = [
        "a write that nothing reads": program.yaml.replacing(
          RandomScenario.lastSteps, with: unread),
        "a renamed key": program.yaml.replacing("service: new", with: "service: another")
          .replacing("defaults: spare", with: "defaults: reserve"),
        "an allowance for something else": program.yaml.contains("allow:")
          ? program.yaml : program.yaml + "allow: [{ check: marker, build: \"1\", reason: none }]",
      ]
      for (edit, yaml) in edits {
        let edited = try judged(yaml)
        #expect(edited.verdict == original.verdict, "\(edit), seed \(seed)\n\(yaml)")
        #expect(edited.failing == original.failing, "\(edit), seed \(seed)\n\(yaml)")
      }
      let depths = [
        try judged(program.yaml, depth: 0), original, try judged(program.yaml, depth: 2),
      ]
      .map { Set($0.findings.map { "\($0.check) \($0.secret ?? "")" }) }
      #expect(depths[0].isSubset(of: depths[1]), "seed \(seed)\n\(program.yaml)")
      #expect(depths[1].isSubset(of: depths[2]), "seed \(seed)\n\(program.yaml)")
    }
  }

  private func compare(_ scenario: Scenario, depth: Int, _ program: Comment) throws {
    let runner = JobRunner(limit: .max, threads: 1)
    let update = try PreparedUpdate(scenario, seed: 0, runner: runner)
    let plan = update.plan
    let examination = Examination(
      menu: FaultMenu(plan: plan, kinds: scenario.faults),
      rules: SearchRules(depth: depth, kinds: scenario.faults), runner: runner)
    try examination.run(from: update.seeded)
    func naive(_ kinds: Set<FaultKind>) throws -> NaiveExplorer {
      try NaiveExplorer(plan: plan, seeded: update.seeded.store, depth: depth, kinds: kinds)
    }
    let oracle = try naive(scenario.faults)
    let expected = oracle.checks.found

    let states = (examination.explorer?.states ?? []).filter { $0.stage == plan.lastStage }
    let stores = Dictionary(
      states.map { (NaiveExplorer.Contents($0.store), $0.faultCount) }, uniquingKeysWith: min)
    let strays = Set(stores.keys).union(oracle.stores.keys).filter {
      stores[$0] != oracle.stores[$0]
    }
    #expect(
      strays.map { "faults: \(stores[$0] ?? -1), naive \(oracle.stores[$0] ?? -1)" } == [], program)

    let witnesses = examination.log.witnesses.filter(\.isCompared)
    let found = Dictionary(
      witnesses.map { (Found($0), $0.violation.state.faultCount) }, uniquingKeysWith: min)
    let differences = Self.comparable(found.keys).symmetricDifference(
      Self.comparable(expected.keys))
    #expect(differences.map { "\(found[$0] == nil ? "missed" : "extra") \($0)" } == [], program)
    for (finding, faults) in found where [.order, .recovers, .bystanders].contains(finding.check) {
      #expect(faults == expected[finding] ?? faults, "\(finding) \(program)")
    }

    guard let allowance = scenario.allowances.first else { return }
    var matcher = AllowanceMatcher(plan: plan) { kinds in
      let rest = scenario.faults.subtracting(kinds)
      let other = Examination(
        menu: FaultMenu(plan: plan, kinds: rest), rules: SearchRules(depth: depth, kinds: rest),
        runner: runner)
      try other.run(from: update.seeded)
      return other
    }
    let standing = try matcher.match(examination.log.witnesses)
      .filter { $0.1 == nil && $0.0.isCompared }.map { Found($0.0) }
    func isCovered(_ finding: Found) -> Bool {
      finding.check == allowance.check && finding.secret == allowance.secret ?? finding.secret
        && (allowance.build == nil
          || allowance.build == finding.stage.map { scenario.builds[$0].id })
    }
    let without = try allowance.fault.map { try naive(scenario.faults.subtracting([$0])) }
    let unexcused = without?.checks.found.keys.filter(isCovered) ?? []
    #expect(Set(standing.filter(isCovered).map(\.secret)) == Set(unexcused.map(\.secret)), program)
    #expect(standing.count { !isCovered($0) } == witnesses.count { !isCovered(Found($0)) }, program)
  }

  /// Leaves out what only restates another finding, and that the two need not restate alike.
  private static func comparable(_ findings: some Collection<Found>) -> Set<Found> {
    Set(
      findings.filter { finding in
        func fails(_ check: Check) -> Bool {
          findings.contains { $0.check == check && $0.secret == finding.secret }
        }
        var error = finding
        error.isError = true
        // A report keeps the error in place of a warning at the same line.
        if !finding.isError, findings.contains(error) { return false }
        // The naive one also loses it to a power loss in each save that follows the launch.
        if finding.check == .writable, fails(.preserved) { return false }
        // And it comes to a launch that fails with no fault again, by a fault that changes nothing.
        return !(finding.check == .recovers && fails(.readable))
      })
  }
}

extension Witness {
  /// The naive explorer leaves out unusual values, changes of the system and signing in anew.
  fileprivate var isCompared: Bool {
    switch violation.state.premise {
    case .ordinary, .markerPreset, .rollback, .afterEvent: true
    case .damagedValue, .awkwardValues, .changed, .signsInAgain, .freshInstall: false
    }
  }
}

extension NaiveChecks.Found {
  fileprivate init(_ witness: Witness) {
    self.init(
      check: witness.check, secret: witness.key.secret.map { witness.evidence.plan[$0].name },
      isError: witness.violation.severity == .error,
      stage: witness.check == .preserved ? witness.key.stage : nil,
      line: NaiveChecks.checksWithLines.contains(witness.check) ? witness.key.position.line : nil)
  }
}
