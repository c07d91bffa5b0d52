import DeviceModel
import Wire
import YAMLTree

extension Snapshot {
  /// The snapshot as a file. Equal state gives equal text.
  package var yaml: String {
    var root: YAMLValue.Entries = [("format", .plain("\(Self.format)"))]
    if let app { root.append(("app", .text(app))) }
    for (key, texts) in [("sources", sources), ("unknown", unknown)] where !texts.isEmpty {
      root.append((key, .sequence(texts.map(YAMLValue.text))))
    }
    root += Self.entries(defaults, own: "defaults", others: "suites")
    root.append(("keychain", .sequence(items.map(Self.output))))
    if !files.isEmpty { root += Self.entries(files, own: "files", others: "groupFiles") }
    if hardware != Hardware() || clock != 0 { root.append(("device", device)) }
    return YAMLValue.mapping(root).document(
      comment:
        "A keydrill snapshot. <hidden>, <name N> and <secret NAME> stand for what was taken out.")
  }

  private var device: YAMLValue {
    Self.mapping([
      "clock": clock, "identity": hardware.identity,
      "enclaveGeneration": hardware.enclaveGeneration, "biometrySet": hardware.biometrySet,
      "hasPasscode": hardware.hasPasscode, "hasBiometry": hardware.hasBiometry,
    ])
  }

  private static func mapping(_ fields: KeyValuePairs<String, any CustomStringConvertible>)
    -> YAMLValue
  {
    .mapping(fields.map { ($0.key, .plain($0.value.description)) })
  }

  private static func entries(_ records: [Record], own: String, others: String) -> YAMLValue.Entries
  {
    var byOwner = Dictionary(grouping: records, by: \.owner?.notation).mapValues { records in
      YAMLValue.mapping(records.map { ($0.name.notation, $0.value.yaml) })
    }
    let first = (own, byOwner.removeValue(forKey: nil) ?? .mapping([]))
    let rest: YAMLValue.Entries = byOwner.map { ($0.key ?? "", $0.value) }
    return rest.isEmpty ? [first] : [first, (others, .mapping(rest.sorted { $0.key < $1.key }))]
  }

  private static func output(_ item: Item) -> YAMLValue {
    var attributes = item.attributes
    var entries: YAMLValue.Entries = [("class", .plain("\(item.itemClass)"))]
    for (name, key) in ItemFields.named {
      if let value = attributes.removeValue(forKey: key) { entries.append((name, value.yaml)) }
    }
    if let accessible = attributes[.accessible]?.template?.literalText.flatMap(Accessibility.init) {
      attributes[.accessible] = nil
      entries.append(("accessible", .plain(accessible.name)))
    }
    if case .scalar(.integer(let sync)) = attributes[.synchronizable], sync == 0 || sync == 1 {
      attributes[.synchronizable] = nil
      entries.append(("synchronizable", .plain("\(sync == 1)")))
    }
    if let flags = item.accessControl {
      let names = AccessControl.Flags.named.filter { flags.contains($0.flag) }.map(\.name)
      entries.append(("accessControl", .flow(.sequence(names.map(YAMLValue.plain)))))
    }
    if !attributes.isEmpty {
      let rest = attributes.byRawKey.sorted { $0.key < $1.key }
      entries.append(
        ("attributes", .mapping(rest.map { (Template($0.key).notation, $0.value.yaml) })))
    }
    if let data = item.data {
      // An item's value is always data, so it needs no tag.
      entries.append(("data", (data.template.map(SnapshotValue.text) ?? data).yaml))
    }
    if let stamp = item.stamp {
      let fields = mapping([
        "created": stamp.created, "modified": stamp.modified, "serial": stamp.serial,
      ])
      entries.append(("stamp", .flow(fields)))
    }
    return .mapping(entries)
  }
}
