import Basics
import YAMLTree

extension GeneratorSpec {
  /// Each configuration, and whether it is of the debug type.
  var configurations: [(name: String, isDebug: Bool)] {
    root["configs"]?.entries?.map { ($0.key, $0.value.text == "debug") }
      ?? [("Debug", true), ("Release", false)]
  }

  /// What `settings` say for a configuration, each entry overriding those before it.
  func settings(_ node: YAMLNode?, for configuration: String, depth: Int = 0) throws(InputError)
    -> [YAMLNode.Entry]
  {
    guard let node, let entries = node.entries else { return [] }
    guard entries.contains(where: { ["groups", "base", "configs"].contains($0.key) }) else {
      return entries
    }
    var all: [YAMLNode.Entry] = []
    for name in node["groups"]?.list ?? [] {
      guard depth < 8, let group = root["settingGroups"]?[name.text ?? ""] else {
        throw InputError("this setting group is not defined, or names itself", at: name.position)
      }
      all += try settings(group, for: configuration, depth: depth + 1)
    }
    all += node["base"]?.entries ?? []
    for variant in node["configs"]?.entries ?? [] where names(variant.key, configuration) {
      all += try settings(variant.value, for: configuration, depth: depth + 1)
    }
    return all
  }

  /// A key that is no configuration's whole name stands for each that contains it.
  private func names(_ key: String, _ configuration: String) -> Bool {
    let (key, name) = (key.lowercased(), configuration.lowercased())
    let isWhole = configurations.contains { $0.name.lowercased() == key }
    return isWhole ? key == name : name.contains(key)
  }
}
