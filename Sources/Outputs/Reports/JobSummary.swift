import Results

/// The Markdown that is appended to the file named by `GITHUB_STEP_SUMMARY`.
package enum JobSummary {
  /// GitHub drops a summary of more than 1 MiB altogether.
  private static let byteLimit: Int = 900_000

  package static func render(_ report: RunReport, artifacts: String? = nil) -> String {
    var parts = ["## keydrill: \(report.headline)\n\n\(report.tally)\n\n"]
    for storage in StorageTable.all(in: report) {
      parts += storage.heading.map { [escaped($0) + "\n\n"] } ?? []
      if !storage.rows.isEmpty {
        parts += table(storage.titles, rows: storage.rows.map(\.cells)) + ["\n"]
      }
    }
    let rows = report.byEnvironment.flatMap(\.scenarios).map {
      [$0.verdict.rawValue, $0.name.text, $0.environment.rawValue, $0.coverage ?? "nothing"]
    }
    if report.apps == nil {
      parts += table(["Verdict", "Scenario", "Environment", "Explored"], rows: rows)
    }
    return limited(parts + sections(report.notices(artifacts: artifacts)))
  }

  private static func table(_ titles: [String], rows: [[String]]) -> [String] {
    ([titles, titles.map { _ in "---" }] + rows).map {
      "| \($0.map(escaped).joined(separator: " | ")) |\n"
    }
  }

  package static func render(_ notices: [Notice], title: String) -> String {
    limited(["## \(escaped(title))\n\n\(counted(notices.count, "finding"))\n"] + sections(notices))
  }

  private static func sections(_ notices: [Notice]) -> [String] {
    Notice.Severity.allCases.flatMap { severity in notices.filter { $0.severity == severity } }
      .map { notice in
        let lines = notice.fullText.split(separator: "\n")
        let place = notice.file + (notice.line.map { ":\($0)" } ?? "")
        let title = escaped("\(place): \(lines.first ?? "") [\(notice.ruleID)]")
        // An indented block has no closing fence that a name could imitate.
        let block = lines.dropFirst().map { "    \($0)\n" }.joined()
        return "\n**\(notice.severity.rawValue)** \(title)\n" + (block.isEmpty ? "" : "\n" + block)
      }
  }

  private static func limited(_ parts: [String]) -> String {
    var result = ""
    for part in parts {
      guard result.utf8.count + part.utf8.count <= byteLimit else {
        return result + "\nThe rest is too long for a job summary.\n\n"
      }
      result += part
    }
    return result + "\n"
  }

  private static func escaped(_ text: String) -> String {
    text.harmless.replacingScalars { scalar in
      switch scalar {
      case "<", ">", "&": String(scalar).markup
      case "\\", "`", "*", "_", "[", "]", "|", "~", "#", "!", "$", "@": "\\\(scalar)"
      default: nil
      }
    }
  }
}
