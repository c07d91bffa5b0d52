import AppleFormats
import DeviceModel
import Foundation
import Wire

extension KeychainDump {
  private static let objectionGaps: String =
    "objection does not show whether an item is synchronizable, an internet password's server, or a key's tag."

  /// Reads the file that `ios keychain dump --json` writes.
  static func objectionJSON(_ text: String) throws(Malformed) -> KeychainDump {
    var dump = KeychainDump(source: "objection JSON")
    dump.unknown = [objectionGaps]
    for (index, entry) in (try PlistValue(json: Data(text.utf8)).array ?? []).enumerated() {
      do {
        try dump.add(objection: entry.dictionary ?? [:])
      } catch {
        throw Malformed("entry \(index + 1): \(error.cause)")
      }
    }
    return dump
  }

  /// Reads the table that `ios keychain dump` prints. Nil when there is none.
  static func objectionTable(_ lines: [String]) throws(Malformed) -> KeychainDump? {
    let header = lines.indices.dropLast().first { index in
      lines[index + 1].drop { $0 == " " }.hasPrefix("--")
        && ["Account", "Service", "Data"].allSatisfy(lines[index].contains)
    }
    guard let header else { return nil }

    let columns = TableColumns(rule: lines[header + 1])
    guard let titles = columns.cells(of: lines[header]), titles.last == "Data" else {
      throw Malformed(
        "the objection table is cut short or damaged: its heading does not fit its columns",
        line: header + 1)
    }
    let keys = [
      "Accessible": "accessible_attribute", "ACL": "access_control", "Type": "item_class",
      "Class": "item_class",
    ]
    var rows: [(line: Int, fields: [String: String])] = []
    for index in lines.indices.dropFirst(header + 2) where !lines[index].allSatisfy(\.isWhitespace)
    {
      // The prompt that follows the table.
      if lines[index].contains("] #") { break }
      let row = columns.cells(of: lines[index]) ?? []
      let fields = Dictionary(zip(titles.map { keys[$0] ?? $0.lowercased() }, row)) { first, _ in
        first
      }
      if !rows.isEmpty, !row.isEmpty, row.dropLast().allSatisfy(\.isEmpty) {
        rows[rows.count - 1].fields["data", default: ""] += "\n" + (row.last ?? "")
      } else if fields["item_class"]?.isEmpty == false,
        fields["account"] != "" || fields["service"] != "" || fields["data"] != ""
      {
        rows.append((index + 1, fields))
      } else {
        throw Malformed(
          "the objection table is cut short or damaged: a row does not fit its columns",
          line: index + 1,
          help: "a terminal may have wrapped it; use 'ios keychain dump --json FILE'")
      }
    }
    var dump = KeychainDump(source: "objection table")
    dump.unknown = [
      objectionGaps,
      "objection's table shows no access group and no binary value; its --json does.",
    ]
    for row in rows {
      do {
        try dump.add(objection: row.fields.mapValues(PlistValue.string))
      } catch {
        throw Malformed(error.cause, line: row.line)
      }
    }
    return dump
  }

  private mutating func add(objection fields: [String: PlistValue]) throws(Malformed) {
    guard let className = fields["item_class"]?.string else {
      throw Malformed("there is no item_class, so this is not objection's keychain dump")
    }
    let classes: [String: ItemClass] = [
      "GenericPassword": .genericPassword, "Password": .genericPassword,
      "InternetPassword": .internetPassword, "Certificate": .certificate, "Key": .key,
    ]
    let name = className.replacingOccurrences(of: "kSecClass", with: "")
    // An identity is a view of a key and a certificate, which are listed too.
    if name == "Identity" { return }
    guard let itemClass = classes[name] ?? ItemClass(rawValue: name) else {
      throw Malformed("an item's class is not one that iOS has")
    }
    var columns: [String: AttributeKey] = ["entitlement_group": .accessGroup, "label": .label]
    var attributes: [AttributeKey: PlistValue] = [:]
    if itemClass == .genericPassword || itemClass == .internetPassword {
      columns.merge(["description": .itemDescription, "comment": .comment, "account": .account]) {
        $1
      }
      attributes[.account] = .string("")
    }
    if itemClass == .genericPassword {
      columns["service"] = .service
      attributes[.service] = .string("")
      if let generic = fields["generic"]?.string, !generic.isEmpty {
        attributes[.generic] = .data(Array(generic.utf8))
      }
    }
    if itemClass == .internetPassword { columns["server"] = .server }
    for (field, key) in columns {
      if let text = fields[field]?.string, !text.isEmpty { attributes[key] = .string(text) }
    }
    attributes[.accessible] = try Self.accessibility(fields["accessible_attribute"]?.string ?? "")
    try add(
      itemClass, attributes: attributes,
      accessControl: fields["access_control"]?.string.map(Self.flags),
      data: Self.value(in: fields))
  }

  /// `data` is only a rendering. It is empty for bytes that are not text, too.
  private static func value(in fields: [String: PlistValue]) throws(Malformed) -> PlistValue {
    if let digits = fields["dataHex"]?.string, !digits.isEmpty {
      guard let bytes = Hex.decode(digits.utf8) else {
        throw Malformed("dataHex is not pairs of hex digits")
      }
      return .data(bytes)
    }
    guard let text = fields["data"]?.string, !text.isEmpty || fields["dataHex"] != nil else {
      return .shortenedData
    }
    return .data(Array(text.utf8))
  }

  private static func flags(_ text: String) -> AccessControl.Flags {
    let words = text.lowercased().replacingOccurrences(of: "touchid", with: "biometry")
      .replacingOccurrences(of: "ksecaccesscontrol", with: "").split { !$0.isLetter }
    let flags = AccessControl.Flags.named.filter { words.contains($0.name.lowercased()[...]) }.map(
      \.flag)
    return AccessControl.Flags(
      flags + (words.contains("ksecattrkeyclassprivate") ? [.privateKeyUsage] : []))
  }
}
