import Archive
import Arguments
import Foundation
import Reports
import Results

extension Console {
  /// Prints a run's report in the format that was asked for, and records the run.
  ///
  /// `files` are more files for the run's folder in the archive.
  func publish(
    _ report: RunReport, files: [String: Data] = [:], options: RunOptions,
    arguments: ParsedArguments, to archive: Archive
  ) throws {
    let artifacts = arguments.value("--artifacts")
    let format = arguments.reportFormat
    output(format.render(report, colour: usesColour, artifacts: artifacts))
    if format == .github {
      try appendToJobSummary(JobSummary.render(report, artifacts: artifacts))
    }
    do {
      let folder = try archive.record(report, options: options, files: files)
      for name in archive.takenReportNames {
        error(
          "note: \(name) in the artifacts is not keydrill's, so this run's is in \(folder.harmless)\n"
        )
      }
    } catch  where ExitCode(report.scenarios) != .pass {
      // The verdict says more than the lack of a record does.
      self.error("\(error)\n")
    }
  }
}
