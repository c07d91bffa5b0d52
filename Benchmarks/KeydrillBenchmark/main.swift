import Foundation
import OSSupport

// Usage: KeydrillBenchmark KEYDRILL [steps|swift|large]…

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

  let five = try workload.swift(secrets: 5)
  let baseline = try stopwatch.newProcessesPerSecond()
  let (one, two) = (
    try stopwatch.run(five, ["--jobs", "1"], repeats: 5),
    try stopwatch.run(five, ["--jobs", "2"], repeats: 5)
  )
  row(
    "Swift, 5 secrets, one job", "\(rounded(one.rate)) launches/s",
    against: "\(rounded(one.rate / baseline)) times \(rounded(baseline)) new processes/s")
  row(
    "Swift, 5 secrets, two jobs", "\(rounded(two.rate)) launches/s",
    against: "\(rounded(two.rate / one.rate)) times one job")
}

func measureLargeSwift(_ workload: Workload, _ stopwatch: Stopwatch) throws {
  let path = try workload.swift(secrets: 30)
  let floor = try stopwatch.run(path, ["--depth", "0"])
  row(
    "Swift, 30 secrets", described(try stopwatch.run(path, repeats: 1)),
    against: "depth 0: \(rounded(floor.seconds)) s")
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
    ("steps", measureSteps), ("swift", measureSwift), ("large", measureLargeSwift),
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
