import Archive
import Arguments
import Gate
import Reports
import Results

extension Console {
  /// Prints a run's report in the format that was asked for, and records the run.
  ///
  /// `showsPlaces` is false where a table has already shown them.
  func publish(
    _ results: [ScenarioResult], of judgements: [Judgement], options: RunOptions,
    arguments: ParsedArguments, to archive: Archive, showsPlaces: Bool = true
  ) throws {
    let artifacts = arguments.value("--artifacts")
    let report = RunReport(seed: options.seed, strict: options.strict, scenarios: results)

    let format = arguments.reportFormat
    var shown = results
    for index in shown.indices where !showsPlaces { shown[index].places = nil }
    let printed = RunReport(seed: options.seed, strict: options.strict, scenarios: shown)
    output(format.render(printed, colour: usesColour, artifacts: artifacts))
    if format == .github {
      try appendToJobSummary(JobSummary.render(report, artifacts: artifacts))
    }
    do {
      let extras = judgements.reduce(into: [:]) { $0.merge($1.files) { $1 } }
      let folder = try archive.record(report, options: options, files: extras)
      for name in archive.takenReportNames {
        error(
          "note: \(name) in the artifacts is not keydrill's, so this run's is in \(folder.harmless)\n"
        )
      }
    } catch  where ExitCode(results) != .pass {
      // The verdict says more than the lack of a record does.
      self.error("\(error)\n")
    }
  }
}
