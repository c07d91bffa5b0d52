import Basics
import Entitlements
import OSSupport
import Scenarios

/// A target of an Xcode project, as one configuration builds it for an iPhone.
package struct XcodeTarget: Sendable {
  package enum Kind: Sendable {
    case app
    case appExtension
    case library
    case tests
    /// An App Clip, a watch app, a tool or a bundle of resources.
    case other
  }

  /// What the user says in place of the project.
  package struct Overrides: Sendable {
    package var configuration: String?
    package var bundleID: String?
    package var team: String?
    package var variables: [String: String] = [:]

    package init(configuration: String? = nil) {
      self.configuration = configuration
    }
  }

  /// With a setting's name after it, the value of one that only an absent file could give.
  package static let unresolvedPrefix: String = BuildSettings.standIn

  package let name: String
  package let kind: Kind
  package let position: SourcePosition
  package let configurations: [String]
  /// The one that it is built with.
  package let configuration: String
  package let buildsForIOS: Bool
  package let moduleName: String
  /// Nil where the project leaves it to a file that is not committed.
  package let bundleID: String?
  /// What the project says of the bundle id, with `*` for what it leaves to such a file.
  package let bundlePattern: String
  package let team: String?
  let settings: BuildSettings
  let object: ObjectGraph.Object
  let project: XcodeProject
  private let overrides: Overrides

  init(_ object: ObjectGraph.Object, of project: XcodeProject, overrides: Overrides)
    throws(InputError)
  {
    self.object = object
    self.project = project
    self.overrides = overrides
    name = object["name"] ?? object.id
    kind = Self.kind(ofProduct: object["productType"] ?? "")
    position = project.graph.position(of: object)
    let levels = try SettingLevels(of: object, in: project)
    configurations = levels.configurations
    configuration = levels.configuration(for: overrides.configuration)
    var settings = try levels.settings(for: configuration)
    settings.override(with: overrides.variables)
    buildsForIOS = try Self.buildsForIOS(settings, kind: kind)
    moduleName = try (settings.value("SWIFT_MODULE_NAME") ?? name).moduleIdentifier
    let statedTeam = try settings.value("DEVELOPMENT_TEAM")
    bundlePattern = try Self.bundlePattern(of: object, settings, project: project)
    team = overrides.team ?? statedTeam.flatMap { $0.contains(BuildSettings.standIn) ? nil : $0 }
    bundleID = overrides.bundleID ?? (bundlePattern.contains("*") ? nil : bundlePattern)
    let prefix = (team ?? AppEntitlements.standInTeam) + "."
    let identifier = bundleID ?? AppEntitlements.standInApp
    settings.override(with: [
      "AppIdentifierPrefix": prefix, "TeamIdentifierPrefix": prefix,
      "DEVELOPMENT_TEAM": String(prefix.dropLast()), "CFBundleIdentifier": identifier,
      "PRODUCT_BUNDLE_IDENTIFIER": identifier,
    ])
    settings.override(with: overrides.variables)
    self.settings = settings
  }

  /// The .xcodeproj that it is in.
  package var projectPath: String { project.path }

  /// The xcconfig files that a build of it needs and that are not there, each where it is named.
  package var absentFiles: [Located<String>] { settings.absentFiles }

  func isSame(as other: XcodeTarget) -> Bool {
    name == other.name && Paths.absolute(projectPath) == Paths.absolute(other.projectPath)
  }

  /// The same target in another configuration.
  func built(as configuration: String) throws(InputError) -> XcodeTarget {
    guard configuration != self.configuration else { return self }
    var overrides = overrides
    overrides.configuration = configuration
    return try XcodeTarget(object, of: project, overrides: overrides)
  }

  package func swiftSettings() throws(InputError) -> SwiftSettings { try SwiftSettings(settings) }

  package func deploymentTarget() throws(InputError) -> OSVersion? {
    try settings.value("IPHONEOS_DEPLOYMENT_TARGET").flatMap(OSVersion.init)
  }

  /// The code that it compiles, in any language. Files that a build step has yet to make are left out.
  package func sources() throws(InputError) -> [String] {
    let graph = project.graph
    let phases = try graph.required("buildPhases", of: object)
      .filter { $0.isa == "PBXSourcesBuildPhase" }
    let listed = phases.flatMap { graph.children("files", of: $0) }.filter { buildFile in
      let platforms =
        buildFile["platformFilter"].map { [$0] } ?? buildFile.strings("platformFilters")
      return platforms.isEmpty || platforms.contains("ios")
    }.compactMap { project.path(of: graph[$0["fileRef"]]) }
    let synchronized = project.synchronizedFolders.flatMap {
      $0.files(of: object, sourcePhases: phases.map(\.id))
    }
    let excluded = try settings.knownWords("EXCLUDED_SOURCE_FILE_NAMES")
    let included = try settings.knownWords("INCLUDED_SOURCE_FILE_NAMES")
    var seen: Set<String> = []
    return (listed + synchronized).filter(ProjectTree.isSource).compactMap(project.tree.find)
      .filter { !Self.matches($0, anyOf: excluded) || Self.matches($0, anyOf: included) }
      .filter { seen.insert($0).inserted }
  }

  /// The names of the targets that it is built after.
  var dependencyNames: [String] {
    let graph = project.graph
    return graph.children("dependencies", of: object).compactMap {
      graph[$0["target"]]?["name"] ?? $0["name"]
    }
  }

  /// A pattern is compared with as many of the path's last parts as it has.
  private static func matches(_ path: String, anyOf patterns: [String]) -> Bool {
    patterns.contains { pattern in
      let wanted = Paths.components(of: pattern).filter { $0 != "." }
      let parts = Paths.components(of: path).suffix(wanted.count)
      return !wanted.isEmpty && parts.count == wanted.count
        && zip(parts, wanted).allSatisfy { Glob.matches(name: $0, pattern: $1) }
    }
  }

  private static func kind(ofProduct type: String) -> Kind {
    switch type.split(separator: ".").dropFirst(3).joined(separator: ".") {
    case "application": .app
    case "framework", "framework.static", "library.static", "library.dynamic": .library
    case "bundle.unit-test", "bundle.ui-testing", "bundle.ocunit-test": .tests
    case let type where type.hasPrefix("app-extension") || type == "extensionkit-extension":
      .appExtension
    default: .other
    }
  }

  private static func buildsForIOS(_ settings: BuildSettings, kind: Kind) throws(InputError) -> Bool
  {
    let sdk = try settings.value("SDKROOT") ?? "auto"
    let platforms = try settings.words("SUPPORTED_PLATFORMS").filter {
      !$0.hasPrefix(BuildSettings.standIn)
    }
    // A watch, TV or Mac target often inherits the project's list, which its SDK outranks.
    if ["watch", "appletv", "xr", "driverkit"].contains(where: sdk.hasPrefix) { return false }
    let inheritsList = settings.isSet("SDKROOT", above: "SUPPORTED_PLATFORMS")
    if kind == .app, inheritsList, sdk.hasPrefix("macosx") { return false }
    return platforms.isEmpty ? !sdk.hasPrefix("macosx") : platforms.contains("iphoneos")
  }
}
