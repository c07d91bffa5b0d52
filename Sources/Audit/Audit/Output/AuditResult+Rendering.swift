import Foundation
import Reports

extension AuditResult {
  /// Whether a finding or a key's coverage fails the audit.
  package func fails(strict: Bool) -> Bool {
    let hasGap = (coverage ?? []).contains { $0.status == .failing || $0.status == .uncovered }
    return hasGap || findings.contains { $0.waiver == nil && (strict || !$0.rule.isWarning) }
  }

  package var isComplete: Bool {
    errors.isEmpty && !(coverage ?? []).contains { $0.status == .undecided }
  }

  /// The whole output, with its final newline. Relative paths start from `directory`.
  package func render(_ format: ReportFormat, strict: Bool, directory: String) -> String {
    let notices = notices(strict: strict)
    let ending = notes.map { "note: \($0)\n" }.joined() + closing(strict: strict)
    switch format {
    case .text: return text(strict: strict)
    case .json: return JSONReport.text(of: AuditDocument(self, verdict: verdict(strict: strict)))
    case .junit: return JUnitReport.render(notices, rules: rules, suite: "audit")
    case .sarif:
      return SARIFReport.render(
        notices, rules: rules, category: "audit", directory: directory, isComplete: isComplete)
    case .github:
      return GitHubAnnotations.render(notices, directory: directory) + ending
    case .xcode: return XcodeLines.render(notices, directory: directory) + ending
    }
  }

  package func notices(strict: Bool) -> [Notice] {
    let found = findings.map { finding in
      Notice(
        ruleID: finding.rule.id, severity: Self.severity(of: finding, strict: strict),
        message: finding.message, file: finding.file, line: finding.line,
        details: [finding.waiver.map { "waived: " + $0 } ?? "help: " + finding.rule.remedy],
        identity: finding.key + "\n" + (finding.function ?? ""), suppression: finding.waiver)
    }
    let gaps = (coverage ?? []).filter { $0.status != .covered }.map { row in
      Notice(
        ruleID: Self.coverageRule.id, severity: .error,
        message: "'\(row.key.name)' is \(row.status.rawValue)",
        file: row.key.file, line: row.key.line, details: row.scenarios.map { "scenario: " + $0 })
    }
    let unread = errors.map { error in
      Notice(
        ruleID: Self.inputRule.id, severity: .error, message: error.message,
        file: error.position?.file ?? "keydrill", line: error.position?.line)
    }
    return found + gaps + unread
  }

  private static let coverageRule: Rule = Rule(
    id: "coverage", summary: "no passing scenario moves a sensitive key",
    meaning: "Nothing shows that the key's move out of UserDefaults keeps the secret.",
    help: "write a scenario for it with --write-scenarios, and make it pass")

  private static let inputRule: Rule = Rule(
    id: "input", summary: "a file could not be read",
    meaning: "The audit says nothing about this file.",
    help: "repair the file, or leave it out with --exclude")

  private var rules: [Rule] {
    AuditRule.allCases.map { rule in
      let tags = rule.references.map {
        $0.hasPrefix("CWE") ? "external/cwe/" + $0.lowercased() : $0
      }
      return Rule(
        id: rule.id, summary: rule.summary, meaning: rule.meaning, help: rule.remedy,
        tags: tags.isEmpty ? [] : ["security"] + tags)
    } + (coverage == nil ? [] : [Self.coverageRule]) + (errors.isEmpty ? [] : [Self.inputRule])
  }

  private static func severity(of finding: AuditFinding, strict: Bool) -> Notice.Severity {
    if finding.waiver != nil { return .note }
    return finding.rule.isWarning && !strict ? .warning : .error
  }

  private func verdict(strict: Bool) -> String {
    if fails(strict: strict) { return "fail" }
    if !errors.isEmpty { return "error" }
    return isComplete ? "pass" : "incomplete"
  }

  private func text(strict: Bool) -> String {
    var explained: Set<AuditRule> = []
    var lines = findings.filter { $0.waiver == nil }.flatMap { finding in
      let severity = Self.severity(of: finding, strict: strict).rawValue
      let line =
        "\(finding.file):\(finding.line): \(severity): \(finding.message) [\(finding.rule.id)]"
      return [line.harmless]
        + (explained.insert(finding.rule).inserted ? ["  help: " + finding.rule.remedy] : [])
    }
    if let coverage { lines += (lines.isEmpty ? [] : [""]) + Self.table(coverage) }
    lines += (skippedNotes + notes).map { "note: " + $0.harmless }
    return (lines.isEmpty ? "" : lines.joined(separator: "\n") + "\n\n") + closing(strict: strict)
  }

  private var skippedNotes: [String] {
    let kinds = [
      ("tests and dependencies are", skipped), ("files that no target compiles are", unused),
    ]
    return kinds.filter { !$1.isEmpty }.map { kind, paths in
      let names = Set(paths.map { ($0 as NSString).lastPathComponent }).sorted()
      let listed = names.prefix(5).joined(separator: ", ") + (names.count > 5 ? ", …" : "")
      return "\(kind) read only when named: \(listed)"
    }
  }

  private static func table(_ coverage: [KeyCoverage]) -> [String] {
    guard !coverage.isEmpty else { return ["No sensitive defaults key was found."] }
    let rows =
      [["KEY", "STATUS", "WHERE"]]
      + coverage.map { row in
        let suite = row.key.domain.suiteName.map { " in " + $0 } ?? ""
        let place =
          row.scenarios.isEmpty
          ? "\(row.key.file):\(row.key.line)" : row.scenarios.joined(separator: ", ")
        return [row.key.name + suite, row.status.rawValue, place].map(\.harmless)
      }
    let widths = (0..<2).map { column in rows.map { $0[column].count }.max() ?? 0 }
    return rows.map { row in
      zip(row, widths).map { $0 + String(repeating: " ", count: $1 - $0.count + 2) }.joined()
        + row[2]
    }
  }

  private func closing(strict: Bool) -> String {
    let waived = findings.count { $0.waiver != nil }
    var parts = ["\(counted(findings.count - waived, "finding")) in \(counted(fileCount, "file"))"]
    if waived > 0 { parts.append("\(waived) waived") }
    if let coverage {
      parts.append(
        "\(coverage.count { $0.status == .covered }) of \(counted(coverage.count, "key")) covered")
    }
    if !errors.isEmpty { parts.append("\(counted(errors.count, "input error"))") }
    let withoutFailure = isComplete ? "PASS" : "NO VERDICT"
    let headline = fails(strict: strict) ? "FAIL" : withoutFailure
    return "keydrill: \(headline), \(parts.joined(separator: "; "))\n"
  }
}
