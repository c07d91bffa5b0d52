/// Workflow commands that GitHub Actions shows beside the lines of a pull request.
package enum GitHubAnnotations {
  private static let messageLimit: Int = 4096

  package static func render(_ notices: [Notice], directory: String) -> String {
    notices.map { notice in
      var properties = ["file=" + property(notice.relativePath(in: directory))]
      if let line = notice.line {
        properties.append("line=\(line)")
        if let column = notice.column { properties.append("col=\(column)") }
      }
      properties.append("title=" + property("keydrill " + notice.ruleID))
      let command = notice.severity == .note ? "notice" : notice.severity.rawValue
      let message = escaped(notice.fullText.shortened(to: messageLimit), "%\n")
      return "::\(command) \(properties.joined(separator: ","))::\(message)\n"
    }.joined()
  }

  private static func property(_ text: String) -> String { escaped(text.harmless, "%:,") }

  private static func escaped(_ text: String, _ special: String) -> String {
    text.replacingScalars { scalar in
      guard special.unicodeScalars.contains(scalar) else { return nil }
      return (scalar.value < 16 ? "%0" : "%") + String(scalar.value, radix: 16, uppercase: true)
    }
  }
}
