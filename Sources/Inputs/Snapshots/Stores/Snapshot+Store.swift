import AppleFormats
import Basics
import DeviceModel
import Scenarios
import StoredPlists
import Wire

extension Snapshot {
  /// The state as a store, with each secret in the placeholder at its place and filler in the rest.
  package func store(placing secrets: [SecretPlacement], client: Client) throws(InputError) -> Store
  {
    var placer = SecretPlacer(snapshot: self, client: client)
    try placer.place(secrets)
    return try placer.snapshot.store(filler: placer.filler, client: client)
  }

  func store(filler: Filler, client: Client) throws(InputError) -> Store {
    var filler = filler
    var store = Store()
    store.hardware = hardware
    store.clock = max(clock, items.compactMap(\.stamp?.serial).max() ?? 0)
    var line: Int?
    do throws(Malformed) {
      for record in defaults {
        line = record.line
        let domain = try filler.text(record.owner ?? Template(client.app))
        let slot = Slot.defaults(domain: domain, key: try filler.text(record.name))
        store[slot] = .value(StoredValue(try filler.value(record.value)))
      }
      for record in files {
        line = record.line
        let container = try filler.text(record.owner ?? Template(client.app))
        let slot = Slot.file(container: container, path: try filler.text(record.name))
        store[slot] = .value(.data(try filler.data(record.value)))
      }
      for item in items {
        line = item.line
        try Self.add(item, to: &store, filler: &filler, client: client)
      }
    } catch {
      throw InputError(error.cause, at: SourcePosition(file: file, line: line), help: error.help)
    }
    return store
  }

  private static func add(_ item: Item, to store: inout Store, filler: inout Filler, client: Client)
    throws(Malformed)
  {
    var attributes = item.itemClass.defaults
    attributes[.accessGroup] = .text(client.groups.first ?? "")
    for (key, value) in item.attributes.sorted(by: { $0.key < $1.key }) {
      attributes[key] = StoredValue(try filler.value(value))
    }
    let data = try item.data.map { value throws(Malformed) in try filler.data(value) }
    if item.stamp == nil { store.clock += 1 }
    // Older than anything that a build then writes, and in the snapshot's order.
    let stamp =
      item.stamp
      ?? .init(created: Double(store.clock), modified: Double(store.clock), serial: store.clock)
    func row() -> KeychainItem {
      KeychainItem(
        itemClass: item.itemClass, attributes: attributes, data: data,
        accessControl: item.accessControl ?? [], stamp: stamp)
    }
    // Two items that a dump shows alike differ in something that it does not show.
    if store[.keychain(row().key)] != nil {
      let unshown: [AttributeKey] = [
        .server, .path, .applicationTag, .serialNumber, .synchronizable, .accessGroup,
      ]
      let spare = unshown.filter {
        item.attributes[$0] == nil && item.itemClass.primaryKey.contains($0)
      }
      for key in spare where store[.keychain(row().key)] != nil {
        let bytes = SecretBytes(filler.bytes(Template(.hidden)))
        switch key {
        case .synchronizable: attributes[key] = .integer(1)
        case .applicationTag, .serialNumber: attributes[key] = .data(bytes)
        default: attributes[key] = .string(bytes)
        }
      }
    }
    let row = row()
    guard store[.keychain(row.key)] == nil else {
      throw Malformed(
        "an earlier keychain item has the same primary key", help: "remove one of them")
    }
    store[.keychain(row.key)] = .item(row)
  }
}
