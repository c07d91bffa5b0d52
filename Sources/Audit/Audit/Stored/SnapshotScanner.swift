import AppleFormats
import Basics
import Snapshots
import YAMLTree

/// Finds secrets among a snapshot's defaults. A value that was taken out counts as text.
enum SnapshotScanner {
  /// `Snapshot` has already bounded the file by the time that its nodes are read here.
  private static let limits: YAMLDocument.Limits = YAMLDocument.Limits(
    depth: 128, nodes: .max, textBytes: .max)

  static func harvest(_ text: String, path: String) throws(InputError) -> Harvest {
    let root: YAMLNode
    do {
      _ = try Snapshot(yaml: text, file: path)
      root = try YAMLDocument.load(text: text, file: path, limits: limits)
    } catch {
      let first = (error as? InputErrors)?.errors.first ?? error as? InputError
      throw first ?? InputError("cannot read this snapshot", at: SourcePosition(file: path))
    }
    let suites = (root["suites"]?.entries ?? []).map {
      (SensitiveKey.Domain.suite($0.key), $0.value.entries)
    }
    var harvest = Harvest()
    for (domain, entries) in [(.standard, root["defaults"]?.entries)] + suites {
      for entry in entries ?? [] {
        let lines = entry.keyNode.position.line.map { [[entry.key]: $0] } ?? [:]
        let values = PlistValue.dictionary([entry.key: value(of: entry.value)])
        harvest.add(
          PlistScanner(path: path, holdsPreferences: true).harvest(
            values, lines: lines, domain: domain))
      }
    }
    return harvest
  }

  private static func value(of node: YAMLNode) -> PlistValue {
    if let items = node.items { return .array(items.map(value)) }
    if let entries = node.entries {
      let isDate = entries.count == 1 && entries[0].key == "<date>"
      return isDate
        ? .null : .dictionary(Dictionary(entries.map { ($0.key, value(of: $0.value)) }) { $1 })
    }
    guard let text = node.text, !node.isNull else { return .null }
    guard node.style == .plain else { return .string(text) }
    return Int128(text).map(PlistValue.integer) ?? Double(text).map(PlistValue.real)
      ?? .string(text)
  }
}
