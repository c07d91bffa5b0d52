import Basics
import DeviceModel
import Scenarios
import Wire

/// An app that finds its token by a persistent reference, which steps cannot do.
///
/// After an I/O error it puts the item back just as it was, and so leaves the reference dangling.
enum ReferenceApp {
  private static let item: Attributes = [
    .itemClass: .text("genp"), .service: .text("vpn"), .account: .text("token"),
  ]

  static func scenario(isSnapshot: Bool) throws -> Scenario {
    var scenario = try DrillTests.scenario(
      update(from: "{ service: vpn, account: token }", to: nil, steps: "continue"))
    let client = scenario.builds[0].app.client
    scenario.builds[0].app.body = .code(ReplayedBuild(save), Program.Accessors())
    if isSnapshot {
      scenario.builds[0].app.body = .snapshot { placements in
        var device = Device(store: Store())
        let reference = try device.perform(adding(placements[0].value), as: client).reply.value
        // As a snapshot's file would, with no trace of the calls that made it.
        var store = device.store
        store[.defaults(domain: client.app, key: "ref")] = reference.map(Entry.value)
        return store
      }
    }
    scenario.builds[1].app.body = .code(ReplayedBuild(launch), Program.Accessors(reads: ["token"]))
    return scenario
  }

  private static func adding(_ value: SecretBytes) -> StorageCall {
    .add(item.merging([.valueData: .data(value), .returnPersistentReference: .bool(true)]) { $1 })
  }

  @Sendable private static func save(_ script: inout Script) throws {
    let reference = try script.send(adding(script.request.secrets["token"] ?? SecretBytes([])))
      .value
    try script.send(.writeDefault(suite: nil, key: "ref", value: reference))
  }

  @Sendable private static func launch(_ script: inout Script) throws {
    if try script.send(.copy(item)).status == .io,
      let value = try script.send(.copy(item.merging([.returnData: .bool(true)]) { $1 })).value
    {
      try script.send(.delete(item))
      try script.send(.add(item.merging([.valueData: value]) { $1 }))
    }
    let reference = try script.send(.readDefault(suite: nil, key: "ref")).value ?? .null
    let reply = try script.send(
      .copy([.valuePersistentReference: reference, .returnData: .bool(true)]))
    script.end.reads["token"] = reply.value?.bytes.map(ReadResult.value) ?? .threw
  }
}
