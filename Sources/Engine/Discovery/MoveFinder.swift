import DeviceModel
import Scenarios
import Wire

/// Finds what a build migrates by running it: sees where it looks, plants a value there, runs it
/// again, and follows the value.
package struct MoveFinder {
  private static let mostLaunches: Int = 4000
  /// How many values deep one may lead to the next, as a version to a list to an account's item.
  private static let deepestChain: Int = 4

  let build: any Build
  let client: Client
  private let shapes: [ValueShape]
  private var launches: Int = 0
  private var seenLooks: Set<Place> = []
  private var seenSites: Set<CallSite> = []
  /// Each shows moves that no earlier one does.
  private var found: [Trial] = []
  package private(set) var sightings: [Sighting] = []
  package internal(set) var obstacles: [Obstacle] = []

  /// `shapes` are those of the types that the code decodes.
  package init(of build: any Build, as client: Client, shapes: [ValueShape]) throws {
    self.build = build
    self.client = client
    self.shapes = shapes
    guard let empty = try run([]) else { return }
    let start = try finishing(empty)
    if let failure = start.failure { obstacles.append(.unfinished(failure)) }
    _ = isNew(start)
    var pending = [(trial: start, looks: start.looks, depth: 1)][...]
    while let (trial, looks, depth) = pending.popFirst() {
      guard launches < Self.mostLaunches else {
        obstacles.append(.tooManyPlaces)
        break
      }
      let next = try explore(looks, after: trial)
      if depth < Self.deepestChain { pending += next.map { ($0.trial, $0.looks, depth + 1) } }
    }
    sightings = try merged(found).map { try sighting(of: $0) }
    // A value that was followed in one form need not be in every other.
    let sources = sightings.flatMap(\.moves).map(\.from)
    obstacles.removeAll { obstacle in
      switch obstacle {
      case .refused(let place, _, _), .transformed(let place, _): sources.contains(place)
      case .unfinished, .avoided, .tooManyPlaces: false
      }
    }
  }

  package static func launchOnEmptyDevice(_ build: any Build, as client: Client) throws {
    _ = try Trial(of: build, as: client, on: [])
  }

  /// Those of `places` at which a launch on an empty device leaves exactly `text`.
  package static func places(
    _ places: [Place], leftHolding text: String, by build: any Build, as client: Client
  ) throws -> [Place] {
    guard let trial = try Trial(of: build, as: client, on: []), trial.failure == nil else {
      return []
    }
    return places.filter { place in
      var device = Device(store: Store())
      let slot = Plant(.text, at: place).store(on: &device, as: client)
      return slot.flatMap { trial.after[$0]?.value?.bytes } == SecretBytes(utf8: text)
    }
  }

  mutating func run(_ plants: [Plant], seed: UInt64 = 0) throws -> Trial? {
    launches += 1
    return try Trial(of: build, as: client, on: plants, seed: seed)
  }

  /// Plants in each of `looks`, and gives the trials that went further, with what to try after each.
  private mutating func explore(_ looks: [Place], after base: Trial) throws -> [(
    trial: Trial, looks: [Place]
  )] {
    var next: [(trial: Trial, looks: [Place])] = []
    var harmless: [Plant] = []
    func note(_ trial: Trial, by finder: inout MoveFinder) {
      let known = finder.seenLooks
      guard finder.isNew(trial) else { return }
      // Past a guard, a place that was already tried may matter at last.
      let unseen = trial.looks.filter { !known.contains($0) }
      next.append((trial, unseen.isEmpty ? trial.looks : unseen))
    }
    for place in looks where launches < Self.mostLaunches {
      for (index, form) in forms(for: place, in: base).enumerated() {
        let plant = Plant(form, at: place)
        guard let trial = try run(base.plants + [plant]) else { break }
        let moved = try record(trial)
        note(trial, by: &self)
        if moved, trial.moves.contains(where: { $0.from == place }) { break }
        if index == 0, Set(trial.looks).isSuperset(of: base.looks.filter { $0 != place }) {
          harmless.append(plant)
        }
      }
    }
    // Some code moves nothing unless it finds several values, such as a name and a password.
    for group in Self.groups(of: harmless) where group.count > 1 {
      guard let trial = try run(base.plants + group) else { continue }
      try record(trial)
      note(trial, by: &self)
    }
    return next
  }

  /// Keeps a trial that shows a new move, and says whether it shows any.
  @discardableResult private mutating func record(_ trial: Trial) throws -> Bool {
    let moves = trial.moves
    guard !moves.isEmpty else {
      if let obstacle = trial.lostTrail { obstacles.append(obstacle) }
      return false
    }
    let known = found.flatMap(\.moves)
    let new = moves.filter { move in !known.contains { $0.from == move.from } }
    guard !new.isEmpty else { return true }
    let finished = try finishing(trial, keeping: new)
    if let failure = finished.failure {
      obstacles.append(.unfinished(failure))
    } else {
      found.append(try settling(finished, keeping: new))
    }
    return true
  }

  /// Whether a trial looked somewhere or made some call that none before it did.
  private mutating func isNew(_ trial: Trial) -> Bool {
    let counts = (seenLooks.count, seenSites.count)
    seenLooks.formUnion(trial.looks)
    seenSites.formUnion(trial.calls.map(\.site))
    return counts != (seenLooks.count, seenSites.count)
  }

  /// The likeliest first.
  private func forms(for place: Place, in trial: Trial) -> [ValueForm] {
    let simple: [ValueShape] = [.leaf(.text), .list(.leaf(.text))]
    let encoded =
      (shapes + simple).map { ValueForm(shape: $0, encoding: .json) }
      + shapes.map { ValueForm(shape: $0, encoding: .propertyList) }
    let uuid = ValueForm(shape: .leaf(.uuid))
    guard case .defaults = place else { return [.data] + encoded + [uuid] }
    let guards: [StoredValue] = [.bool(true), .text("0.1"), .text("1.0"), .integer(1_000_000)]
    // The launch's own "done" says what kind of value belongs here, and the versions before it.
    switch trial.markers.first(where: { $0.place == place })?.value {
    case .bool(let flag): return [.constant(.bool(flag)), .constant(.bool(!flag))]
    case .integer(let version) where version > 0:
      return Set((1...min(version, 8)) + [version - 1]).sorted().map { .constant(.integer($0)) }
    default: break
    }
    let plain = (shapes + simple.dropFirst()).map { ValueForm(shape: $0) }
    let texts = shapes.map { ValueForm(shape: $0, encoding: .jsonText) }
    return [.text, .data] + encoded + plain + texts + [uuid] + guards.map(ValueForm.constant)
  }

  /// Everything outside the keychain together, and each keychain service with and without that.
  private static func groups(of plants: [Plant]) -> [[Plant]] {
    let outside = plants.filter { !$0.place.isInKeychain }
    var services: [(name: [StoredValue?], plants: [Plant])] = []
    for plant in plants {
      guard case .keychain(let item) = plant.place else { continue }
      let name = [item.attributes[.service], item.attributes[.accessGroup]]
      if let index = services.firstIndex(where: { $0.name == name }) {
        services[index].plants.append(plant)
      } else {
        services.append((name, [plant]))
      }
    }
    return [outside] + services.map(\.plants) + services.map { outside + $0.plants }
  }
}
