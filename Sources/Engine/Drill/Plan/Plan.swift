import Basics
import DeviceModel
import Results
import Scenarios
import Wire

/// A scenario with its places resolved, its values drawn and its steps compiled.
struct Plan: Sendable {
  let scenario: Scenario
  var secrets: [TrackedSecret]
  /// For each release, its app and then its extensions.
  let programs: [[Runnable]]
  let newValues: [SecretBytes]

  init(_ scenario: Scenario, seed: UInt64) throws(InputError) {
    guard let first = scenario.builds.first, let last = scenario.builds.last,
      scenario.secrets.isEmpty || scenario.builds.count > 1
    else {
      throw InputError("a scenario needs an old build and a new one", at: scenario.position)
    }
    self.scenario = scenario
    let secrets = zip(scenario.secrets, scenario.secretValues(seed: seed)).map {
      TrackedSecret($0, value: $1, first: first.app.client, last: last.app.client)
    }
    self.secrets = secrets
    newValues = scenario.newValues(seed: seed)
    programs = scenario.builds.enumerated().map { stage, release in
      ([release.app] + release.extensions).map {
        Runnable($0, stage: stage, scenario: scenario, tracked: secrets, seed: seed)
      }
    }
  }

  var lastStage: Int { programs.count - 1 }
  /// The app under test.
  var app: Runnable { programs[lastStage][0] }
  var extensions: ArraySlice<Runnable> { programs[lastStage].dropFirst() }

  /// The releases that a user of `stage` can update to, the newest first.
  func successors(of stage: Int) -> [Int] {
    scenario.skipsBuilds ? Array((stage + 1...lastStage).reversed()) : [stage + 1]
  }

  func label(_ slot: Slot, in store: Store) -> String {
    Label.of(slot, store[slot], client: app.client)
  }

  /// Whether some secret's `from` or `to` names the slot.
  func declares(_ slot: Slot, _ entry: Entry?) -> Bool {
    secrets.contains { $0.from.names(slot, entry) || $0.to.names(slot, entry) }
  }

  /// An ignored keychain place covers every item with the attributes that it gives.
  func ignores(_ slot: Slot, _ entry: Entry?) -> Bool {
    scenario.ignored.contains { place in
      guard case .keychain(let ignored) = place else {
        return programs[lastStage].contains { Address(place, client: $0.client).names(slot, entry) }
      }
      guard let item = entry?.item, item.itemClass == ignored.itemClass else { return false }
      return ignored.attributes.allSatisfy { item.attributes[$0.key]?.matches($0.value) == true }
    }
  }
}

extension Marker {
  func slot(for client: Client) -> Slot {
    .defaults(domain: client.domain(ofSuite: suite), key: key)
  }

  /// The value that `mark` writes, or that `if-marked` asks for.
  func value(at version: Int64?) -> StoredValue {
    guard case .integer = value, let version else { return value }
    return .integer(version)
  }

  static func isSatisfied(_ wanted: StoredValue, by stored: StoredValue?) -> Bool {
    guard let stored else { return false }
    guard case .integer(let version) = wanted else { return stored.matches(wanted) }
    switch stored {
    case .integer(let number): return number >= version
    case .real(let number): return number >= Double(version)
    case .bool(let flag): return (flag ? 1 : 0) >= version
    case .string(let text):
      return Int64(text.exposedText).map { $0 >= version } ?? false
    default: return false
    }
  }
}
