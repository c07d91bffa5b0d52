import DeviceModel
import Entitlements
import Projects
import Scenarios
import Wire
import YAMLTree

/// Reads the entries of `builds`, one after another.
struct BuildsReader {
  /// Who a program runs as.
  private struct Identity {
    var client: Client
    var team: String
    /// Its groups apart from the application id, which its extensions get unless they name theirs.
    var declaredGroups: [String]
    var entitlementsFile: String?
  }

  private let reader: Reader
  private let declarations: Declarations
  private let app: String?
  private let team: String?
  private let projects: ProjectIdentities
  private var version: BundleVersion = BundleVersion()
  private(set) var releases: [Release] = []
  private(set) var pending: [PendingBody] = []
  private(set) var entitlementFiles: [Int: String] = [:]

  init(
    reader: Reader, declarations: Declarations, app: String?, team: String?,
    projects: ProjectIdentities
  ) {
    self.reader = reader
    self.declarations = declarations
    self.app = app
    self.team = team
    self.projects = projects
  }

  mutating func read(_ node: YAMLNode, places: PlaceReader, isLast: Bool) {
    guard let fields = Fields(node, .build, reader) else { return }
    let id = reader.name(fields["id"])
    if let node = fields["id"], let twin = releases.first(where: { $0.id == id }) {
      reader.report(
        "duplicate build id \(reader.redaction.shown(node)); it is also on line "
          + "\(twin.app.position.line ?? 0)", at: node)
    }
    version.advance(toBuild: id ?? "")
    if isLast, let key = fields.entry("snapshot")?.keyNode {
      reader.report(
        "the last build is under test, so it cannot be a snapshot", at: key,
        help: "a snapshot stands for an earlier build; add the new build after it")
    }
    let operands = OperandReader(places: places, declarations: declarations, mayUseSecrets: !isLast)
    let project = projects.nearest(to: node)
    var owner = identity(
      fields,
      app: reader.name(fields["app"]) ?? app ?? project?.bundleID ?? AppEntitlements.standInApp,
      team: reader.team(fields["team"]) ?? team ?? project?.team, inherited: [], project: project,
      places: places)
    owner.client.lostAppGroups = Set(releases.flatMap(\.app.client.appGroups))
      .subtracting(owner.client.appGroups)
    entitlementFiles[releases.count] = owner.entitlementsFile
    var release = Release(
      id: id ?? "",
      app: program(fields, client: owner.client, project: projects.own(of: node), operands))
    release.events = reader.list(fields["before"]).compactMap {
      reader.choice($0, Vocabulary.events)
    }
    for entry in reader.named(fields["processes"], "a mapping from names to processes") {
      guard let fields = Fields(entry.value, .process, reader) else { continue }
      let project = projects.identity(ofProcess: entry.value, team: owner.team)
      let app =
        reader.name(fields["app"]) ?? project?.bundleID ?? "\(owner.client.app).\(entry.key)"
      var client = identity(
        fields, app: app, team: owner.team, inherited: owner.declaredGroups, project: project,
        places: places
      ).client
      client.lostAppGroups = owner.client.lostAppGroups.subtracting(client.appGroups)
      var process = program(
        fields, client: client, project: project, operands, process: release.extensions.count)
      process.name = entry.key
      process.position = entry.keyNode.position
      release.extensions.append(process)
    }
    releases.append(release)
  }

