/// How the access groups of one app or extension changed.
package struct GroupDiff: Codable, Equatable, Sendable {
  package var lost: [String]
  package var gained: [String]
  /// Where an add with no group goes.
  package var defaultGroup: OldAndNew

  /// Both lists are in iOS's order.
  package init(old: [String], new: [String]) {
    let (before, after) = (Set(old), Set(new))
    lost = old.filter { !after.contains($0) }
    gained = new.filter { !before.contains($0) }
    defaultGroup = OldAndNew(old: old.first, new: new.first)
  }
}

/// One name in two builds. JSON always has both keys, with null for a name that is absent.
package struct OldAndNew: Codable, Equatable, Sendable {
  package var old: String?
  package var new: String?

  /// Both names, when there are two and they differ.
  package var change: (old: String, new: String)? {
    guard let old, let new, old != new else { return nil }
    return (old, new)
  }

  package func encode(to encoder: any Encoder) throws {
    var container = encoder.container(keyedBy: CodingKeys.self)
    try container.encode(old, forKey: .old)
    try container.encode(new, forKey: .new)
  }
}
