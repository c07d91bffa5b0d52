import DeviceModel
import Wire

extension Snapshot {
  private typealias Entries = [(key: String, value: YAMLOutput)]

  /// The snapshot as a file. Equal state gives equal text.
  package var yaml: String {
    var root: Entries = [("format", .inline("\(Self.format)"))]
    if let app { root.append(("app", YAMLOutput(text: app))) }
    for (key, texts) in [("sources", sources), ("unknown", unknown)] where !texts.isEmpty {
      root.append((key, .list(texts.map(YAMLOutput.init(text:)))))
    }
    root += Self.entries(defaults, own: "defaults", others: "suites")
    root.append(("keychain", .list(items.map(Self.output))))
    if !files.isEmpty { root += Self.entries(files, own: "files", others: "groupFiles") }
    if hardware != Hardware() || clock != 0 { root.append(("device", device)) }
    let header =
      "# A keydrill snapshot. <hidden>, <name N> and <secret NAME> stand for what was taken out."
    return ([header] + YAMLOutput.map(root).lines).joined(separator: "\n") + "\n"
  }

  private var device: YAMLOutput {
    let fields: [(String, any CustomStringConvertible)] = [
      ("clock", clock), ("identity", hardware.identity),
      ("enclaveGeneration", hardware.enclaveGeneration),
      ("biometrySet", hardware.biometrySet), ("hasPasscode", hardware.hasPasscode),
      ("hasBiometry", hardware.hasBiometry),
    ]
    return .map(fields.map { ($0, .inline($1.description)) })
  }

  private static func entries(_ records: [Record], own: String, others: String) -> Entries {
    var byOwner = Dictionary(grouping: records) { $0.owner.map(YAMLOutput.key) }.mapValues {
      records in
      YAMLOutput.map(records.map { (YAMLOutput.key($0.name), YAMLOutput($0.value)) })
    }
    let first = (own, byOwner.removeValue(forKey: nil) ?? .map([]))
    let rest: Entries = byOwner.map { ($0.key ?? "", $0.value) }.sorted { $0.key < $1.key }
    return rest.isEmpty ? [first] : [first, (others, .map(rest))]
  }

  private static func output(_ item: Item) -> YAMLOutput {
    var attributes = item.attributes
    var entries: Entries = [("class", .inline("\(item.itemClass)"))]
    for (name, key) in ItemFields.named {
      if let value = attributes.removeValue(forKey: key) {
        entries.append((name, YAMLOutput(value)))
      }
    }
    if let accessible = attributes[.accessible]?.template?.literalText.flatMap(Accessibility.init) {
      attributes[.accessible] = nil
      entries.append(("accessible", .inline(accessible.name)))
    }
    if case .scalar(.integer(let sync)) = attributes[.synchronizable], sync == 0 || sync == 1 {
      attributes[.synchronizable] = nil
      entries.append(("synchronizable", .inline("\(sync == 1)")))
    }
    if let flags = item.accessControl {
      let names = AccessControl.Flags.named.filter { flags.contains($0.flag) }.map(\.name)
      entries.append(("accessControl", .inline("[\(names.joined(separator: ", "))]")))
    }
    if !attributes.isEmpty {
      let rest = attributes.byRawKey.sorted { $0.key < $1.key }
      entries.append(
        ("attributes", .map(rest.map { (YAMLOutput.key(Template($0.key)), YAMLOutput($0.value)) })))
    }
    if let data = item.data {
      // An item's value is always data, so it needs no tag.
      entries.append(("data", YAMLOutput(data.template.map(SnapshotValue.text) ?? data)))
    }
    if let stamp = item.stamp {
      entries.append(
        (
          "stamp",
          .inline(
            "{ created: \(stamp.created), modified: \(stamp.modified), serial: \(stamp.serial) }")
        ))
    }
    return .map(entries)
  }
}
