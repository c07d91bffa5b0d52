import AppleFormats
import Basics
import Entitlements
import Snapshots
import StoredPlists
import Wire

extension AppIdentity {
  /// From a plain folder's one Info.plist and one entitlements file. Nil if it has neither.
  ///
  /// No project defines their variables, so each has a stand-in.
  init?(_ folder: SourceFolder, in tree: ProjectTree, overrides: XcodeTarget.Overrides)
    throws(InputError)
  {
    let (infoFile, entitlementsFile) = (folder.infoFile, folder.entitlementsFile)
    guard infoFile != nil || entitlementsFile != nil else { return nil }
    var list: [String: PlistValue] = [:]
    if let infoFile { list = try tree.reading(infoFile, PropertyList.read).root.dictionary ?? [:] }
    let stated = list["CFBundleIdentifier"]?.string.flatMap { $0.contains("$") ? nil : $0 }
    let bundleID = overrides.bundleID ?? stated
    let prefix = (overrides.team ?? AppEntitlements.standInTeam) + "."
    var variables = overrides.variables
    for name in ["AppIdentifierPrefix", "TeamIdentifierPrefix"] {
      variables[name] = variables[name] ?? prefix
    }
    for name in ["PRODUCT_BUNDLE_IDENTIFIER", "CFBundleIdentifier"] {
      variables[name] = variables[name] ?? bundleID ?? AppEntitlements.standInApp
    }
    variables["DEVELOPMENT_TEAM"] = variables["DEVELOPMENT_TEAM"] ?? String(prefix.dropLast())
    for file in [infoFile, entitlementsFile].compactMap(\.self) {
      let text = (try? tree.text(of: file)) ?? ""
      for name in BuildVariables.names(in: text) {
        variables[name] = variables[name] ?? BuildSettings.standIn + name
      }
    }
    // The launcher supplies these where no project does.
    let own = list.filter {
      !$0.key.hasPrefix("CFBundle") || $0.value.string?.contains("$") != true
    }
    let settings = BuildSettings(defaults: variables)
    let position = SourcePosition(file: infoFile ?? "")
    let signed = Result { [variables] () throws(InputError) -> AppEntitlements in
      guard let entitlementsFile else {
        return AppEntitlements(team: overrides.team, app: bundleID)
      }
      return try tree.reading(entitlementsFile) { location throws(InputError) in
        try EntitlementsReader.read(
          location, team: overrides.team, app: bundleID, variables: variables)
      }
    }
    let stating = (try? signed.get()).flatMap { $0.statesIdentifier ? $0 : nil }
    self.init(
      bundleID: bundleID ?? stating?.bundleID, team: overrides.team ?? stating?.team,
      info: Self.stored(own.mapValues { settings.expanding($0, at: position) }),
      deploymentTarget: nil, entitlementsFile: entitlementsFile, entitlements: signed)
  }
}
