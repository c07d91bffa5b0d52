/// The lines that Xcode turns into issues when a build phase prints them.
package enum XcodeLines {
  package static func render(_ notices: [Notice], directory: String) -> String {
    notices.map { notice in
      let path = notice.absolutePath(in: directory).harmless
      let numbers = notice.line.map { [$0] + (notice.column.map { [$0] } ?? []) } ?? []
      let place = ([path] + numbers.map(String.init)).joined(separator: ":")
      // Xcode cannot parse a path with one of these, and would drop the issue with it.
      let isParsable = !path.contains { ":'\"".contains($0) }
      func line(_ severity: Notice.Severity, _ text: String) -> String {
        isParsable
          ? "\(place): \(severity.rawValue): \(text)\n"
          : "\(severity.rawValue): \(text) (\(place))\n"
      }
      let lines = notice.fullText.split(separator: "\n").map { $0.drop(while: \.isWhitespace) }
      return line(notice.severity, "\(lines.first ?? "") [\(notice.ruleID.harmless)]")
        + lines.dropFirst().filter { !$0.isEmpty }.map { line(.note, String($0)) }.joined()
    }.joined()
  }
}
