import AppleFormats
import Basics
import Entitlements
import Foundation
import OSSupport

/// What Xcode puts into the built bundle beside the code.
extension XcodeTarget {
  private static let generatedKeyPrefix: String = "INFOPLIST_KEY_"

  /// Info.plist with its variables expanded, and with the keys that settings generate.
  package func info() throws(InputError) -> [String: PlistValue] {
    var info: [String: PlistValue] = [:]
    if let (file, list) = try Self.infoFile(settings, project: project) {
      for (key, value) in list.root.dictionary ?? [:] {
        let position = SourcePosition(file: file, line: list.keyLines[[key]])
        info[key] = settings.expanding(value, at: position)
      }
    }
    guard try settings.isOn("GENERATE_INFOPLIST_FILE") else { return info }
    var sources = [
      "CFBundleShortVersionString": "MARKETING_VERSION",
      "CFBundleVersion": "CURRENT_PROJECT_VERSION", "CFBundleName": "PRODUCT_NAME",
    ]
    for name in settings.names where name.hasPrefix(Self.generatedKeyPrefix) {
      sources[String(name.dropFirst(Self.generatedKeyPrefix.count))] = name
    }
    for (key, name) in sources {
      guard let text = try? settings.value(name) else { continue }
      info[key] = ["YES": .bool(true), "NO": .bool(false)][text] ?? .string(text)
    }
    return info
  }

  func infoPath() throws(InputError) -> String? {
    try Self.infoPath(settings, project: project)
  }

  package func entitlementsFile() throws(InputError) -> String? {
    try settings.value("CODE_SIGN_ENTITLEMENTS").map {
      let path = Paths.join(project.folder, $0)
      return project.tree.find(path) ?? path
    }
  }

  /// What the target is signed with. With no file, that is its application id alone.
  package func entitlements() throws(InputError) -> AppEntitlements {
    guard let file = try entitlementsFile() else {
      return AppEntitlements(team: team, app: bundleID)
    }
    guard project.tree.exists(file) else {
      throw InputError(
        "the entitlements of \(name) are not there: \(file)", at: position,
        help: "run the step that makes this file, or give 'groups' in a scenario")
    }
    var variables: [String: String] = [:]
    for name in BuildVariables.names(in: try project.tree.text(of: file)) {
      variables[name] = try settings.value(name) ?? ""
    }
    return try project.tree.reading(file) { location throws(InputError) in
      try EntitlementsReader.read(location, team: team, app: bundleID, variables: variables)
    }
  }

  /// Info.plist has the last word, unless Xcode generates its keys.
  static func bundleID(_ settings: BuildSettings, project: XcodeProject) throws(InputError)
    -> String?
  {
    var identifier = try settings.value("PRODUCT_BUNDLE_IDENTIFIER")
    if try !settings.isOn("GENERATE_INFOPLIST_FILE"),
      let (file, list) = try? infoFile(settings, project: project),
      let stated = list.root["CFBundleIdentifier"]?.string
    {
      identifier = try settings.expand(stated, at: SourcePosition(file: file))
    }
    // What is left when a part comes from a file that is not committed.
    let parts = identifier?.split(separator: ".", omittingEmptySubsequences: false)
    return parts?.contains("") == false ? identifier : nil
  }

  private static func infoPath(_ settings: BuildSettings, project: XcodeProject) throws(InputError)
    -> String?
  {
    try settings.value("INFOPLIST_FILE").flatMap {
      project.tree.find(Paths.join(project.folder, $0))
    }
  }

  private static func infoFile(_ settings: BuildSettings, project: XcodeProject) throws(InputError)
    -> (path: String, list: PropertyList)?
  {
    guard let file = try infoPath(settings, project: project) else { return nil }
    guard try settings.isOn("INFOPLIST_PREPROCESS") else {
      return (file, try project.tree.reading(file, PropertyList.read))
    }
    var preprocessor = InfoPreprocessor(
      definitions: try settings.words("INFOPLIST_PREPROCESSOR_DEFINITIONS"))
    let text = try preprocessor.process(project.tree.text(of: file), in: file)
    return (file, try PropertyList.read(text: text, of: file))
  }
}
