import DeviceModel
import Foundation
import Scenarios
import Wire
import YAMLTree

extension Place {
  /// The place as a scenario writes it.
  package var yaml: YAMLValue {
    var entries: [(key: String, value: YAMLValue?)]
    switch self {
    case .auto: return .plain("auto")
    case .defaults(let key, let suite):
      entries = [("defaults", .text(key)), ("suite", suite.map(YAMLValue.text))]
    case .file(let file):
      entries = [("file", .text(file.path)), ("group", file.group.map(YAMLValue.text))]
    case .keychain(let item):
      entries = [("class", item.itemClass == .genericPassword ? nil : .plain("\(item.itemClass)"))]
      for attribute in PlaceAttribute.all where attribute.classes.contains(item.itemClass) {
        entries.append(
          (attribute.name, item.attributes[attribute.attributeKey].map(attribute.yaml)))
      }
      entries.append(("accessible", item.accessible.map { .plain($0.name) }))
    }
    return .flow(.mapping(entries.compactMap { key, value in value.map { (key, $0) } }))
  }
}

extension PlaceAttribute {
  fileprivate func yaml(of value: StoredValue) -> YAMLValue {
    if let bytes = value.bytes?.exposed {
      return String(validating: bytes, as: UTF8.self).map(YAMLValue.text)
        ?? .mapping([("base64", .text(Data(bytes).base64EncodedString()))])
    }
    switch (kind, value) {
    case (.number, .integer(let number)): return .plain(String(number))
    case (.constant, .integer(let number)): return .text(String(number))
    default: return .plain(String(value.matches(.bool(true))))
    }
  }
}
