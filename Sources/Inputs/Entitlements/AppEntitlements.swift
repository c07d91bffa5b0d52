import AppleFormats

/// What one app or extension may reach in the keychain.
package struct AppEntitlements: Equatable, Sendable {
  /// `keychain-access-groups`, then any associated application identifiers.
  package var keychainGroups: [String] = []
  /// `PREFIX.BUNDLE_ID`. Nil only for a nested bundle that has no entitlements.
  package var applicationIdentifier: String?
  package var appGroups: [String] = []
  package var bundleID: String?
  /// The class of new files, such as `NSFileProtectionComplete`, if the app asks for one.
  package var defaultDataProtection: String?
  /// Whether the file itself gave the application identifier, as a signed build does.
  package var statesIdentifier: Bool = false
  /// Whether `standInTeam` fills in for a prefix that nobody gave.
  package var usesStandInTeam: Bool = false
  /// Whether `standInApp` fills in for a bundle id that nobody gave.
  package var usesStandInApp: Bool = false
  /// For a nested bundle, its path in the app, such as `PlugIns/Widget.appex`.
  package var path: String = ""
  /// Extensions, App Clips and watch apps. Nil when the input cannot show them.
  package var extensions: [AppEntitlements]?
  /// What a reader should know about the input.
  package var notes: [String] = []

  package static let standInTeam: String = "TEAMID0000"
  package static let standInApp: String = "com.example.app"

  /// Every access group, in iOS's order. The first is where an add with no group goes.
  package var groups: [String] {
    var seen: Set<String> = []
    let all = keychainGroups + (applicationIdentifier.map { [$0] } ?? []) + appGroups
    return all.filter { seen.insert($0).inserted }
  }

  /// The prefix of the application identifier, without its dot.
  package var team: String? { applicationIdentifier.map { String($0.prefix { $0 != "." }) } }
}

extension AppEntitlements {
  static let identifierKeys: [String] = [
    "application-identifier", "com.apple.application-identifier",
  ]
  private static let keychainKeys: [String] = [
    "keychain-access-groups", "com.apple.developer.associated-application-identifier",
  ]
  private static let appGroupsKey: String = "com.apple.security.application-groups"
  /// The only entitlements whose values bear on the keychain.
  static let groupKeys: [String] = identifierKeys + keychainKeys + [appGroupsKey]

  /// What an app with no entitlements file is signed with.
  package init(team: String?, app: String?) {
    self.init()
    bundleID = app ?? Self.standInApp
    applicationIdentifier = "\(team ?? Self.standInTeam).\(app ?? Self.standInApp)"
    usesStandInTeam = team == nil
    usesStandInApp = app == nil
  }

  /// Applies the rules of the keychain daemon to entitlements that hold no variables.
  init(_ entries: [String: PlistValue]) {
    self.init()
    applicationIdentifier = Self.identifierKeys.compactMap { entries[$0]?.string }.first
    statesIdentifier = applicationIdentifier != nil
    bundleID = applicationIdentifier.map { String($0.drop { $0 != "." }.dropFirst()) }
    for key in Self.keychainKeys { keychainGroups += strings(key, in: entries) }
    appGroups = strings(Self.appGroupsKey, in: entries)
    defaultDataProtection = entries["com.apple.developer.default-data-protection"]?.string
    let isAppClip =
      entries["com.apple.developer.on-demand-install-capable"] == .bool(true)
      || entries["com.apple.developer.parent-application-identifiers"] != nil
    if isAppClip, !appGroups.isEmpty {
      notes.append("this is an App Clip, whose app groups are not keychain groups")
      appGroups = []
    }
    for group in groups where group.hasSuffix(".*") {
      notes.append("\(group) is compared as a name; it does not stand for other groups")
    }
  }

  private mutating func strings(_ key: String, in entries: [String: PlistValue]) -> [String] {
    guard let value = entries[key] else { return [] }
    let strings = value.array?.compactMap(\.string)
    guard let strings, strings.count == value.array?.count else {
      notes.append("\(key) is not an array of strings, so iOS ignores all of it")
      return []
    }
    return strings
  }
}
