/// The result of `keydrill run`, as `--format json` prints it and `report.json` keeps it.
package struct RunReport: Hashable, Codable, Sendable {
  package var format: Int = 1
  package var verdict: Verdict
  package var seed: UInt64
  /// Whether warnings failed the gate.
  package var strict: Bool
  /// Only `check` gives these three.
  package var apps: [AppRecord]?
  package var baselines: [BaselineRecord]?
  package var storage: [StorageRecord]?
  package var scenarios: [ScenarioResult]

  package init(seed: UInt64, strict: Bool, scenarios: [ScenarioResult]) {
    let verdicts = Set(scenarios.map(\.verdict))
    verdict = [.fail, .error, .incomplete].first(where: verdicts.contains) ?? .pass
    self.seed = seed
    self.strict = strict
    self.scenarios = scenarios
  }
}

/// The options that decide a run's result, which the archive keeps so that it can be repeated.
package struct RunOptions: Hashable, Codable, Sendable {
  package var seed: UInt64 = 0
  /// Nil for `--depth all`.
  package var depth: Int? = 2
  package var maxLaunches: Int = 1_000_000
  /// Seconds for one launch.
  package var timeout: Double = 10
  package var strict: Bool = false

  package init() {}
}
