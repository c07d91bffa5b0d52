import AppleFormats
import Basics
import DeviceModel
import OSSupport
import Wire
import YAMLTree

extension Snapshot {
  /// Throws `InputError` or `InputErrors`.
  package static func load(_ path: String) throws -> Snapshot {
    try Snapshot(yaml: TextFile.read(path, limit: 256 << 20), file: path)
  }

  /// Whether `text` is laid out as a snapshot of any version. It may still be damaged.
  package static func isSnapshot(_ text: String) -> Bool {
    let keys = Set(text.split(whereSeparator: \.isNewline).map { $0.prefix { $0 != ":" } })
    return keys.contains("format")
      && !keys.isDisjoint(with: ["defaults", "suites", "keychain", "files"])
  }

  package init(yaml: String, file: String) throws {
    let limits = YAMLDocument.Limits(
      depth: SnapshotValue.depthLimit + 8, nodes: 4_000_000, textBytes: 256 << 20)
    try self.init(YAMLDocument.load(text: yaml, file: file, limits: limits))
    self.file = file
  }

  private init(_ root: YAMLNode) throws(InputError) {
    self.init()
    guard let version = root["format"] else {
      throw root.mistake(
        "this is not a snapshot: it has no 'format'", help: "'keydrill import' makes one")
    }
    let format = try version.scalar("a format version, such as 1") {
      Int($0).flatMap { $0 >= 1 ? $0 : nil }
    }
    guard format <= Self.format else {
      throw version.mistake(
        "this snapshot has format \(format), which is newer than format \(Self.format) that this keydrill reads",
        help: "update keydrill")
    }
    let keys = [
      "format", "app", "sources", "unknown", "defaults", "suites", "keychain", "files",
      "groupFiles", "device",
    ]
    for entry in try root.mapping("a snapshot", keys: keys) {
      let (node, noun) = (entry.value, "'\(entry.key)'")
      switch entry.key {
      case "app": app = try node.scalar("a bundle id") { $0 }
      case "sources": sources = try node.list(noun).compactMap(\.text)
      case "unknown": unknown = try node.list(noun).compactMap(\.text)
      case "defaults": defaults += try Self.records(in: node, noun, owner: nil)
      case "files": files += try Self.records(in: node, noun, owner: nil)
      case "suites": defaults += try Self.recordsByOwner(in: node, noun)
      case "groupFiles": files += try Self.recordsByOwner(in: node, noun)
      case "keychain": items = try node.list(noun).map(Self.item)
      case "device": try read(device: node)
      default: break
      }
    }
  }

  private mutating func read(device: YAMLNode) throws(InputError) {
    let counters: [String: WritableKeyPath<Hardware, UInt32>] = [
      "identity": \.identity, "enclaveGeneration": \.enclaveGeneration,
      "biometrySet": \.biometrySet,
    ]
    for entry in try device.mapping(
      "'device'", keys: ["clock", "hasPasscode", "hasBiometry"] + counters.keys.sorted())
    {
      switch entry.key {
      case "hasPasscode": hardware.hasPasscode = try entry.value.flag()
      case "hasBiometry": hardware.hasBiometry = try entry.value.flag()
      default:
        let number = try Self.counter(entry.value)
        if let path = counters[entry.key] {
          hardware[keyPath: path] = number
        } else {
          clock = UInt64(number)
        }
      }
    }
  }

  /// Bounded, so that the model can go on counting without overflow.
  private static func counter(_ node: YAMLNode) throws(InputError) -> UInt32 {
    try node.scalar("a whole number below a billion") {
      UInt32($0).flatMap { $0 < 1_000_000_000 ? $0 : nil }
    }
  }

  private static func records(in node: YAMLNode, _ noun: String, owner: Template?)
    throws(InputError) -> [Record]
  {
    try node.mapping(noun).map { entry throws(InputError) in
      try Record(
        owner: owner, name: entry.keyNode.template(), value: entry.value.snapshotValue(),
        line: entry.keyNode.position.line)
    }
  }

  private static func recordsByOwner(in node: YAMLNode, _ noun: String) throws(InputError)
    -> [Record]
  {
    try node.mapping(noun).map { entry throws(InputError) in
      try records(in: entry.value, "each entry of \(noun)", owner: entry.keyNode.template())
    }.flatMap { $0 }
  }

  private static func item(_ node: YAMLNode) throws(InputError) -> Item {
    var item = Item(itemClass: .genericPassword, line: node.position.line)
    let keys = [
      "class", "accessible", "synchronizable", "accessControl", "attributes", "data", "stamp",
    ]
    for entry in try node.mapping("a keychain item", keys: keys + ItemFields.named.map(\.name)) {
      let value = entry.value
      switch entry.key {
      case "class": item.itemClass = try value.choice(ItemClass.allCases.map { ("\($0)", $0) })
      case "accessible":
        item.attributes[.accessible] = .text(
          Template(try value.choice(Accessibility.allCases.map { ($0.name, $0.rawValue) })))
      case "synchronizable":
        item.attributes[.synchronizable] = .scalar(.integer(try value.flag() ? 1 : 0))
      case "accessControl":
        item.accessControl = AccessControl.Flags(
          try value.list("'accessControl'").map { name throws(InputError) in
            try name.choice(AccessControl.Flags.named.map { ($0.name, $0.flag) })
          })
      case "attributes":
        for raw in try value.mapping("'attributes'") {
          item.attributes[AttributeKey(raw.key)] = try raw.value.snapshotValue()
        }
      case "data":
        item.data = value.text == nil ? try value.snapshotValue() : .data(try value.template())
      case "stamp": item.stamp = try stamp(value)
      default:
        let key = ItemFields.named.first { $0.name == entry.key }?.key ?? AttributeKey(entry.key)
        item.attributes[key] =
          value.text == nil ? try value.snapshotValue() : .text(try value.template())
      }
    }
    return item
  }

  private static func stamp(_ node: YAMLNode) throws(InputError) -> KeychainItem.Stamp {
    _ = try node.mapping("'stamp'", keys: ["created", "modified", "serial"])
    func seconds(_ key: String) throws(InputError) -> Double {
      try node[key]?.scalar("seconds since 2001") {
        Double($0).flatMap { abs($0) < 1e11 ? $0 : nil }
      } ?? 0
    }
    return try KeychainItem.Stamp(
      created: seconds("created"), modified: seconds("modified"),
      serial: UInt64(node["serial"].map(counter) ?? 0))
  }
}
