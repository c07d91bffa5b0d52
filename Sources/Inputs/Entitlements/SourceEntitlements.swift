import AppleFormats

/// Turns an entitlements document into groups, doing what Xcode does when it signs.
struct SourceEntitlements {
  private let team: String?
  private let app: String?
  private var variables: BuildVariables

  static let prefixNames: [String] = ["AppIdentifierPrefix", "TeamIdentifierPrefix"]
  static let appNames: [String] = ["CFBundleIdentifier", "PRODUCT_BUNDLE_IDENTIFIER"]

  init(team: String?, app: String?, variables given: [String: String]) {
    let prefix = Self.prefixNames.compactMap { given[$0] }.first
    let team = team ?? given["DEVELOPMENT_TEAM"] ?? prefix
    let bareTeam = team.map { $0.hasSuffix(".") ? String($0.dropLast()) : $0 }
    self.team = bareTeam
    self.app = app ?? Self.appNames.compactMap { given[$0] }.first
    var values = given
    for name in Self.prefixNames {
      let value = given[name] ?? bareTeam ?? AppEntitlements.standInTeam
      values[name] = value.isEmpty || value.hasSuffix(".") ? value : value + "."
    }
    values["DEVELOPMENT_TEAM"] = given["DEVELOPMENT_TEAM"] ?? bareTeam
    for name in Self.appNames { values[name] = given[name] ?? self.app }
    variables = BuildVariables(values)
  }

  mutating func resolve(_ document: EntitlementsDocument) throws(Malformed) -> AppEntitlements {
    try Self.refuseLookalikes(document.entries ?? [:])
    var entries: [String: PlistValue] = [:]
    var firstUnknownLine: Int?
    for (key, value) in (document.entries ?? [:]).sorted(by: { $0.key < $1.key }) {
      let line = document.keyLines[[key]]
      do throws(Malformed) {
        let name = try variables.expand(key)
        entries[name] = AppEntitlements.groupKeys.contains(name) ? try expand(value) : value
      } catch {
        throw Malformed(error.cause, line: line, help: error.help)
      }
      if !variables.unknown.isEmpty { firstUnknownLine = firstUnknownLine ?? line }
    }
    var result = AppEntitlements(entries)
    if !result.statesIdentifier {
      let bundleID = try variables.expand(app ?? AppEntitlements.standInApp)
      result.applicationIdentifier = try variables.expand("$(AppIdentifierPrefix)") + bundleID
      result.bundleID = bundleID
      result.usesStandInApp = app == nil
    }
    guard variables.unknown.isEmpty else { throw unknownVariables(line: firstUnknownLine) }
    result.usesStandInTeam = team == nil && result.team == AppEntitlements.standInTeam
    if document.entries?.keys.allSatisfy({ $0.hasSuffix("get-task-allow") }) != false,
      document.entries?.isEmpty != true
    {
      result.notes.append(
        "codesign showed no groups, as it does for any simulator build; pass the .app to be sure")
    }
    return result
  }

  private mutating func expand(_ value: PlistValue) throws(Malformed) -> PlistValue {
    if let text = value.string { return .string(try variables.expand(text)) }
    guard var elements = value.array else { return value }
    for index in elements.indices { elements[index] = try expand(elements[index]) }
    return .array(elements)
  }

  private func unknownVariables(line: Int?) -> Malformed {
    let names = variables.unknown
    let options = names.map { "-D \($0)=VALUE" }.joined(separator: " ")
    let alternative =
      names.contains(where: Self.appNames.contains) ? "; --app gives the bundle id" : ""
    return Malformed(
      "unknown build variable\(names.count == 1 ? "" : "s") "
        + names.map { "$(\($0))" }.joined(separator: ", "),
      line: line, help: "pass \(options), or set 'variables' in a scenario\(alternative)")
  }

  /// Another kind of property list has no groups either, and so would seem to lose none.
  private static func refuseLookalikes(_ entries: [String: PlistValue]) throws(Malformed) {
    if entries["Entitlements"] != nil { throw EntitlementsDocument.profile }
    let isEntitlement = { (key: String) in
      let isHyphenated = key.contains("-") && key.allSatisfy { $0.isLowercase || $0 == "-" }
      return key.hasPrefix("com.apple.") || key.contains("$") || isHyphenated
    }
    guard entries["CFBundleIdentifier"] == nil,
      entries.isEmpty || entries.keys.contains(where: isEntitlement)
    else {
      throw Malformed(
        "this property list holds no entitlement",
        help: "pass the .app, the .ipa or the .entitlements file")
    }
  }
}
