import Foundation

/// A remark about a line of a file, in the terms that CI systems and editors share.
package struct Notice: Hashable, Sendable {
  package enum Severity: String, CaseIterable, Sendable {
    case error
    case warning
    case note
  }

  package var ruleID: String
  package var severity: Severity
  /// Already cleared of secrets, as are `details`.
  package var message: String
  package var file: String
  package var line: Int?
  package var column: Int?
  /// Further lines, such as calls and advice.
  package var details: [String]
  /// What tells this notice from others of its rule and file, even after lines have moved.
  package var identity: String?
  /// Why it is accepted, if it is.
  package var suppression: String?

  package init(
    ruleID: String, severity: Severity, message: String, file: String, line: Int? = nil,
    column: Int? = nil, details: [String] = [], identity: String? = nil, suppression: String? = nil
  ) {
    self.ruleID = ruleID
    self.severity = severity
    self.message = message
    self.file = file
    self.line = line.flatMap { $0 > 0 ? $0 : nil }
    self.column = column.flatMap { $0 > 0 ? $0 : nil }
    self.details = details
    self.identity = identity
    self.suppression = suppression
  }

  var fullText: String { ([message] + details).flatMap(\.harmlessLines).joined(separator: "\n") }

  func absolutePath(in directory: String) -> String {
    Self.resolvingDots(in: file.hasPrefix("/") ? file : directory + "/" + file)
  }

  /// Relative to `directory`, or absolute for a file outside it.
  func relativePath(in directory: String) -> String {
    let path = absolutePath(in: directory)
    let root = Self.resolvingDots(in: directory)
    return String(path.trimmingPrefix(root == "/" ? root : root + "/"))
  }

  private static func resolvingDots(in path: String) -> String {
    var parts: [Substring] = []
    for part in path.split(separator: "/") where part != "." {
      if part == ".." { _ = parts.popLast() } else { parts.append(part) }
    }
    return "/" + parts.joined(separator: "/")
  }
}

/// What the notices with one `ruleID` mean.
package struct Rule: Hashable, Sendable {
  package var id: String
  package var summary: String
  package var meaning: String
  package var help: String
  /// Such as `security` or `external/cwe/cwe-312`.
  package var tags: [String]
  /// From 0.1 to 10, for a rule that code scanning should rank as a security alert.
  package var securitySeverity: Double?

  package init(
    id: String, summary: String, meaning: String, help: String, tags: [String] = [],
    securitySeverity: Double? = nil
  ) {
    self.id = id
    self.summary = summary
    self.meaning = meaning
    self.help = help
    self.tags = tags
    self.securitySeverity = securitySeverity
  }
}
