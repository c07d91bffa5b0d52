/// The process that makes a call: whose defaults and container it has, and which groups.
package struct Client: Hashable, Sendable {
  /// The bundle id, which names the standard defaults and the container.
  package var app: String
  /// Every entitled access group. The first is where an add with no group goes.
  package var groups: [String]

  package init(app: String, groups: [String]) {
    self.app = app
    self.groups = groups
  }

  /// Orders the groups as iOS does: keychain groups, the application id, then app groups.
  package init(app: String, team: String, declaredGroups: [String]) {
    let appGroups = declaredGroups.filter { $0.hasPrefix("group.") }
    let keychainGroups = declaredGroups.filter { !$0.hasPrefix("group.") }
    var seen: Set<String> = []
    let all = keychainGroups + ["\(team).\(app)"] + appGroups
    self.init(app: app, groups: all.filter { seen.insert($0).inserted })
  }
}
