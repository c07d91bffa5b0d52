import AppleFormats
import YAMLTree

extension YAMLNode {
  /// One value may stand for a list of it.
  var list: [YAMLNode] { items ?? (isBlank || isNull ? [] : [self]) }

  var isOn: Bool { ["true", "yes"].contains(text?.lowercased()) }

  var plist: PlistValue {
    switch content {
    case .sequence(let items): return .array(items.map(\.plist))
    case .mapping(let entries):
      return .dictionary(Dictionary(entries.map { ($0.key, $0.value.plist) }) { $1 })
    case .scalar(let text, let style):
      guard style == .plain else { return .string(text) }
      if ["true", "false", "yes", "no"].contains(text.lowercased()) { return .bool(isOn) }
      return Int128(text).map(PlistValue.integer) ?? .string(text)
    }
  }

  /// As the value of a build setting.
  var setting: String {
    if case .bool(let isOn) = plist { return isOn ? "YES" : "NO" }
    return list.compactMap(\.text).joined(separator: " ")
  }
}
