import Foundation
import OSSupport

// Usage: KeydrillBenchmark KEYDRILL [check|steps|swift|rates|large|project|import|scale|install]…

func row(_ name: String, _ figure: String, against baseline: String) {
  FileHandle.standardOutput.write(Data("| \(name) | \(figure) | \(baseline) |\n".utf8))
}

func rounded(_ number: Double) -> String { String(format: number < 100 ? "%.3g" : "%.0f", number) }

func described(_ sample: Sample) -> String {
  "\(rounded(sample.seconds)) s, \(sample.launches) launches, \(sample.megabytes) MB"
}

func measureSteps(_ workload: Workload, _ stopwatch: Stopwatch) throws {
  for count in [10, 30] {
    for source in [Workload.Source.keychain, .defaults] {
      let path = try workload.steps(secrets: count, from: source)
      let floor = try stopwatch.run(path, ["--jobs", "1", "--depth", "0"], repeats: 5)
      let sample = try stopwatch.run(path, ["--jobs", "1"], repeats: 5)
      row(
        "Steps, \(count) moves from \(source)", described(sample),
        against: "depth 0: \(rounded(floor.seconds)) s")
    }
  }
  let (few, many) = (
    try stopwatch.run(workload.files(100)), try stopwatch.run(workload.files(1000))
  )
  row("1,000 scenario files", described(many), against: "100 files: \(rounded(few.seconds)) s")
}

func measureSwift(_ workload: Workload, _ stopwatch: Stopwatch) throws {
  let three = try workload.swift(secrets: 3)
  let cold = try stopwatch.run(three, cold: true)
  let floor = try stopwatch.run(three, ["--depth", "0"])
  row(
    "Swift, 3 secrets, warm cache", described(try stopwatch.run(three)),
    against: "depth 0: \(rounded(floor.seconds)) s")
  row("Swift, 3 secrets, cold cache", described(cold), against: "the row above")
}

/// A shared machine's speed drifts, so each round measures all three and the ratios are its own.
func measureLaunchRates(_ workload: Workload, _ stopwatch: Stopwatch) throws {
  let five = try workload.swift(secrets: 5)
  let empty = try stopwatch.makeEmptyProgram()
  let floor = try stopwatch.run(five, ["--depth", "0"], repeats: 5)
  let rounds = try (0..<9).map { _ in
    (
      baseline: try stopwatch.startsPerSecond(of: empty),
      one: try stopwatch.run(five, ["--jobs", "1"], repeats: 1).rate(beyond: floor),
      two: try stopwatch.run(five, ["--jobs", "2"], repeats: 1).rate(beyond: floor)
    )
  }
  func median(_ figures: [Double]) -> String { rounded(figures.sorted()[figures.count / 2]) }
  row(
    "Swift, 5 secrets, one job", "\(median(rounds.map(\.one))) launches/s",
    against: "\(median(rounds.map { $0.one / $0.baseline })) times "
      + "\(median(rounds.map(\.baseline))) new processes/s")
  row(
    "Swift, 5 secrets, two jobs", "\(median(rounds.map(\.two))) launches/s",
    against: "\(median(rounds.map { $0.two / $0.one })) times one job")
}

func measureLargeSwift(_ workload: Workload, _ stopwatch: Stopwatch) throws {
  for source in [Workload.Source.keychain, .defaults] {
    let path = try workload.swift(secrets: 30, from: source)
    let floor = try stopwatch.run(path, ["--depth", "0"])
    row(
      "Swift, 30 secrets from \(source)", described(try stopwatch.run(path, repeats: 1)),
      against: "depth 0: \(rounded(floor.seconds)) s")
  }
}

func measureProject(_ workload: Workload, _ stopwatch: Stopwatch) throws {
  // In a folder of its own, so that its cache starts empty.
  let project = GeneratedProject(folder: Paths.join(workload.folder, "project"), lines: 150_000)
  let stopwatch = Stopwatch(keydrill: stopwatch.keydrill, folder: project.folder)
  let path = try project.write()
  let first = try stopwatch.run(path, repeats: 1)
  let unchanged = try stopwatch.run(path)
  let edits = try (1...3).map { version in
    try project.edit(version)
    return try stopwatch.run(path, repeats: 1)
  }
  let baseline = "no change: \(rounded(unchanged.seconds)) s"
  row("Project of 150,000 lines, empty cache", described(first), against: baseline)
  row(
    "The same, after an edit to the migration",
    described(edits.sorted { $0.seconds < $1.seconds }[1]),
    against: baseline)
}

func measureImport(_ workload: Workload, _ stopwatch: Stopwatch) throws {
  let preferences = ImportWorkload(folder: workload.folder)
  let few = try preferences.seconds(keys: 20_000, keydrill: stopwatch.keydrill)
  let many = try preferences.seconds(keys: 200_000, keydrill: stopwatch.keydrill)
  row("Import, 200,000 keys", "\(rounded(many)) s", against: "20,000 keys: \(rounded(few)) s")
}

func benchmark(_ words: [String]) throws {
  guard let first = words.first else { return print("usage: KeydrillBenchmark KEYDRILL [PART…]") }
  guard first != "--measure" else { return try Stopwatch.measure(Array(words.dropFirst())) }
  Interrupts.install()
  let folder = try TemporaryFolder()
  defer { folder.remove() }
  let stopwatch = Stopwatch(keydrill: Paths.absolute(first), folder: folder.path)
  row("Workload", "Measured", against: "Baseline")
  row("---", "---", against: "---")
  for (name, measure) in [
    ("check", measureCheck), ("steps", measureSteps), ("swift", measureSwift),
    ("rates", measureLaunchRates),
    ("large", measureLargeSwift), ("project", measureProject), ("import", measureImport),
    ("scale", measureScale), ("install", measureFirstRun),
  ]
  where words.count == 1 || words.contains(name) {
    try measure(Workload(folder: folder.path), stopwatch)
  }
}

do {
  try benchmark(Array(CommandLine.arguments.dropFirst()))
} catch {
  FileHandle.standardError.write(Data("\(error)\n".utf8))
  exit(1)
}
