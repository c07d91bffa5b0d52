import Basics
import Foundation

/// What cannot be answered while a stand-in takes the place of the team or the bundle id.
extension EntitlementsComparison {
  /// A literal prefix on one side and a variable on the other may well be the same group.
  func refuseToGuessTeam() throws(InputErrors) {
    let prefix = AppEntitlements.standInTeam
    for lost in app.groups.lost {
      for gained in app.groups.gained
      where (lost.hasPrefix(prefix) || gained.hasPrefix(prefix))
        && lost.dropFirst(prefix.count) == gained.dropFirst(prefix.count)
      {
        let literal = lost.hasPrefix(prefix) ? gained : lost
        throw InputErrors([
          InputError(
            "whether \(literal) is in both builds depends on the unknown $(AppIdentifierPrefix)",
            help: "pass --team PREFIX, or -D AppIdentifierPrefix=PREFIX.")
        ])
      }
    }
  }

  /// An app always has the group that is named after it, so declaring that one changes nothing.
  mutating func refuseToGuessApp(_ old: AppEntitlements, _ new: AppEntitlements) throws(InputErrors)
  {
    guard old.usesStandInApp, new.usesStandInApp else {
      throw InputErrors([
        InputError(
          "only one build has a bundle id, and the answer depends on the other's",
          help: "pass --app BUNDLE_ID")
      ])
    }
    guard let team = new.team, app.groups.lost.count <= 1 else { return }
    let changed = app.groups.lost + (app.groups.defaultGroup.change.map { [$0.old, $0.new] } ?? [])
    for group in changed where group.hasPrefix(team + ".") && group != new.applicationIdentifier {
      let guess = String(group.dropFirst(team.count + 1))
      let other = BundleChange(old: old.named(guess), new: new.named(guess))
      if !app.groups.lost.isEmpty, other.groups.lost.isEmpty {
        guard !Self.couldBeBundleID(guess) else {
          throw InputErrors([
            InputError(
              "whether \(group) is lost depends on the bundle id: an app called \(guess) keeps it",
              help: "pass --app BUNDLE_ID, or compare files that lie in their Xcode project")
          ])
        }
        notes.append("this depends on the bundle id: an app called \(guess) would keep \(group)")
        return
      }
      if app.groups.defaultGroup.change != nil, other.groups.defaultGroup.change == nil {
        app.appThatKeepsDefault = guess
      }
    }
  }

  /// Not a name that says that the group is for sharing.
  private static func couldBeBundleID(_ name: String) -> Bool {
    let words = ["shared", "keychain", "group", "common"]
    return name.contains(".") && !words.contains(where: name.lowercased().contains)
  }
}

extension AppEntitlements {
  /// The same source file, signed for an app with this bundle id.
  fileprivate func named(_ bundleID: String) -> AppEntitlements {
    var copy = self
    copy.bundleID = bundleID
    copy.applicationIdentifier = team.map { "\($0).\(bundleID)" }
    return copy
  }
}
