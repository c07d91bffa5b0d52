import Basics
import DeviceModel
import Results
import Scenarios
import Wire

/// A scenario with its places resolved, its values drawn and its steps compiled.
struct Plan: Sendable {
  let scenario: Scenario
  let seed: UInt64
  private(set) var secrets: [TrackedSecret]
  /// For each release, its app and then its extensions.
  let programs: [[Runnable]]

  init(_ scenario: Scenario, seed: UInt64) throws(InputError) {
    let scenario = scenario.withPrivateSuites
    guard let first = scenario.builds.first, let last = scenario.builds.last,
      scenario.secrets.isEmpty || scenario.builds.count > 1
    else {
      throw InputError("a scenario needs an old build and a new one", at: scenario.position)
    }
    self.scenario = scenario
    self.seed = seed
    let oldValues = scenario.secretValues(seed: seed)
    let newValues = scenario.newValues(seed: seed)
    let secrets = scenario.secrets.enumerated().map { index, secret in
      TrackedSecret(
        secret, id: SecretID(index: index), values: (oldValues[index], newValues[index]),
        clients: (first.app.client, last.app.client))
    }
    self.secrets = secrets
    programs = scenario.builds.enumerated().map { stage, release in
      ([release.app] + release.extensions).map {
        Runnable($0, stage: stage, scenario: scenario, tracked: secrets, seed: seed)
      }
    }
  }

  subscript(id: SecretID) -> TrackedSecret {
    get { secrets[id.index] }
    set { secrets[id.index] = newValue }
  }

  var lastStage: Int { programs.count - 1 }
  /// The app under test and its extensions.
  var programsUnderTest: [Runnable] { programs[lastStage] }
  var app: Runnable { programs[lastStage][0] }
  var extensions: ArraySlice<Runnable> { programsUnderTest.dropFirst() }
  /// The secrets to which the checks on loss apply.
  var survivors: [TrackedSecret] { secrets.filter(\.mustSurvive) }

  /// Every save and sign-out that the build under test can be asked for.
  var actions: [(program: Runnable, action: UserAction)] {
    programsUnderTest.flatMap { program in
      let saves = secrets.filter { program.writes.contains($0.name) }
        .map { UserAction(.save($0.newPattern.secret), of: $0) }
      let erasures = secrets.filter { program.erases.contains($0.name) }
        .map { UserAction(.erase, of: $0) }
      return (saves + erasures).map { (program, $0) }
    }
  }

  /// The releases that a user of `stage` can update to, the newest first.
  func successors(of stage: Int) -> [Int] {
    scenario.skipsBuilds ? Array((stage + 1...lastStage).reversed()) : [stage + 1]
  }

  func label(_ slot: Slot, in store: Store) -> String {
    Label.of(slot, store[slot], client: app.client)
  }

  func list(_ slots: [Slot], in store: Store) -> String {
    slots.map { label($0, in: store) }.sorted().joined(separator: " and ")
  }

  /// Whether some secret's `from` or `to` names the slot.
  func declares(_ slot: Slot, _ entry: Entry?) -> Bool {
    secrets.contains { $0.isPlaced(at: slot, entry) }
  }

  /// An ignored keychain place covers every item with the attributes that it gives.
  func ignores(_ slot: Slot, _ entry: Entry?) -> Bool {
    scenario.ignored.contains { place in
      guard case .keychain(let ignored) = place else {
        return programsUnderTest.contains { Address(place, client: $0.client).names(slot, entry) }
      }
      guard let item = entry?.item, item.itemClass == ignored.itemClass else { return false }
      return ignored.attributes.allSatisfy { item.attributes[$0.key]?.matches($0.value) == true }
    }
  }
}
