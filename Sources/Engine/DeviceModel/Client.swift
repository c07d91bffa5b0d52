import Wire

/// The process that makes a call: whose defaults and container it has, and which groups.
package struct Client: Hashable, Sendable {
  /// Which suites are the ones that other processes and builds reach by the same name.
  package enum SharedSuites: Hashable, Sendable {
    case allBut(Set<String>)
    /// Those with a name such as an app group has.
    case namedAsGroups
    case entitled
  }

  /// The bundle id, which names the standard defaults and the container.
  package var app: String
  /// Every entitled access group. The first is where an add with no group goes.
  package var groups: [String]
  /// App groups that an earlier build had and this one lacks.
  package var lostAppGroups: Set<String> = []
  package var sharedSuites: SharedSuites = .allBut([])
  /// The class that its entitlements give to new files in its own container.
  package var defaultFileProtection: FileProtection?

  package init(app: String, groups: [String]) {
    self.app = app
    self.groups = groups
  }

  /// Orders the groups as iOS does: keychain groups, the application id, then app groups.
  package init(app: String, team: String, declaredGroups: [String]) {
    let appGroups = declaredGroups.filter(Self.isAppGroup)
    let keychainGroups = declaredGroups.filter { !Self.isAppGroup($0) }
    var seen: Set<String> = []
    let all = keychainGroups + ["\(team).\(app)"] + appGroups
    self.init(app: app, groups: all.filter { seen.insert($0).inserted })
  }

  package var appGroups: [String] { groups.filter(Self.isAppGroup) }

  /// Whether the files of its own container cannot be opened while the device is locked.
  package var locksOwnFiles: Bool {
    defaultFileProtection == .complete || defaultFileProtection == .completeUnlessOpen
  }

  static func isAppGroup(_ name: String) -> Bool { name.hasPrefix("group.") }

  /// Where a suite is kept. Without its group, the name gives a private suite that starts empty.
  package func domain(ofSuite suite: String?) -> String {
    guard let suite else { return app }
    return shares(suite) ? suite : privateDomain(ofSuite: suite)
  }

  package func privateDomain(ofSuite suite: String) -> String { "\(suite) (private to \(app))" }

  private func shares(_ suite: String) -> Bool {
    guard !lostAppGroups.contains(suite) else { return false }
    return switch sharedSuites {
    case .allBut(let names): !names.contains(suite)
    case .namedAsGroups: Self.isAppGroup(suite)
    case .entitled: groups.contains(suite)
    }
  }
}
