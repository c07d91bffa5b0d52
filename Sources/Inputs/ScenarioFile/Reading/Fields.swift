import Basics
import YAMLTree

/// A mapping that has been checked against its section: no unknown key, no missing one.
struct Fields {
  let node: YAMLNode
  /// Under each key's own name, in the order written. A `null` counts as left out.
  private(set) var entries: [(name: String, entry: YAMLNode.Entry)] = []
  /// When true, a key that seems to be missing has probably been reported already.
  private(set) var hasUnknownKey: Bool = false

  init?(_ node: YAMLNode?, _ section: Section, _ reader: Reader) {
    guard let node, !reader.isFull else { return nil }
    guard let written = node.entries else {
      let keys = section.keys.prefix(3).map { $0.name + ": …" }.joined(separator: ", ")
      let _: Fields? = reader.expected("\(section.noun), as { \(keys) }", at: node)
      return nil
    }
    self.node = node
    for entry in written where !reader.isFull {
      // A place to define anchors.
      if section.isTopLevel, entry.key.hasPrefix("x-") { continue }
      guard let key = section.key(spelled: entry.key) else {
        reject(entry, in: section, reader)
        continue
      }
      reader.redaction.reveal(entry.keyNode)
      if let earlier = self.entry(key.name), section.key(spelled: earlier.key) != nil {
        reader.report(
          "duplicate key: '\(key.name)' is also given on line \(earlier.keyNode.span.line + 1)",
          at: entry.keyNode)
      } else if !entry.value.isNull || key.name == "stop" || key.name == "continue" {
        entries.removeAll { $0.name == key.name }
        entries.append((key.name, entry))
      }
    }
    for key in section.keys where key.isRequired && self[key.name] == nil {
      reader.report("\(section.noun) needs '\(key.name)'", at: node, help: key.summary)
    }
  }

  subscript(name: String) -> YAMLNode? { entry(name)?.value }

  func entry(_ name: String) -> YAMLNode.Entry? { entries.first { $0.name == name }?.entry }

  /// The first of `names` that is given; any other is a mistake.
  func one(of names: [String], _ rule: String, _ reader: Reader) -> String? {
    let given = entries.filter { names.contains($0.name) }
    guard let first = given.first else { return nil }
    for other in given.dropFirst() {
      reader.report(
        "'\(other.name)' cannot go with '\(first.name)'", at: other.entry.keyNode, help: rule)
    }
    return first.name
  }

  /// Reports an unknown key. A plain typo is then read as the key that was meant.
  private mutating func reject(_ entry: YAMLNode.Entry, in section: Section, _ reader: Reader) {
    let spellings = section.keys.flatMap {
      entry.key.hasPrefix("kSec") ? $0.otherSpellings : [$0.name]
    }
    let nearest = Spelling.nearest(to: entry.key, in: spellings)
    let meant = nearest.flatMap { Self.isTypo(entry.key, of: $0) ? section.key(spelled: $0) : nil }
    if meant != nil || (!entry.value.isBlank && Redaction.looksLikeName(entry.key)) {
      reader.redaction.reveal(entry.keyNode)
    }
    if let meant, self[meant.name] == nil {
      entries.append((meant.name, entry))
    } else {
      hasUnknownKey = true
      let mayHoldSecret = ["secret", "bytes", "place", "step"].contains(section.id)
      if mayHoldSecret || entry.key == "value" {
        reader.redaction.withhold(entry.value)
      } else if let text = entry.value.text, text.utf8.count < SecretsReader.sizes.lowerBound {
        reader.redaction.reveal(entry.value)
      }
    }
    let home = section.family.first { $0.key(spelled: entry.key) != nil }
    let names = section.keys.map(\.name)
    let help =
      if entry.key.contains(":") {
        "put a space after the colon"
      } else if meant == nil, let home {
        "it is a key of \(home.noun); check the indentation"
      } else if let nearest {
        "did you mean '\(nearest)'?"
      } else if entry.value.isBlank {
        "if this is the rest of a value that holds a comma, put the value in quotes"
      } else {
        "use one of: " + names.prefix(16).joined(separator: ", ") + (names.count > 16 ? ", …" : "")
      }
    reader.report(
      "unknown key \(reader.redaction.shown(entry.keyNode)) in \(section.noun)", at: entry.keyNode,
      help: help)
  }

  /// One letter wrong, missing or extra, or the letters out of order.
  private static func isTypo(_ typed: String, of name: String) -> Bool {
    var counts: [Character: Int] = [:]
    for letter in typed.lowercased() { counts[letter, default: 0] += 1 }
    for letter in name.lowercased() { counts[letter, default: 0] -= 1 }
    return counts.values.reduce(0) { $0 + abs($1) } <= 2
  }
}
