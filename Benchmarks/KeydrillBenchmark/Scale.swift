import Foundation
import OSSupport

/// Launches with much else to do, and scenarios with many secrets.
func measureScale(_ workload: Workload, _ stopwatch: Stopwatch) throws {
  let startsPerSecond = try stopwatch.startsPerSecond(of: stopwatch.makeEmptyProgram())
  func measure(_ name: String, _ path: String, depth: Int) throws {
    let options = ["--depth", "\(depth)", "--max-launches", "100000000"]
    let sample = try stopwatch.run(path, options, repeats: 1)
    row(
      "\(name), depth \(depth)", described(sample),
      against: "\(rounded(sample.seconds * startsPerSecond)) starts of an empty process")
  }
  for steps in [20, 100] {
    let path = try workload.swift(oneTimeSteps: steps)
    // Compiles it, which is not what is measured.
    _ = try stopwatch.run(path, ["--depth", "0"], repeats: 1)
    try measure("Swift, one token beside \(steps) one-time steps", path, depth: 2)
  }
  let many = try workload.steps(secrets: 200)
  try measure("Steps, 200 moves from keychain", many, depth: 0)
  try measure("Steps, 200 moves from keychain", many, depth: 1)
  try measure(
    "Steps, 60 moves from defaults", workload.steps(secrets: 60, from: .defaults), depth: 2)
}

/// The first run after `make install`, which fills the cache by running another scenario.
func measureFirstRun(_ workload: Workload, _ stopwatch: Stopwatch) throws {
  let fresh = Stopwatch(keydrill: stopwatch.keydrill, folder: Paths.join(workload.folder, "fresh"))
  let install = try fresh.run("fixtures/warm-cache", ["--depth", "0"], repeats: 1)
  row(
    "Swift, 3 secrets, first run after `make install`",
    described(try fresh.run(workload.swift(secrets: 3), repeats: 1)),
    against: "filling the cache: \(rounded(install.seconds)) s")
}
