import DeviceModel
import Scenarios
import Wire

/// One unharmed launch on a device that holds some plants, and all that it did.
struct Trial {
  struct Call {
    let call: StorageCall
    let site: CallSite
    let outcome: CallOutcome
  }

  /// More than any migration makes, so that a launch which loops is cut off.
  private static let mostCalls: Int = 2000

  let plants: [Plant]
  let client: Client
  /// Where each plant went, in the order of `plants`.
  private(set) var slots: [Slot] = []
  let before: Store
  private(set) var after: Store
  private(set) var calls: [Call] = []
  private(set) var failure: LaunchFailure?
  private(set) var moves: [Move] = []

  /// Nil if the plants cannot all be stored.
  init?(of build: any Build, as client: Client, on plants: [Plant], seed: UInt64 = 0) throws {
    self.plants = plants
    self.client = client
    var device = Device(store: Store())
    for plant in plants {
      guard let slot = plant.store(on: &device, as: client) else { return nil }
      slots.append(slot)
    }
    before = device.store
    after = before
    device = Device(store: before)
    var request = LaunchRequest()
    request.seed = seed
    request.files = before.listing(for: client)
    request.standardDefaults = device.standardDefaults(of: client)
    var launch = try build.start(request)
    defer { launch.abandon() }
    var event = try launch.resume(with: nil)
    while case .call(let call, let site) = event {
      guard calls.count < Self.mostCalls else {
        failure = LaunchFailure(.hung, detail: "it keeps making storage calls", site: site)
        break
      }
      do throws(UnsupportedCall) {
        calls.append(Call(call: call, site: site, outcome: try device.perform(call, as: client)))
      } catch {
        let detail = "it uses \(error.name), which keydrill's model does not cover"
        failure = LaunchFailure(.trapped, detail: detail, site: site)
        break
      }
      event = try launch.resume(with: calls.last?.outcome.reply)
    }
    if case .ended(let end) = event { failure = end.failure }
    after = device.store
    moves = followSamples()
  }

  /// The access groups that it named and has no entitlement to.
  var refusedGroups: [String] {
    calls.filter { $0.outcome.reply.status == .missingEntitlement }.flatMap {
      traced -> [Attributes] in
      switch traced.call {
      case .add(let query), .copy(let query), .delete(let query): [query]
      case .update(let query, let changes): [query, changes]
      default: []
      }
    }.compactMap { $0[.accessGroup]?.bytes?.exposedText }.filter { !client.groups.contains($0) }
  }

  /// The path that it took through the code.
  var sites: [CallSite] { calls.map(\.site) }

  func hasMove(from place: Place) -> Bool { moves.contains { $0.from == place } }

  func marker(at place: Place) -> StoredValue? { markers.first { $0.place == place }?.value }

  /// The places where it looked and found nothing, each once, in order.
  var looks: [Place] {
    var seen: Set<Place> = []
    return calls.filter { $0.outcome.reply.status == .itemNotFound }
      .compactMap { Place(soughtBy: $0.call, client: client) }.filter { seen.insert($0).inserted }
  }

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
