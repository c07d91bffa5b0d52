import Masking
import SourceIndex

/// One thing that the audit found. It has no field for a value.
package struct AuditFinding: Hashable, Sendable {
  package let rule: AuditRule
  package let file: String
  /// 1 in a file that has no lines, such as a binary property list.
  package let line: Int
  /// The defaults key, or the name of the setting, constant or keychain call.
  package let key: String
  package let message: String
  /// The function that it is in, which identifies it in a baseline after lines have moved.
  package var function: String?
  /// Why it is accepted, if it is.
  package var waiver: String?

  /// `message` is given the key as it may be shown: a key can itself hold a credential.
  init(_ rule: AuditRule, file: String, line: Int?, key: String, message: (String) -> String) {
    self.rule = rule
    self.file = file
    self.line = line ?? 1
    self.key = SecretShape.hidingCredentials(in: key)
    self.message = message(self.key)
  }

  init(
    _ rule: AuditRule, in file: IndexedFile, at token: Int, key: String, message: (String) -> String
  ) {
    self.init(rule, file: file.path, line: file[token].line, key: key, message: message)
    function = file.function(around: token)?.name
  }
}

/// A sensitive defaults key that the code or the stored data has, whether or not it is still written.
package struct SensitiveKey: Hashable, Sendable {
  package enum Domain: Hashable, Sendable {
    case standard
    case suite(String)
    case unknown

    package var suiteName: String? { if case .suite(let name) = self { name } else { nil } }
  }

  /// The key's fixed text, with nil for each part that is only known at run time.
  package var parts: [String?]
  /// As a finding shows it.
  package var name: String
  package var domain: Domain
  package var file: String
  package var line: Int
}

/// What a scanner adds to the audit.
struct Harvest {
  var findings: [AuditFinding] = []
  var keys: [SensitiveKey] = []

  mutating func add(_ other: Harvest) {
    findings += other.findings
    keys += other.keys
  }
}
