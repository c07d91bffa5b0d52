import Results
import ScenarioFile
import YAMLTree

extension Waiver {
  func names(_ finding: Finding) -> Bool {
    guard case .finding(let check, let secret) = subject else { return false }
    return check == finding.check && (secret == nil || secret == finding.secret?.text)
  }

  func names(_ record: StorageRecord) -> Bool { subject == .notJudged(record.secret.text) }

  /// The entry that would cover it.
  static func entry(for finding: Finding) -> String {
    let about: YAMLValue.Entries = finding.secret.map { [("secret", scalar($0.text))] } ?? []
    return entry([("check", .plain(finding.check.rawValue))] + about)
  }

  static func advice(for record: StorageRecord) -> String {
    "waive: " + entry([("notJudged", .text(record.secret.text))])
  }

  private static func scalar(_ name: String) -> YAMLValue {
    // In quotes after `secret:`, a name with a digit would be masked as a key.
    let isPlain = name.wholeMatch(of: /[A-Za-z]\w*/) != nil && name.lowercased() != "null"
    return isPlain ? .plain(name) : .text(name)
  }

  private static func entry(_ entries: YAMLValue.Entries) -> String {
    let text = YAMLValue.flow(.mapping(entries + [("reason", .plain("WHY"))])).document()
    return "add \(text.dropLast()) to 'allow' in \(ProjectSettings.fileNames[0])"
  }
}
