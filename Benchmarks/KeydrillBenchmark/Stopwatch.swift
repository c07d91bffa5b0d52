import Basics
import Foundation
import OSSupport
import Results

struct Sample {
  var seconds: Double
  var launches: Int
  var megabytes: Int

  /// Launches per second once the start-up, which `floor` also paid for, is taken off.
  func rate(beyond floor: Sample) -> Double {
    Double(launches - floor.launches) / (seconds - floor.seconds)
  }
}

/// Times whole `keydrill` processes, from start to exit.
struct Stopwatch {
  let keydrill: String
  let folder: String

  static func time(_ body: () throws -> Void) rethrows -> Double {
    try ContinuousClock().measure(body) / .seconds(1)
  }

  /// The median of `repeats` runs. A cold run gets a new, empty cache.
  func run(
    _ path: String, _ options: [String] = [], command: String = "run", repeats: Int = 3,
    cold: Bool = false
  ) throws
    -> Sample
  {
    let samples = try (0..<repeats).map { _ in
      var environment = ProcessInfo.processInfo.environment
      environment["KEYDRILL_CACHE"] = Paths.join(folder, cold ? UUID().uuidString : "cache")
      let artifacts = Paths.join(folder, "artifacts")
      let words = [keydrill, command, path, "--format", "json", "--artifacts", artifacts] + options
      // Through a process of its own, since peak memory is known only over all of one's children.
      let result = try Subprocess.run(
        CommandLine.arguments[0], ["--measure"] + words, environment: environment, timeout: 3600)
      let figures = result.errorText.split(separator: " ").compactMap { Double($0) }
      guard let report = try? JSONDecoder().decode(RunReport.self, from: result.output),
        report.verdict == .pass, figures.count == 2
      else {
        throw NoVerdict(
          "\(path) did not pass: \(result.errorText)\(result.outputText.prefix(2000))")
      }
      let launches = report.scenarios.map(\.explored.launches).reduce(0, +)
      return Sample(seconds: figures[0], launches: launches, megabytes: Int(figures[1]))
    }
    return samples.sorted { $0.seconds < $1.seconds }[repeats / 2]
  }

  /// Removes the parser's answers and what the slicer has learnt from the cache.
  func forgetProjects() throws {
    let builds = Paths.join(folder, "cache/builds")
    for name in Paths.names(in: builds) where name.hasSuffix(".record") {
      try FileManager.default.removeItem(atPath: Paths.join(builds, name))
    }
  }

  /// Runs a command, passes its output on, and gives its seconds and peak megabytes on standard error.
  static func measure(_ words: [String]) throws {
    var output = Data()
    let seconds = try time {
      output = try Subprocess.run(words[0], Array(words.dropFirst()), timeout: 3600).output
    }
    var usage = rusage()
    #if os(Linux)
      getrusage(RUSAGE_CHILDREN.rawValue, &usage)
      let megabytes = usage.ru_maxrss >> 10
    #else
      getrusage(RUSAGE_CHILDREN, &usage)
      let megabytes = usage.ru_maxrss >> 20
    #endif
    try FileHandle.standardOutput.write(contentsOf: output)
    try FileHandle.standardError.write(contentsOf: Data("\(seconds) \(megabytes)".utf8))
  }

  /// The least that a new process for each launch would cost: loading Foundation and exiting.
  func makeEmptyProgram() throws -> String {
    let (source, program) = (Paths.join(folder, "empty.swift"), Paths.join(folder, "empty"))
    try AtomicFile.write(Data("import Foundation\n_ = Date()\n".utf8), to: source)
    _ = try Subprocess.run("swiftc", [source, "-o", program], timeout: 300)
    return program
  }

  func startsPerSecond(of program: String) throws -> Double {
    let count = 200
    return try Double(count)
      / Self.time {
        for _ in 0..<count {
          var process: pid_t = 0
          let arguments = [strdup(program), nil]
          defer { free(arguments[0]) }
          guard posix_spawn(&process, program, nil, nil, arguments, nil) == 0 else {
            throw SystemError("start \(program)")
          }
          waitpid(process, nil, 0)
        }
      }
  }
}
