/// What changed for one app or extension.
package struct BundleChange: Encodable, Sendable {
  package enum Presence: String, Encodable, Sendable {
    case both
    case added
    case removed
  }

  /// The path of a nested bundle. Empty for the app.
  package var path: String
  package var presence: Presence
  package var groups: GroupDiff
  package var team: OldAndNew
  package var bundleID: OldAndNew
  /// The old build's application identifier, which is a group that it never had to declare.
  var oldIdentifier: String?
  var oldAppGroups: [String]
  /// The groups that both builds have.
  var kept: [String]
  /// While the bundle id is unknown, one under which the default group would stay the same.
  var appThatKeepsDefault: String?

  init(old: AppEntitlements?, new: AppEntitlements?) {
    path = (new ?? old)?.path ?? ""
    presence =
      switch (old, new) {
      case (nil, _): .added
      case (_, nil): .removed
      default: .both
      }
    groups = GroupDiff(old: old?.groups ?? [], new: new?.groups ?? [])
    team = OldAndNew(old: old?.team, new: new?.team)
    bundleID = OldAndNew(old: old?.bundleID, new: new?.bundleID)
    oldIdentifier = old?.applicationIdentifier
    oldAppGroups = old?.appGroups ?? []
    kept = (old?.groups ?? []).filter(Set(new?.groups ?? []).contains)
  }

  package func encode(to encoder: any Encoder) throws {
    try groups.encode(to: encoder)
    var container = encoder.container(keyedBy: Key.self)
    try container.encode(team, forKey: .team)
    try container.encode(bundleID, forKey: .app)
    try container.encode(consequences, forKey: .findings)
    guard !path.isEmpty else { return }
    try container.encode(path, forKey: .path)
    try container.encode(presence, forKey: .presence)
  }

  private enum Key: CodingKey {
    case team, app, findings, path, presence
  }
}
