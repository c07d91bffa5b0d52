import Basics
import Entitlements
import Foundation
import Results
import Scenarios
import YAMLTree

/// Reads the top level of a scenario.
struct ScenarioReader {
  /// With `upgrades: all`, each further build doubles the paths to explore.
  private static let buildLimit: Int = 12

  let reader: Reader

  func scenario(_ root: YAMLNode) -> LoadedScenario? {
    guard let fields = Fields(root, .scenario, reader) else { return nil }
    let fileName = NSString(string: NSString(string: root.file).lastPathComponent)
    var scenario = Scenario(
      name: reader.name(fields["name"]) ?? fileName.deletingPathExtension, position: root.position)
    let app = reader.name(fields["app"])
    let team = reader.team(fields["team"])
    var variables: [String: String] = [:]
    for entry in reader.named(fields["variables"], "a mapping from names to text") {
      variables[entry.key] = reader.text(entry.value)
    }
    let nodes = buildNodes(fields)
    let projects = ProjectIdentities(
      builds: nodes, app: app, team: team, variables: variables, reader)
    func places(of build: YAMLNode?) -> PlaceReader {
      let written = reader.team(build?["team"]) ?? team
      let team = written ?? projects.nearest(to: build)?.team ?? AppEntitlements.standInTeam
      return PlaceReader(reader: reader, team: team, variables: variables)
    }

    let declarations = SecretsReader(
      reader: reader, firstBuild: places(of: nodes.first), lastBuild: places(of: nodes.last)
    ).declarations(secrets: fields["secrets"], marker: fields["marker"])
    scenario.secrets = declarations.secrets
    scenario.marker = declarations.marker
    scenario.digests = Scenario.usualDigests
    var builds = BuildsReader(
      reader: reader, declarations: declarations, app: app, team: team, projects: projects)
    for (index, node) in nodes.enumerated() {
      builds.read(node, places: places(of: node), isLast: index == nodes.count - 1)
    }
    scenario.builds = builds.releases
    scenario.ignored = reader.list(fields["ignore"]).compactMap { places(of: nodes.last).place($0) }
    scenario.allowances = reader.list(fields["allow"]).compactMap {
      allowance($0, secrets: declarations.secretNames, builds: builds.releases.map(\.id))
    }
    readOptions(fields, into: &scenario)

    if nodes.first.map({ $0["steps"] == nil && $0["swift"] == nil }) == true {
      for secret in declarations.secrets where secret.from == .auto {
        reader.report(
          InputError(
            "'from: auto' needs a first build that stores '\(secret.name)'", at: secret.position,
            help: "give that build 'swift' or 'steps', or declare the place"))
      }
    }
    for secret in declarations.secrets
    where secret.isGenerated && nodes.first?["read"]?[secret.name] == nil {
      reader.report(secret.lackOfRead)
    }
    if nodes.count == 1, let key = fields.entry("builds")?.keyNode,
      scenario.rollsBack || !declarations.secretNames.isEmpty
    {
      reader.report(
        "an update needs two builds or more", at: key,
        help: "put '- id: old' first; with no body it writes each secret at its 'from'")
    }
    return LoadedScenario(
      scenario: scenario, pending: builds.pending, entitlementFiles: builds.entitlementFiles,
      redactedText: reader.errors.isEmpty ? reader.redaction.outline(of: root) : "")
  }

  private func buildNodes(_ fields: Fields) -> [YAMLNode] {
    let nodes = reader.list(fields["builds"])
    if let list = fields["builds"], list.items?.isEmpty == true {
      reader.report("there is no build to test", at: list)
    }
    if nodes.count > Self.buildLimit {
      reader.report(
        "more builds than the limit of \(Self.buildLimit)", at: nodes[Self.buildLimit],
        help: "leave out builds that change nothing in storage, or start from a snapshot")
    }
    // Later ones are read for their own mistakes, but not without end.
    return Array(nodes.prefix(4 * Self.buildLimit))
  }

  private func readOptions(_ fields: Fields, into scenario: inout Scenario) {
    scenario.skipsBuilds = reader.choice(fields["upgrades"], Vocabulary.skipsBuilds) ?? true
    scenario.start = reader.choice(fields["start"], Vocabulary.starts) ?? .background
    scenario.rollsBack = reader.flag(fields["rollback"]) ?? false
    scenario.warnings = Set(
      reader.list(fields["warn"]).compactMap { reader.choice($0, Vocabulary.checks) })
    scenario.tags = reader.names(fields["tags"])
    for node in reader.list(fields["reproduces"]) {
      guard let check = reader.choice(node, Vocabulary.checks) else { continue }
      if !scenario.reproduces.contains(check) { scenario.reproduces.append(check) }
    }
    if let node = fields["faults"], !reader.list(node).contains(where: { $0.text == "all" }) {
      scenario.faults = Set(reader.list(node).compactMap { reader.choice($0, Vocabulary.faults) })
    }
  }

  private func allowance(_ node: YAMLNode, secrets: [String], builds: [String]) -> Allowance? {
    guard let fields = Fields(node, .allowance, reader) else { return nil }
    func reference(_ noun: String, among known: [String]) -> String? {
      guard let node = fields[noun], let name = reader.text(node) else { return nil }
      if !known.contains(name) { reader.reportUnknown(noun, node, known: known) }
      return name
    }
    let secret = reference("secret", among: secrets)
    let build = reference("build", among: builds)
    let fault = reader.choice(fields["fault"], Vocabulary.faults)
    let reason = reader.name(fields["reason"])
    guard let check = reader.choice(fields["check"], Vocabulary.checks), let reason else {
      return nil
    }
    var allowance = Allowance(
      check: check, reason: reason.trimmingCharacters(in: .whitespacesAndNewlines),
      position: node.position)
    allowance.secret = secret
    allowance.build = build
    allowance.fault = fault
    return allowance
  }
}

extension Reader {
  /// A team prefix, which Xcode writes with its dot.
  func team(_ node: YAMLNode?) -> String? {
    guard node?.isNull == false, let team = name(node) else { return nil }
    return team.hasSuffix(".") ? String(team.dropLast()) : team
  }
}
