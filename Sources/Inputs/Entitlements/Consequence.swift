/// One change, what it means for stored items, and what to do about it.
package struct Consequence: Encodable, Equatable, Sendable {
  package enum Severity: String, Encodable, Sendable {
    case error
    case warning
    case note
  }

  package var severity: Severity
  package var message: String
  package var meaning: String?
  package var help: String?
}

extension BundleChange {
  /// Causes first, then losses, then what is merely new.
  package var consequences: [Consequence] {
    [teamChange, appChange, presenceChange].compactMap { $0 } + groups.lost.map(loss)
      + [defaultChange].compactMap { $0 }
      + groups.gained.map { Consequence(severity: .note, message: "gained group \($0)") }
  }

  private var teamChange: Consequence? {
    guard let (old, new) = team.change else { return nil }
    let bridge = kept.first { $0.hasPrefix("group.") }
    return Consequence(
      severity: groups.lost.isEmpty ? .warning : .error,
      message: "the team prefix changes from \(old) to \(new)",
      meaning:
        "Every keychain group starts with the prefix, and a build cannot claim another team's.",
      help: "first ship a transitional build under \(old) that copies each secret to "
        + (bridge.map { "the app group \($0)" } ?? "an app group that the new team will own")
        + "; users who skip that build must sign in again")
  }

  private var appChange: Consequence? {
    guard let (old, new) = bundleID.change else { return nil }
    return Consequence(
      severity: groups.lost.contains { $0 == oldIdentifier } ? .error : .warning,
      message: "the app id changes from \(old) to \(new)",
      meaning: "To iOS this is another \(path.isEmpty ? "app" : "extension"): "
        + "it starts with empty UserDefaults and an empty container.",
      help:
        "first ship a transitional build of \(old) that moves each secret to a group that both have"
    )
  }

  private var presenceChange: Consequence? {
    switch presence {
    case .both: nil
    case .added: Consequence(severity: .note, message: "this bundle is new")
    case .removed:
      Consequence(
        severity: .warning, message: "this bundle was removed",
        meaning: "Items in a group that only it had stay on the device, and nothing can read them.")
    }
  }

  private var defaultChange: Consequence? {
    guard let (old, new) = groups.defaultGroup.change else { return nil }
    if let appThatKeepsDefault {
      return Consequence(
        severity: .note,
        message: "whether the default group changes depends on the bundle id",
        meaning: "It stays the same only for an app called \(appThatKeepsDefault).",
        help: "pass --app BUNDLE_ID")
    }
    let isKept = kept.contains(old)
    return Consequence(
      severity: .warning, message: "the default group changes from \(old) to \(new)",
      meaning: "An add that names no group now goes to the new one."
        + (isKept
          ? " Old items stay where they are, so saving again makes a second item, and a read that names no group may return either."
          : ""),
      help: isKept
        ? "list \(old) first in keychain-access-groups, or name the group in every call and move the old items"
        : nil)
  }

  private func loss(of group: String) -> Consequence {
    var meaning =
      "Items in it stay on the device but are hidden: a read gives errSecItemNotFound, "
      + "or errSecMissingEntitlement if it names the group."
    let isAppGroup = oldAppGroups.contains(group)
    if isAppGroup { meaning += " Its UserDefaults suite and shared files are out of reach too." }
    let key = isAppGroup ? "com.apple.security.application-groups" : "keychain-access-groups"
    let isOtherTeams = team.change.map { group.hasPrefix($0.old + ".") } ?? false
    return Consequence(
      severity: .error, message: "lost group \(group)", meaning: meaning,
      help: isOtherTeams
        ? nil
        : "ship a transitional build that keeps it in \(key) and moves each item; "
          + "drop it only when nobody can update from an older build")
  }
}
