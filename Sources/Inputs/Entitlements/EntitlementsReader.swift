import AppleFormats
import Basics
import Foundation

/// Reads entitlements from any file or bundle that holds them, told apart by content.
package enum EntitlementsReader {
  /// `team`, `app` and `variables` fill in what a source file leaves to Xcode; what a signed build
  /// states is never overridden. With no team or app, the stand-ins of a scenario are used.
  package static func read(
    _ path: String, team: String?, app: String?, variables: [String: String]
  ) throws(InputError) -> AppEntitlements {
    try Malformed.blaming(path) {
      if InputFile.isFolder(path) { return try read(AppBundle(in: FolderTree(path)), team: team) }
      let data = try InputFile.contents(path, limit: .max)
      if ZipArchive.matches(data) { return try read(AppBundle(in: ZipArchive(data)), team: team) }
      if MachO.matches(data) { return try main(MachO.entitlements(in: data), team: team) }
      guard data.count <= InputFile.documentLimit else {
        throw Malformed("this is neither an app's archive nor an executable")
      }
      // A failed export leaves the same as a build with none, and would seem to lose nothing.
      if let text = try? data.decodedText(), text.allSatisfy(\.isWhitespace) {
        throw Malformed(
          "the file is empty",
          help:
            "codesign prints nothing when it fails or finds no entitlements; pass the .app itself")
      }
      let document = try EntitlementsDocument(data)
      var source = SourceEntitlements(team: team, app: app, variables: variables)
      return try source.resolve(document)
    }
  }

  /// For entitlements that stand in another file, such as a project generator's.
  package static func read(
    _ entries: PlistValue, at position: SourcePosition, team: String?, app: String?,
    variables: [String: String]
  ) throws(InputError) -> AppEntitlements {
    do {
      var source = SourceEntitlements(team: team, app: app, variables: variables)
      return try source.resolve(EntitlementsDocument(entries.xmlPlist))
    } catch {
      throw InputError(error.cause, at: position, help: error.help)
    }
  }

  private static func read(_ bundle: AppBundle, team: String?) throws(Malformed) -> AppEntitlements
  {
    var app = try main(bundle.entitlements, team: team)
    app.bundleID = bundle.identifier ?? app.bundleID
    app.extensions = bundle.nested.map { nested in
      var result = signed(nested.entitlements ?? [:], team: team)
      result.path = nested.path
      result.bundleID = nested.identifier ?? result.bundleID
      if result.groups.isEmpty { result.notes.append("it is unsigned, or has no keychain access") }
      return result
    }
    return app
  }

  private static func main(_ entries: [String: PlistValue]?, team: String?) throws(Malformed)
    -> AppEntitlements
  {
    let app = signed(entries ?? [:], team: team)
    guard !app.groups.isEmpty else {
      throw Malformed(
        "the executable has no entitlements that name a group: it is unsigned, or signed without them",
        help: "build it with code signing allowed, or pass its .entitlements file")
    }
    return app
  }

  private static func signed(_ entries: [String: PlistValue], team: String?) -> AppEntitlements {
    var app = AppEntitlements(entries)
    let fake = "FAKETEAMID"
    guard app.team == fake else { return app }
    guard let team else {
      app.notes.append(
        "\(fake) is the prefix of a simulator build with no team; --team replaces it")
      return app
    }
    let renamed = { (group: String) in
      group.hasPrefix(fake + ".") ? team + group.dropFirst(fake.count) : group
    }
    app.keychainGroups = app.keychainGroups.map(renamed)
    app.appGroups = app.appGroups.map(renamed)
    app.applicationIdentifier = app.applicationIdentifier.map(renamed)
    return app
  }
}
