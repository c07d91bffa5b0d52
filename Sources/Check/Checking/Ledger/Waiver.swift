import Basics
import Results
import YAMLTree

/// An entry of `allow` in the project's settings: something that is shown and does not fail the gate.
package struct Waiver: Sendable {
  package enum Subject: Sendable {
    case finding(Check, secret: String?)
    /// A site or a secret, as the ledger names it.
    case notJudged(String)
  }

  package let subject: Subject
  package let reason: String
  package let position: SourcePosition

  package init(_ subject: Subject, reason: String, position: SourcePosition) {
    self.subject = subject
    self.reason = reason
    self.position = position
  }

  func covers(_ finding: Finding) -> Bool {
    guard case .finding(let check, let secret) = subject else { return false }
    return check == finding.check && (secret == nil || secret == finding.secret?.text)
  }

  func covers(_ record: StorageRecord) -> Bool {
    if case .notJudged(let name) = subject { name == record.secret.text } else { false }
  }

  /// The entry that would cover it.
  static func entry(for finding: Finding) -> String {
    entry(
      [("check", .plain(finding.check.rawValue))]
        + (finding.secret.map { [("secret", .plain($0.text))] } ?? []))
  }

  static func advice(for record: StorageRecord) -> String {
    "waive: " + entry([("notJudged", .text(record.secret.text))])
  }

  private static func entry(_ entries: YAMLValue.Entries) -> String {
    let text = YAMLValue.flow(.mapping(entries + [("reason", .plain("WHY"))])).document()
    return "add \(text.dropLast()) to 'allow' in .keydrill.yml"
  }
}
