import AppleFormats
import DeviceModel
import OSSupport
import Wire

/// The items that a dumping tool listed, still with their values.
struct KeychainDump {
  /// The tool and the form of its output.
  var source: String
  var items: [Snapshot.Item] = []
  var unknown: [String] = []
  private var opener: ValueOpener = ValueOpener()

  /// Nil when `text` is the output of no known tool.
  static func read(_ text: String) throws(Malformed) -> KeychainDump? {
    if text.prefixMatch(of: /\s*\[\s*([{\]]|$)/) != nil { return try objectionJSON(text) }
    // The colours are there even when the output went to a file.
    let lines = TextFile.lines(of: text).map {
      $0.utf8.contains(0x1B)
        ? $0.replacing(/\e\[[0-9;]*m?/.matchingSemantics(.unicodeScalar), with: "") : $0
    }
    if let dump = try keychainDumper(lines) { return dump }
    return try objectionTable(lines)
  }

  init(source: String) {
    self.source = source
  }

  /// Adds an item. Absent attributes are those that the tool did not show.
  mutating func add(
    _ itemClass: ItemClass, attributes: [AttributeKey: PlistValue],
    accessControl: AccessControl.Flags? = nil,
    data: PlistValue?
  ) throws(Malformed) {
    var item = Snapshot.Item(itemClass: itemClass, accessControl: accessControl)
    for (key, value) in attributes {
      // A name stays one value even if it reads as JSON, because lookups compare its bytes.
      item.attributes[key] =
        if let text = value.string { .text(Template(text)) } else { try opener.open(value) }
    }
    if let data { item.data = try opener.open(data) }
    items.append(item)
  }

  /// Takes `kSecAttrAccessibleWhenUnlocked` or `WhenUnlocked`, and ignores what follows a comma.
  static func accessibility(_ text: String) throws(Malformed) -> PlistValue? {
    let name = text.prefix { $0.isLetter }.lowercased()
    if name.isEmpty || name == "none" { return nil }
    let match = Accessibility.allCases.first {
      [$0.name.lowercased(), "ksecattraccessible" + $0.name.lowercased(), $0.rawValue].contains(
        name)
    }
    guard let match else { throw Malformed("an item's accessibility is not one that iOS has") }
    return .string(match.rawValue)
  }
}
