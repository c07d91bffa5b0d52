import Basics
import Foundation
import OSSupport
import Results

/// The folder may be one that the project uses too. Only what keydrill wrote there is replaced.
extension Archive {
  static let jsonReportName: String = "report.json"
  static let htmlReportName: String = "report.html"

  /// Enough of a report to tell it from any other JSON.
  private struct ReportOutline: Decodable {
    struct Scenario: Decodable { var environment: String }

    var format: Int
    var seed: UInt64
    var strict: Bool
    var verdict: String
    var scenarios: [Scenario]
  }

  private static let reportNames: [String] = [jsonReportName, htmlReportName]
  private static let ignoreHeading: String =
    "# Keeps keydrill's files out of git. keydrill rewrites it.\n"

  /// The names of the latest reports that files of someone else's have taken.
  package var takenReportNames: [String] {
    Self.reportNames.filter { Self.isTaken(path($0)) && !Self.isReport(path($0)) }
  }

  static func isTaken(_ path: String) -> Bool { Paths.exists(path) || Paths.isLink(path) }

  static func isReport(_ path: String) -> Bool {
    guard let text = contents(of: path) else { return false }
    guard path.hasSuffix(jsonReportName) else {
      return text.hasPrefix("<!DOCTYPE html>") && text.contains("<title>keydrill: ")
    }
    return (try? JSONDecoder().decode(ReportOutline.self, from: Data(text.utf8))) != nil
  }

  /// Nil for a link too, since keydrill makes none.
  static func contents(of path: String) -> String? {
    guard !Paths.isLink(path), !Paths.isSpecial(path) else { return nil }
    return FileManager.default.contents(atPath: path).map { String(decoding: $0, as: UTF8.self) }
  }

  /// Names keydrill's own files, and no others, in a `.gitignore`, unless the project has one here.
  func hideFromGit() throws {
    let file = path(".gitignore")
    let present = Self.contents(of: file)
    guard !Self.isTaken(file) || present?.hasPrefix(Self.ignoreHeading) == true else { return }
    let taken = takenReportNames
    let patterns =
      [".gitignore", Self.databaseName + "*", "runs/[0-9][0-9][0-9][0-9][0-9][0-9]/"]
      + [Self.scenarioFolderName + "/*.yaml"] + Self.reportNames.filter { !taken.contains($0) }
    let text = Self.ignoreHeading + patterns.map { "/\($0)\n" }.joined()
    if text != present { try AtomicFile.write(Data(text.utf8), to: file) }
  }
}
