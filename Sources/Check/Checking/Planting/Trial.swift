import DeviceModel
import Scenarios
import Wire

/// One unharmed launch on a device that holds some plants, and what became of them.
struct Trial {
  let plants: [Plant]
  /// Where each plant went, in the order of `plants`.
  private(set) var slots: [Slot] = []
  private let observation: Observation
  private(set) var moves: [Move] = []

  /// Nil if the plants cannot all be stored.
  init?(of plants: [Plant], as client: Client, launching launch: (Store) throws -> Observation)
    rethrows
  {
    self.plants = plants
    var device = Device(store: Store())
    for plant in plants {
      guard let slot = plant.store(on: &device, as: client) else { return nil }
      slots.append(slot)
    }
    observation = try launch(device.store)
    moves = followSamples()
  }

  var client: Client { observation.client }
  var before: Store { observation.before }
  var after: Store { observation.after }
  var calls: [Observation.Call] { observation.calls }
  var looks: [Place] { observation.looks }
  var failure: LaunchFailure? { observation.failure }

  /// The path that it took through the code.
  var sites: [CallSite] { calls.map(\.site) }

  func hasMove(from place: Place) -> Bool { moves.contains { $0.from == place } }

  func marker(at place: Place) -> StoredValue? { markers.first { $0.place == place }?.value }

  /// The defaults that it found empty and then gave a flag, a number or a version: "this is done".
  var markers: [(place: Place, value: StoredValue)] {
    looks.compactMap { place in
      guard case .defaults(let key, let suite) = place,
        let value = after.values[.defaults(domain: client.domain(ofSuite: suite), key: key)]
      else { return nil }
      switch value {
      case .bool, .integer, .real: return (place, value)
      case .string(let bytes) where bytes.exposed.count <= 12: return (place, value)
      default: return nil
      }
    }
  }
}
