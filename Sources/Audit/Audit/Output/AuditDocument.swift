/// What `audit --format json` prints.
struct AuditDocument: Encodable {
  private struct Finding: Encodable {
    var rule: AuditRule
    var severity: String
    var file: String
    var line: Int
    var key: String
    var message: String
    var references: [String]
    var reason: String?
  }

  private struct Coverage: Encodable {
    var key: String
    var suite: String?
    var status: String
    var scenarios: [String]
    var file: String
    var line: Int
  }

  private let format: Int = 1
  private let verdict: String
  private let files: Int
  private let findings: [Finding]
  private let waived: [Finding]
  private let coverage: [Coverage]?
  private let skipped: [String]
  private let notes: [String]
  private let errors: [String]

  init(_ result: AuditResult, verdict: String) {
    let all = result.findings.map {
      Finding(
        rule: $0.rule, severity: $0.rule.isWarning ? "warning" : "error", file: $0.file,
        line: $0.line,
        key: $0.key, message: $0.message, references: $0.rule.references, reason: $0.waiver)
    }
    self.verdict = verdict
    files = result.fileCount
    findings = all.filter { $0.reason == nil }
    waived = all.filter { $0.reason != nil }
    coverage = result.coverage?.map {
      Coverage(
        key: $0.key.name, suite: $0.key.domain.suiteName, status: $0.status.rawValue,
        scenarios: $0.scenarios, file: $0.key.file, line: $0.key.line)
    }
    skipped = result.skipped + result.unused
    notes = result.notes
    errors = result.errors.map(\.description)
  }
}
