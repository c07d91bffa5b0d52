import Basics
import DeviceModel
import Probes
import Scenarios
import Wire

/// Finds the ways in which a version gets a value back from a store.
struct ReadingFinder {
  private static let name: String = "value"

  let version: Version
  let launch: Script

  /// The probes that may give a stored value.
  func readers(on installed: Store) throws -> QuietRuns {
    // A move's look at the old place is no sign that the app can use what is there.
    let probes = version.code.probes.filter { probe in
      probe.effects.overlaps(.reads)
        && !(probe.isLifted && version.code.movers.contains(probe.entity))
    }
    return try QuietRuns(of: probes, in: version, after: launch, on: installed) {
      launch.reading(Reading(call: Call($0)), as: Self.name)
    }
  }

  /// What a reader's result holds, after a launch. Nil if it does not run to its end.
  func parts(of call: Call, on store: Store, seed: UInt64 = 2) throws -> (
    parts: [ResultPart], launch: Observation
  )? {
    let script = launch.reading(Reading(call: call), as: Self.name)
    let observation = try version.observe(script, on: store, seed: seed)
    guard observation.failure == nil else { return nil }
    guard case .value(let bytes) = observation.reads[Self.name] else { return ([], observation) }
    return (try ResultPart.decode(bytes), observation)
  }

  /// How to get `value` from a result that has these parts, if it is there.
  static func reading(of value: SecretBytes, among parts: [ResultPart], from call: Call) -> Reading?
  {
    let firsts = parts.distinct(by: \.path)
    if let part = firsts.first(where: { $0.value == value }) {
      return Reading(call: call, answer: .part, path: part.path)
    }
    let holder = parts.first { $0.value.exposed.contains(value.exposed) }
    return holder.map { Reading(call: call, answer: .holds, path: $0.path, holder: $0.value) }
  }

  /// Whether a call has thrown or given `false`, as one that checks a passcode does for a made-up one.
  static func isRefusal(_ parts: [ResultPart], in launch: Observation) -> Bool {
    guard case .value = launch.reads[name] else { return true }
    return parts.map(\.value) == [SecretBytes(utf8: "Swift.Bool(false)")]
  }

  /// The calls that take the right value and refuse a wrong one.
  func acceptors(of value: SecretBytes, among readers: [Probe], on store: Store) throws -> [Reading]
  {
    let offers = readers.flatMap { probe in
      probe.inputs.map { offered in
        Call(probe) { $0 == offered ? .candidate : .fixed(Call.firstID) }
      }
    }
    return try offers.map { Reading(call: $0, answer: .accepts) }
      .filter { try gives(value, by: $0, on: store) == true }
  }

  /// The parts of a result that are the same in every launch, and are not without `slot`.
  func readings(of slot: Slot, by call: Call, on store: Store) throws -> [(Reading, SecretBytes)] {
    var without = store
    without[slot] = nil
    // A key is handed out by reference, without its value.
    let isKey = store[slot]?.item?.itemClass == .key
    guard let first = try parts(of: call, on: store),
      first.launch.fetched.contains(slot) || isKey,
      first.launch.after[slot]?.value == store[slot]?.value,
      let again = try parts(of: call, on: store, seed: 3)
    else { return [] }
    let other = try parts(of: call, on: without)?.parts ?? []
    return first.parts.distinct(by: \.path).filter { part in
      part.value.exposed.count >= Secret.shortestValue && again.parts.contains(part)
        && !other.contains(part)
    }.map { (Reading(call: call, answer: .part, path: $0.path), $0.value) }
  }

  /// Nil if it does not run to its end.
  func gives(_ value: SecretBytes, by reading: Reading, on store: Store) throws -> Bool? {
    let observation = try observe(value, by: reading, on: store)
    return observation.failure == nil ? observation.reads[Self.name] == .value(value) : nil
  }

  func observe(_ value: SecretBytes, by reading: Reading, on store: Store) throws -> Observation {
    try version.observe(
      launch.reading(reading, as: Self.name), on: store, values: [Self.name: value], seed: 2)
  }
}
