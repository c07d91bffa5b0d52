import DeviceModel
import Foundation
import Scenarios
import Wire

extension Place {
  /// The place as a scenario writes it.
  package var notation: String {
    var entries: [(key: String, value: String?)]
    switch self {
    case .auto: return "auto"
    case .defaults(let key, let suite):
      entries = [("defaults", key.quotedForYAML), ("suite", suite?.quotedForYAML)]
    case .file(let file):
      entries = [("file", file.path.quotedForYAML), ("group", file.group?.quotedForYAML)]
    case .keychain(let item):
      entries = [("class", item.itemClass == .genericPassword ? nil : "\(item.itemClass)")]
      for attribute in PlaceAttribute.all where attribute.classes.contains(item.itemClass) {
        entries.append(
          (attribute.name, item.attributes[attribute.attributeKey].map(attribute.notation)))
      }
      entries.append(("accessible", item.accessible?.name))
    }
    let written = entries.compactMap { key, value in value.map { "\(key): \($0)" } }
    return "{ " + written.joined(separator: ", ") + " }"
  }
}

extension PlaceAttribute {
  fileprivate func notation(of value: StoredValue) -> String {
    if let bytes = value.bytes?.exposed {
      let text = String(validating: bytes, as: UTF8.self)
      return text?.quotedForYAML ?? "{ base64: \"\(Data(bytes).base64EncodedString())\" }"
    }
    switch (kind, value) {
    case (.number, .integer(let number)): return String(number)
    case (.constant, .integer(let number)): return String(number).quotedForYAML
    default: return String(value.matches(.bool(true)))
    }
  }
}

extension String {
  /// In double quotes, such that nothing in it can end the string or its line.
  package var quotedForYAML: String {
    let escaped = unicodeScalars.map { scalar -> String in
      if scalar == "\"" || scalar == "\\" { return "\\\(scalar)" }
      let isPlain =
        scalar.properties.generalCategory != .control
        && ![0x2028, 0x2029, 0xFEFF, 0xFFFE, 0xFFFF].contains(scalar.value)
      return isPlain ? String(scalar) : String(format: "\\u%04X", scalar.value)
    }
    return "\"" + escaped.joined() + "\""
  }
}