  private func identity(
    _ fields: Fields, app: String, team: String?, inherited: [String], project: AppIdentity?,
    places: PlaceReader
  ) -> Identity {
    _ = fields.one(of: ["groups", "entitlements"], "give the groups in one way", reader)
    let groups = fields["groups"].map { reader.list($0).compactMap(places.group) } ?? inherited
    let prefix = team ?? AppEntitlements.standInTeam
    var identity = Identity(
      client: Client(app: app, team: prefix, declaredGroups: groups), team: prefix,
      declaredGroups: groups)
    if let project, project.bundleID != nil || project.entitlementsFile != nil,
      fields["groups"] == nil, fields["entitlements"] == nil
    {
      switch project.entitlements {
      case .success(let signed):
        identity.declaredGroups = signed.keychainGroups + signed.appGroups
        identity.client = Client(app: app, team: prefix, declaredGroups: identity.declaredGroups)
        identity.client.defaultFileProtection = signed.defaultDataProtection.flatMap(
          FileProtection.init)
        identity.entitlementsFile = project.entitlementsFile
      case .failure(let error): reader.report(error)
      }
    }
    guard let path = reader.existingPath(fields["entitlements"]) else { return identity }
    do {
      let read = try EntitlementsReader.read(
        path, team: team, app: app, variables: places.variables)
      identity.client = Client(app: read.bundleID ?? app, groups: read.groups)
      identity.client.defaultFileProtection = read.defaultDataProtection.flatMap(
        FileProtection.init)
      identity.team = read.team ?? prefix
      identity.declaredGroups = read.keychainGroups + read.appGroups
      identity.entitlementsFile = path
    } catch {
      reader.report(error)
    }
    return identity
  }

  private mutating func program(
    _ fields: Fields, client: Client, project: AppIdentity?, _ operands: OperandReader,
    process: Int? = nil
  ) -> Program {
    _ = fields.one(of: ["steps", "swift", "snapshot", "simulator"], "a build has one body", reader)
    var program = Program(position: fields.node.position, client: client, body: .none)
    program.declaresGroups =
      fields["groups"] != nil || fields["entitlements"] != nil || project?.entitlementsFile != nil
    var bodies: [PendingBody.Body] = []
    if let node = fields["steps"] {
      var steps = StepReader(operands)
      program.body = .steps(steps.steps(node))
    }
    if let node = fields["snapshot"], let path = reader.existingPath(node) {
      bodies.append(.snapshot(path: path, position: node.position))
    }
    if let simulator = Fields(fields["simulator"], .simulator, reader) {
      let arguments = reader.list(simulator["arguments"]).compactMap(reader.text)
      // The app is often built after the scenario is validated, so it need not exist yet.
      if let app = reader.name(simulator["app"]).map(reader.resolve) {
        let spec = SimulatorSpec(position: simulator.node.position, app: app, arguments: arguments)
        bodies.append(.simulator(spec))
      }
    }
    let accessors = AccessorEntries(
      reads: entries(bySecret: fields["read"]), accepts: entries(bySecret: fields["accepts"]),
      writes: entries(bySecret: fields["write"]), erases: entries(bySecret: fields["erase"]))
    if let swift = fields.entry("swift") {
      if var spec = SwiftReader(reader: reader).spec(swift, accessors: accessors) {
        spec.bundleID = client.app
        spec.variables = operands.places.variables
        spec.info.merge(project?.info ?? [:]) { written, _ in written }
        spec.deploymentTarget = spec.deploymentTarget ?? project?.deploymentTarget
        (spec.version, spec.buildNumber) = (version.marketing, version.build)
        if process == nil { version.adopt(spec.info) }
        spec.isExtension = process != nil
        spec.appGroups = client.appGroups
        spec.mayUseSecrets = operands.mayUseSecrets
        bodies.append(.swift(spec))
      }
    } else if !fields.hasUnknownKey {
      if let key = fields.entry("accepts")?.keyNode {
        reader.report("'accepts' needs a build with 'swift'", at: key, help: "give steps a 'read'")
      }
      let steps = AccessorReader(operands: operands)
      for entry in accessors.reads { program.readSteps[entry.key] = steps.read(entry) }
      for entry in accessors.writes { program.writeSteps[entry.key] = steps.write(entry) }
      for entry in accessors.erases { program.eraseSteps[entry.key] = steps.erase(entry) }
    }
    pending += bodies.map { PendingBody(release: releases.count, process: process, body: $0) }
    return program
  }

  /// The entries of `read`, `accepts`, `write` or `erase`.
  private func entries(bySecret node: YAMLNode?) -> [YAMLNode.Entry] {
    let entries = reader.named(node, "a mapping from the names of secrets")
    for entry in entries where !declarations.secretNames.contains(entry.key) {
      reader.reportUnknown("secret", entry.keyNode, known: declarations.secretNames)
    }
    return entries
  }
}
