import Basics
import Foundation
import Scenarios
import YAMLTree

/// Reads the top level of `.keydrill.yml`.
struct SettingsReader {
  private static let releaseCounts: ClosedRange<Int64> = 1...1000
  /// What the waiver that a report prints has for a reason.
  private static let blankReason: String = "WHY"

  let reader: Reader

  func settings(_ root: YAMLNode) -> ProjectSettings? {
    guard let fields = Fields(root, .settings, reader) else { return nil }
    var settings = ProjectSettings(folder: reader.folder)
    settings.target = reader.name(fields["target"])
    settings.configuration = reader.name(fields["configuration"])
    settings.checkouts = reader.list(fields["checkouts"]).compactMap { node in
      reader.name(node).map { Located(reader.resolve($0), at: node.position) }
    }
    settings.skip = reader.names(fields["skip"])
    settings.start = reader.choice(fields["start"], Vocabulary.starts)
    settings.launch = reader.name(fields["launch"])
    settings.baselines = baselines(fields["baseline"])
    settings.releases = releases(fields["releases"])
    _ = fields.one(of: ["baseline", "releases"], "name the releases, or count them", reader)
    // The key is often left when its last entry goes.
    if let node = fields["allow"], !node.isBlank {
      settings.waivers = reader.list(node).compactMap(waiver)
    }
    return settings
  }

  private func baselines(_ node: YAMLNode?) -> [String] {
    let names = reader.names(node)
    if let node, names.contains("none"), Set(names).count > 1 {
      reader.report("'none' cannot stand beside another baseline", at: node)
    }
    return names
  }

  private func releases(_ node: YAMLNode?) -> Int? {
    guard let node, let count = reader.integer(node) else { return nil }
    guard Self.releaseCounts.contains(count) else {
      reader.report("expected a number from 1 to \(Self.releaseCounts.upperBound)", at: node)
      return nil
    }
    return Int(count)
  }

  private func waiver(_ node: YAMLNode) -> Waiver? {
    guard let fields = Fields(node, .waiver, reader) else { return nil }
    let reason = reason(fields["reason"])
    guard let subject = subject(fields), let reason else { return nil }
    return Waiver(subject: subject, reason: reason, position: node.position)
  }

  private func subject(_ fields: Fields) -> Waiver.Subject? {
    let secret = reader.name(fields["secret"])
    let check = reader.choice(fields["check"], Vocabulary.checks)
    let site = reader.name(fields["notJudged"])
    switch fields.one(of: ["check", "notJudged"], "write one entry for each", reader) {
    case "check":
      return check.map { .finding($0, secret: secret) }
    case "notJudged":
      _ = fields.one(of: ["secret", "notJudged"], "'notJudged' can name a secret itself", reader)
      return site.map(Waiver.Subject.notJudged)
    default:
      guard !fields.hasUnknownKey else { return nil }
      reader.report(
        "an entry of 'allow' needs 'check' or 'notJudged'", at: fields.node,
        help: "'keydrill check' prints the entry that covers each finding")
      return nil
    }
  }

  private func reason(_ node: YAMLNode?) -> String? {
    guard let node, let text = reader.name(node) else { return nil }
    let reason = text.trimmingCharacters(in: .whitespacesAndNewlines)
    if reason == Self.blankReason {
      reader.report("fill in this blank: why it is acceptable", at: node)
    }
    return reason
  }
}
