import Foundation
import Results

/// The values of `--format`.
package enum ReportFormat: String, CaseIterable, Sendable {
  case text
  case json
  case junit
  case sarif
  case github
  case xcode

  /// The whole output, with its final newline.
  ///
  /// `artifacts` is the archive's folder as the user gave it, for the replay commands, and
  /// `directory` is the one that relative paths start from.
  package func render(
    _ report: RunReport, colour: Bool, artifacts: String? = nil,
    directory: String = FileManager.default.currentDirectoryPath
  ) -> String {
    var notices: [Notice] { report.notices(artifacts: artifacts) }
    var closing: String { "keydrill: \(report.headline), \(report.tally)\n" }
    return switch self {
    case .text: TextReport.render(report, colour: colour, artifacts: artifacts)
    case .json: JSONReport.render(report)
    case .junit: JUnitReport.render(report, artifacts: artifacts)
    case .sarif:
      SARIFReport.render(
        notices, rules: Rule.forRuns, category: "run", directory: directory,
        isComplete: report.scenarios.allSatisfy { $0.verdict == .pass || $0.verdict == .fail })
    case .github: GitHubAnnotations.render(notices, directory: directory) + closing
    case .xcode: XcodeLines.render(notices, directory: directory) + closing
    }
  }
}
