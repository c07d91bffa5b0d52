import AppleFormats
import DeviceModel
import Foundation
import Wire

extension KeychainDump {
  private static let titles: [String: ItemClass?] = [
    "Generic Password": .genericPassword, "Internet Password": .internetPassword,
    "Certificate": .certificate, "Key": .key, "Identity": nil,
  ]
  private static let columns: [String: AttributeKey] = [
    "Service": .service, "Server": .server, "Account": .account, "Entitlement Group": .accessGroup,
    "Label": .label,
    "Description": .itemDescription, "Comment": .comment, "Generic Field": .generic,
    "Application Tag": .applicationTag,
  ]
  private static let otherFields: Set<String> = [
    "Accessible Attribute", "Synchronizable", "Keychain Data", "Keychain Data (Hex)",
  ]

  /// Reads Keychain-Dumper's blocks: a title, a dashed line, and `Name: value` lines.
  /// Nil when there is none.
  static func keychainDumper(_ lines: [String]) throws(Malformed) -> KeychainDump? {
    let trimmed = lines.map { $0.trimmingCharacters(in: .whitespaces) }
    let starts = lines.indices.dropLast().filter {
      titles[trimmed[$0]] != nil && trimmed[$0 + 1].hasPrefix("---")
    }
    guard !starts.isEmpty || trimmed.contains(where: isEmptyClassNotice) else { return nil }
    var dump = KeychainDump(source: "Keychain-Dumper")
    dump.unknown = [
      "Keychain-Dumper does not show access control, or an internet password's protocol, port and path."
    ]
    for (start, end) in zip(starts, starts.dropFirst() + [lines.count]) {
      guard case let itemClass?? = titles[trimmed[start]] else { continue }
      let body = lines[min(start + 2, end)..<end].prefix {
        !isEmptyClassNotice($0) && !$0.hasPrefix("[HINT]")
      }
      do {
        try dump.add(
          itemClass, dumped: fields(in: body, indent: lines[start].prefix { $0 == " " }.count))
      } catch {
        throw Malformed(error.cause, line: start + 1)
      }
    }
    if dump.items.contains(where: { $0.attributes[.accessible] == nil }) {
      dump.unknown.append(
        "This Keychain-Dumper does not show accessibility, or whether an item is synchronizable.")
    }
    return dump
  }

  private static func isEmptyClassNotice(_ line: String) -> Bool {
    line.contains("No ") && line.contains("Keychain items found")
  }

  /// A value may span lines. The data comes last, so nothing after it starts a field.
  private static func fields(in lines: ArraySlice<String>, indent: Int) -> [String: String] {
    var fields: [String: String] = [:]
    var current = ""
    for line in lines.map({ $0.dropFirst(min(indent, $0.prefix { $0 == " " }.count)) }) {
      let name = String(line.prefix { $0 != ":" })
      if !current.hasPrefix("Keychain Data"), line.contains(":"), fields[name] == nil,
        columns[name] != nil || otherFields.contains(name)
      {
        current = name
        fields[name] = String(line.dropFirst(name.count + 2))
      } else if ["Keychain Data", "Generic Field", "Comment"].contains(current) {
        fields[current, default: ""] += "\n" + line
      }
    }
    return fields.mapValues { $0.trimmingCharacters(in: .whitespacesAndNewlines) }
  }

  private mutating func add(_ itemClass: ItemClass, dumped fields: [String: String])
    throws(Malformed)
  {
    let isPassword = itemClass == .genericPassword || itemClass == .internetPassword
    var attributes: [AttributeKey: PlistValue] = [:]
    for (name, text) in fields {
      guard let key = Self.columns[name] else { continue }
      if key == .generic || key == .applicationTag {
        if text != "(null)" { attributes[key] = Self.describedData(text) }
      } else if text != "(null)" {
        attributes[key] = .string(text)
      } else if itemClass.defaults[key] != nil {
        attributes[key] = .string("")
      }
    }
    attributes[.accessible] = try Self.accessibility(fields["Accessible Attribute"] ?? "")
    attributes[.synchronizable] = fields["Synchronizable"].map { .integer($0 == "1" ? 1 : 0) }
    var data: PlistValue? = .shortenedData
    if let digits = fields["Keychain Data (Hex)"] {
      guard let bytes = Hex.decode(digits.utf8.dropFirst(digits.hasPrefix("0x") ? 2 : 0)) else {
        throw Malformed("the item is cut short or damaged: its data is not pairs of hex digits")
      }
      data = .data(bytes)
    } else if let text = fields["Keychain Data"] {
      // Old versions print (null) for bytes that are not text.
      if text != "(null)" { data = .data(Array(text.utf8)) }
    } else if isPassword {
      throw Malformed("the item is cut short or damaged: it has no Keychain Data line")
    }
    try add(itemClass, attributes: attributes, data: data)
  }

  /// Data as `NSData` describes itself, or else plain text.
  private static func describedData(_ text: String) -> PlistValue {
    let value = (try? PropertyList(Data("(\(text))".utf8)))?.root.array?.first
    switch value {
    case .data?, .shortenedData?: return value ?? .shortenedData
    default: return .data(Array(text.utf8))
    }
  }
}
