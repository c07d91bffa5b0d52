import AppleFormats
import Basics
import DeviceModel
import Masking
import Scenarios
import StoredPlists
import Wire

extension Snapshot {
  /// The state that a build left, with each secret replaced by a placeholder that names it.
  /// Everything else is kept as it is. Throws rather than let a secret through.
  package init(store: Store, secrets: [SecretPlacement], client: Client) throws(InputError) {
    self.init(
      app: client.app, sources: ["a build run by keydrill"], hardware: store.hardware,
      clock: store.clock)
    // The model's Secure Enclave keys are made up by the model, and only work as they are.
    let secrets = secrets.filter { !Store.isEnclaveBlob($0.value) }
    let finder = SecretFinder(secrets)
    var opener = ValueOpener()
    opener.template = finder.template
    opener.isOpaque = { bytes in secrets.contains { $0.value.exposed == bytes } }
    opener.keepsOpen = Self.namesSecret
    do throws(Malformed) {
      for (slot, stored) in store.values {
        let value = try opener.open(stored.plist)
        func record(_ owner: String, _ name: String) -> Record {
          Record(
            owner: owner == client.app ? nil : finder.template(Array(owner.utf8)),
            name: finder.template(Array(name.utf8)), value: value)
        }
        if case .defaults(let domain, let key) = slot { defaults.append(record(domain, key)) }
        if case .file(let container, let path) = slot { files.append(record(container, path)) }
      }
      for row in store.items.sorted(by: { $0.stamp.serial < $1.stamp.serial }) {
        var item = Item(
          itemClass: row.itemClass, accessControl: row.accessControl, stamp: row.stamp)
        for (key, value) in row.attributes { item.attributes[key] = try opener.open(value.plist) }
        if let data = row.data { item.data = try opener.open(.data(data.exposed)) }
        items.append(item)
      }
    } catch {
      throw InputError("the snapshot cannot be saved: \(error.cause)")
    }
    defaults.sort { $0.name.notation < $1.name.notation }
    files.sort { $0.name.notation < $1.name.notation }
    try requireNoTrace(of: secrets, client: client)
    let named = placeholders
    if let sealed = secrets.first(where: { !named.contains(.secret($0.name)) }) {
      // Its ciphertext would be saved beside the key, and would not follow the seed.
      throw InputError(
        "the snapshot cannot be saved: the build encrypts '\(sealed.name)', so no placeholder can stand for it",
        help: "keep that build in the scenario")
    }
  }

  private static func namesSecret(_ value: SnapshotValue) -> Bool {
    var isNamed = !value.placeholders.isEmpty
    _ = LabelledWalk(leaf: { leaf, _ in leaf }) { key, _ in
      isNamed = isNamed || !key.placeholders.isEmpty
      return key
    }.apply(to: value, labels: [])
    return isNamed
  }

  /// Searches the text, and the state that it gives with filler, as the checks would.
  private func requireNoTrace(of secrets: [SecretPlacement], client: Client) throws(InputError) {
    let filled = try store(filler: Filler(), client: client)
    let values = filled.entries.flatMap {
      [$0.entry.value].compactMap { $0 } + ($0.entry.item?.attributes.values.map { $0 } ?? [])
    }
    let texts = [SecretBytes(utf8: yaml)] + values.flatMap(Self.leaves)
    for secret in secrets {
      // Half of a long secret is too much to write down, and would not follow the seed.
      let bytes = secret.value.exposed
      let isStructured = Envelope.open(bytes, isText: false) != nil
      let half = isStructured ? bytes.count : max(LeakFinder.shortestPiece, bytes.count / 2)
      let finder = LeakFinder(secrets: [secret.value], shortestPiece: half)
      guard texts.contains(where: { !finder.secrets(leakedBy: $0).isEmpty }) else { continue }
      throw InputError(
        "the snapshot cannot be saved: the build stores '\(secret.name)' in pieces, or in a form that no placeholder can stand for",
        help: "keep that build in the scenario")
    }
  }

  private static func leaves(_ value: StoredValue) -> [SecretBytes] {
    switch value {
    case .array(let elements): elements.flatMap(leaves)
    case .dictionary(let entries): entries.values.flatMap(leaves)
    default: value.bytes.map { [$0] } ?? []
    }
  }
}
