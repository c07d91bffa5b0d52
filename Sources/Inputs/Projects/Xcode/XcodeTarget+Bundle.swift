import AppleFormats
import Basics
import Entitlements
import Foundation
import OSSupport

/// What Xcode puts into the built bundle beside the code.
extension XcodeTarget {
  /// Xcode leaves these out where they are empty, and the launcher then supplies its own.
  private static let suppliedKeys: [String] = [
    "CFBundleExecutable", "CFBundleName", "CFBundleShortVersionString", "CFBundleVersion",
  ]
  private static let identityNames: [String] = [
    "AppIdentifierPrefix", "TeamIdentifierPrefix", "DEVELOPMENT_TEAM", "CFBundleIdentifier",
    "PRODUCT_BUNDLE_IDENTIFIER",
  ]

  /// Info.plist with its variables expanded, and with the keys that settings generate.
  package func info() throws(InputError) -> [String: PlistValue] {
    var info: [String: PlistValue] = [:]
    if let file = try InfoFile(of: object, settings, project: project) {
      let settings = try settings(for: PlistValue.dictionary(file.entries).xmlText)
      for (key, value) in file.entries {
        info[key] = settings.expanding(value, at: file.position(of: key))
      }
    }
    if try settings.isOn("GENERATE_INFOPLIST_FILE") {
      info.merge(try GeneratedInfo.keys(from: settings)) { $1 }
    }
    for key in Self.suppliedKeys {
      let text = info[key]?.string
      // Code compares versions, and would not get past a name in place of one.
      let isNoVersion = key.contains("Version") && text?.contains(BuildSettings.standIn) == true
      if text == "" || isNoVersion { info[key] = nil }
    }
    return info
  }

  /// For a target of XcodeGen's that has its entitlements in the spec, that is the file.
  package func entitlementsFile() throws(InputError) -> String? {
    guard object.fields["generatedEntitlements"] == nil else {
      return project.graph.position(of: object, "generatedEntitlements").file
    }
    return try settings.value("CODE_SIGN_ENTITLEMENTS").map {
      let path = Paths.join(project.folder, $0)
      return project.tree.find(path) ?? path
    }
  }

  /// What the target is signed with. With no file, that is its application id alone.
  package func entitlements() throws(InputError) -> AppEntitlements {
    guard let file = try entitlementsFile() else {
      return AppEntitlements(team: team, app: bundleID)
    }
    if let generated = object.fields["generatedEntitlements"] {
      return try EntitlementsReader.read(
        generated, at: project.graph.position(of: object, "generatedEntitlements"), team: team,
        app: bundleID, variables: variables(in: generated.xmlText))
    }
    guard project.tree.exists(file) else {
      throw InputError(
        "the entitlements of \(name) are not there: \(file)", at: position,
        help: "run the step that makes this file, or give 'groups' in a scenario")
    }
    let variables = try variables(in: project.tree.text(of: file))
    return try project.tree.reading(file) { location throws(InputError) in
      try EntitlementsReader.read(location, team: team, app: bundleID, variables: variables)
    }
  }

  /// The settings that an entitlements file names and this target resolves, but for its ids.
  package func definedVariables(inFile path: String) -> [String: String] {
    let variables = (try? variables(in: project.tree.text(of: path))) ?? [:]
    return variables.filter { name, value in
      !Self.identityNames.contains(name) && !value.isEmpty && !value.contains(BuildSettings.standIn)
    }
  }

  /// The value of each setting that a file's text may name.
  private func variables(in text: String) throws(InputError) -> [String: String] {
    let settings = try settings(for: text)
    let named = BuildVariables.names(in: text)
    // `$(GROUP_$(FLAVOUR))` may name any that starts with GROUP_.
    let stems = text.matches(of: /\$[({](\w+)\$/).map(\.1)
    var variables: [String: String] = [:]
    for name in named + settings.names.filter({ stems.contains(where: $0.hasPrefix) }) {
      variables[name] = try settings.expand("$(\(name))", at: settings.position(of: name))
    }
    return variables
  }

  /// The bundle id, with `*` for each part that comes from a file which is not there.
  ///
  /// Info.plist has the last word, unless Xcode generates its keys.
  static func bundlePattern(
    of target: ObjectGraph.Object, _ settings: BuildSettings, project: XcodeProject
  ) throws(InputError) -> String {
    var identifier = try settings.value("PRODUCT_BUNDLE_IDENTIFIER") ?? ""
    if try !settings.isOn("GENERATE_INFOPLIST_FILE"),
      let file = try? InfoFile(of: target, settings, project: project),
      let stated = file.entries["CFBundleIdentifier"]?.string
    {
      identifier = try settings.expand(stated, at: file.position(of: "CFBundleIdentifier"))
    }
    return identifier.replacing(/(?i)unresolved[-_][\w-]*/, with: "*")
      .split(separator: ".", omittingEmptySubsequences: false).map { $0.isEmpty ? "*" : $0 }
      .joined(separator: ".")
  }

  /// A setting that a bundle's file names and no configuration assigns is passed in by whoever builds.
  private func settings(for text: String) throws(InputError) -> BuildSettings {
    let undefined = Set(BuildVariables.names(in: text)).subtracting(settings.names)
    guard !undefined.isEmpty else { return settings }
    var settings = settings
    settings.unassigned = undefined.subtracting(try SettingLevels(of: object, in: project).allNames)
    return settings
  }
}

extension PlistValue {
  fileprivate var xmlText: String { String(decoding: xmlPlist, as: UTF8.self) }
}
