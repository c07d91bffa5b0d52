import Basics
import Declarations
import DeviceModel
import Probes
import Scenarios

/// Finds the moves from places that only the new code names, for the users of older releases.
struct Planter {
  /// The moves that one script makes from one state.
  struct Found {
    let title: String
    let script: Script
    /// What is called after the launch, where that does not make the moves itself.
    let mover: Probe?
    let sighting: Sighting
  }

  private static let mostMovers: Int = 24
  private static let mostOthers: Int = 8

  private let version: Version
  private let roles: Roles
  private(set) var found: [Found] = []
  /// Values that were taken from their place and could not be followed.
  private(set) var doubts: [(origin: Slot, reason: NoVerdict)] = []
  /// The lines that led to the write of some move.
  private var movingLines: [SourcePosition] = []
  private var code: AppCode { version.code }

  /// Only inside the version's `explore`.
  init(_ version: Version, roles: Roles) throws {
    self.version = version
    self.roles = roles
    if roles.launch.launch.contains(where: { $0.probe.effects.overlaps(.writesKeychain) }) {
      try search(roles.launch, mover: nil)
    }
    for probe in candidates.prefix(Self.mostMovers) {
      let beneath = code.graph.descendants(of: [probe.entity]).filter(code.storage.mayMove)
      guard beneath.isEmpty || !beneath.allSatisfy({ movingLines.contains(where: $0.contains) })
      else { continue }
      try search(Script(launch: roles.launch.launch + [Call(probe)]), mover: probe)
    }
  }

  /// The calls that lead to code which may move a value, the highest first.
  private var candidates: [Probe] {
    let writers = Set(
      roles.saves.filter { !$0.secrets.contains(where: \.isGenerated) }.compactMap(\.writer?.probe))
    let readers = Set(roles.secrets.flatMap(\.topReadings).map(\.probe))
    let probes = code.probes.filter { probe in
      // The search can get a move past a step that stops, by the flag which guards that step.
      let mayRun = version.finished.contains(probe) || code.movers.contains(probe.entity)
      return (probe.isDirect || probe.isExcerpt) && mayRun && !writers.contains(probe)
        && probe.effects.overlaps(.writesKeychain)
        && (readers.contains(probe) || code.storage.callers.isCalled(probe.entity))
    }
    let found = probes.map { (probe: $0, beneath: code.graph.descendants(of: [$0.entity])) }
      .sorted { $0.beneath.count > $1.beneath.count }
    let moving = found.filter { !$0.beneath.isDisjoint(with: code.movers) }.map(\.probe)
    // An update of an item in place, or a library's own migration, shows no value being handed on.
    let others = found.map(\.probe).filter {
      !$0.takesValue && !code.launchPath.contains($0.entity)
    }
    return (moving + others.prefix(Self.mostOthers)).distinct
  }

  private mutating func search(_ script: Script, mover: Probe?) throws {
    let roots = mover.map { [$0.entity] } ?? script.launch.map(\.probe.entity)
    let beneath = code.graph.descendants(of: roots)
    let near = (code.movers + code.graph.entities).filter {
      beneath.contains($0) && !$0.file.isDependency
    }
    let called = near.flatMap { entity in
      entity.mentions.flatMap { code.storage.resolver.resolve($0.chain, in: entity) }.flatMap(
        \.targets)
    }
    let shapes = ShapeReader(
      code.storage.resolver, entities: (near + called.filter { !$0.isType }).distinct
    ).shapes
    let finder = try MoveFinder(
      as: version.client, shapes: shapes, isInVain: { [version] in version.build.willGrow }
    ) {
      [version] store, seed in try version.observe(script, on: store, seed: seed)
    }
    guard !version.build.willGrow else { return }
    for sighting in finder.sightings {
      let known = found.flatMap(\.sighting.moves)
      guard sighting.moves.contains(where: { move in !known.contains(where: move.isSame) }) else {
        continue
      }
      let lines = sighting.moves.flatMap { version.lines(at: $0.writeSite) }
      movingLines += lines
      let maker =
        lines.compactMap { line in code.movers.first { $0.contains(line) } }.first
        ?? lines.compactMap { line in
          near.first { !code.storage.wrappers.isWrapper($0) && $0.contains(line) }
        }.first
      found.append(
        Found(
          title: (maker ?? mover?.entity)?.title ?? "the launch", script: script, mover: mover,
          sighting: sighting))
    }
    for hindrance in finder.obstacles {
      var device = Device(store: Store())
      guard let (place, reason) = doubt(about: hindrance),
        let slot = Plant(.data, at: place).store(on: &device, as: version.client)
      else { continue }
      doubts.append((slot, reason))
    }
  }

  private func doubt(about hindrance: Hindrance) -> (Place, NoVerdict)? {
    func label(_ place: Place) -> String { place.label(for: version.client) }
    switch hindrance {
    case .refused(let place, let status, let site):
      let reason = "the keychain refuses the value from \(label(place)) with \(status.code)"
      return (
        place, NoVerdict(reason, at: version.scripted(Script()).frames(at: site).first?.position)
      )
    case .transformed(let place, let site):
      let reason =
        "the value at \(label(place)) is removed, and what is stored instead does not resemble it"
      return (
        place, NoVerdict(reason, at: version.scripted(Script()).frames(at: site).first?.position)
      )
    case .unfinished, .avoided, .tooManyPlaces:
      // The ledger lists the code that these kept from running.
      return nil
    }
  }
}
