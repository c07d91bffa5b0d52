import DeviceModel
import Scenarios
import Wire

/// Finds what a build migrates by running it: sees where it looks, plants a value there, runs it
/// again, and follows the value.
struct MoveFinder {
  /// A state, and the places in which to try a value next.
  private struct Step {
    let trial: Trial
    let looks: [Place]
    let depth: Int
  }

  private static let mostLaunches: Int = 4000
  /// Enough that a search which will be done again first shows most of what it lacks.
  private static let mostLaunchesInVain: Int = 300
  /// How many values deep one may lead to the next, as a version to a list to an account's item.
  private static let deepestChain: Int = 4

  private let launch: (Store, _ seed: UInt64) throws -> Observation
  let client: Client
  private let shapes: [ValueShape]
  private let isInVain: () -> Bool
  private var launches: Int = 0
  private var pending: ArraySlice<Step> = []
  private var seenLooks: Set<Place> = []
  private var seenSites: Set<CallSite> = []
  /// Each shows moves that no earlier one does.
  private var found: [Trial] = []
  private(set) var sightings: [Sighting] = []
  var obstacles: [Hindrance] = []
  /// Where values were seen to move from in launches that did not run to their end.
  private var unfinishedSources: Set<Place> = []

  /// `shapes` are those of the types that the code decodes. `isInVain` says that the caller will search again.
  init(
    as client: Client, shapes: [ValueShape], isInVain: @escaping () -> Bool = { false },
    launching launch: @escaping (Store, _ seed: UInt64) throws -> Observation
  ) throws {
    self.isInVain = isInVain
    self.launch = launch
    self.client = client
    self.shapes = shapes
    guard let empty = try run([]) else { return }
    let start = try finishing(empty)
    if let failure = start.failure { obstacles.append(.unfinished(failure)) }
    _ = isNew(start)
    pending = [Step(trial: start, looks: start.looks, depth: 1)]
    while hasLaunchesLeft, let step = pending.popFirst() { try explore(step) }
    if launches >= Self.mostLaunches { obstacles.append(.tooManyPlaces) }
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

  /// Whether some move was seen only in launches that did not run to their end.
  var hasUnfinishedMove: Bool {
    !unfinishedSources.isSubset(of: sightings.flatMap(\.moves).map(\.from))
  }

  private var hasLaunchesLeft: Bool {
    launches < (isInVain() ? Self.mostLaunchesInVain : Self.mostLaunches)
  }

  mutating func run(_ plants: [Plant], seed: UInt64 = 0) throws -> Trial? {
    launches += 1
    return try Trial(of: plants, as: client) { [launch] in try launch($0, seed) }
  }

  /// Plants in each of `looks`, and queues the trials that go further.
  private mutating func explore(_ step: Step) throws {
    let base = step.trial
    var harmless: [Plant] = []
    var untried: [(place: Place, forms: [ValueForm], isInert: Bool)] = []
    for place in step.looks {
      let forms = ValueForm.all(for: place, shapes: shapes, marker: base.marker(at: place))
      let plant = Plant(forms[0], at: place)
      guard let trial = try attempt([plant], after: step), !trial.hasMove(from: place) else {
        continue
      }
      if Set(trial.looks).isSuperset(of: base.looks.filter { $0 != place }) {
        harmless.append(plant)
      }
      untried.append((place, Array(forms.dropFirst()), trial.sites == base.sites))
    }
    // Most forms mean nothing to most places, which one launch for each form shows.
    let inert = untried.filter(\.isInert)
    var isTelling: [ValueForm: Bool] = [:]
    for form in inert.flatMap(\.forms) where isTelling[form] == nil && inert.count > 1 {
      let plants = inert.filter { $0.forms.contains(form) }.map { Plant(form, at: $0.place) }
      let trial = try run(base.plants + plants)
      isTelling[form] = trial?.sites != base.sites || trial?.moves.count != base.moves.count
    }
    for (place, forms, isInert) in untried where hasLaunchesLeft {
      for form in forms where !isInert || isTelling[form] != false {
        if try attempt([Plant(form, at: place)], after: step)?.hasMove(from: place) == true {
          break
        }
      }
    }
    // Some code moves nothing unless it finds several values, such as a name and a password.
    for group in Self.groups(of: harmless) where group.count > 1 { try attempt(group, after: step) }
  }

  @discardableResult private mutating func attempt(_ plants: [Plant], after step: Step) throws
    -> Trial?
  {
    guard let trial = try run(step.trial.plants + plants) else { return nil }
    try record(trial)
    let known = seenLooks
    if isNew(trial), step.depth < Self.deepestChain {
      let unseen = trial.looks.filter { !known.contains($0) }
      let isPastGuard =
        plants.allSatisfy(\.samples.isEmpty) || !trial.hasMove(from: plants[0].place)
      // Past a guard, a place that was already tried may matter at last.
      let looks = unseen.isEmpty && isPastGuard ? trial.looks : unseen
      pending.append(Step(trial: trial, looks: looks, depth: step.depth + 1))
    }
    return trial
  }

  /// Keeps a trial that shows a new move.
  private mutating func record(_ first: Trial) throws {
    if first.moves.isEmpty, let obstacle = first.lostTrail { obstacles.append(obstacle) }
    let known = found.flatMap(\.moves)
    let sources = first.moves.map(\.from).filter { source in !known.contains { $0.from == source } }
    guard !sources.isEmpty else { return }
    let trial = try decodable(first, at: sources)
    let new = trial.moves.filter { sources.contains($0.from) }
    let finished = try finishing(trial, keeping: new)
    if let failure = finished.failure {
      obstacles.append(.unfinished(failure))
      unfinishedSources.formUnion(sources)
    } else {
      found.append(try settling(finished, keeping: new))
    }
  }

  /// Code may copy any bytes and decode them only afterwards. A shape that takes it down another
  /// path is what a real device holds, and bare text would look to it like a damaged value.
  private mutating func decodable(_ trial: Trial, at sources: [Place]) throws -> Trial {
    var trial = trial
    for (index, plant) in trial.plants.enumerated() where sources.contains(plant.place) {
      guard plant.form == .text || plant.form == .data else { continue }
      for shape in shapes {
        var plants = trial.plants
        plants[index] = Plant(ValueForm(shape: shape, encoding: .json), at: plant.place)
        guard let shaped = try run(plants), shaped.failure == nil, shaped.sites != trial.sites,
          sources.allSatisfy(shaped.hasMove)
        else { continue }
        trial = shaped
        break
      }
    }
    return trial
  }

  /// Whether a trial looked somewhere or made some call that none before it did.
  private mutating func isNew(_ trial: Trial) -> Bool {
    let counts = (seenLooks.count, seenSites.count)
    seenLooks.formUnion(trial.looks)
    seenSites.formUnion(trial.sites)
    return counts != (seenLooks.count, seenSites.count)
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
