import Scenarios
import Wire
import YAMLTree

/// Reads one program of steps: a launch, a `read` or a `write`.
struct StepReader {
  /// Each action, with the keys that may go with it.
  private static let companions: [String: [String]] = [
    "read": ["as", "then", "catch"], "add": ["value", "then", "catch"],
    "update": ["value", "set", "then", "catch"], "verify": ["equals", "then", "catch"],
    "delete": ["then", "catch"], "move": ["then", "catch"], "mark": ["then", "catch"],
    "if-marked": ["then", "else"], "stop": [], "continue": [],
  ]
  private static let actions: [String] = Section.step.keys.map(\.name).filter {
    companions[$0] != nil
  }

  private(set) var operands: OperandReader
  private var reader: Reader { operands.places.reader }

  init(_ operands: OperandReader) {
    self.operands = operands
  }

  mutating func steps(_ node: YAMLNode?) -> [Step] {
    // An alias to a list of steps may stand in for one step.
    reader.list(node).flatMap { $0.items == nil ? step($0).map { [$0] } ?? [] : steps($0) }
  }

  private mutating func step(_ node: YAMLNode) -> Step? {
    if let word = node.text, !node.isBlank {
      if word == "stop" || word == "continue" {
        reader.redaction.reveal(node)
        return Step(word == "stop" ? .stop : .proceed, at: node.position)
      }
      if Redaction.looksLikeName(word) { reader.redaction.reveal(node) }
      if Self.actions.contains(word) {
        reader.report("'\(word)' needs a colon and what it acts on", at: node)
      } else {
        reader.reportUnknown("step", node, known: Self.actions)
      }
      return nil
    }
    guard let fields = Fields(node, .step, reader) else { return nil }
    let name = fields.one(of: Self.actions, "start each step with its own '- '", reader)
    if let name, let allowed = Self.companions[name] {
      for (other, entry) in fields.entries where Self.companions[other] == nil {
        guard !allowed.contains(other) else { continue }
        reader.report(
          "'\(name)' takes no '\(other)'", at: entry.keyNode,
          help: allowed.isEmpty ? nil : "it takes: " + allowed.joined(separator: ", "))
      }
    } else if !fields.hasUnknownKey {
      reader.report(
        "this step has no action", at: node,
        help: "give one of: " + Self.actions.joined(separator: ", "))
    }
    let action = name.flatMap { self.action($0, fields) }
    let then = steps(fields["then"])
    let handlers = handlers(fields["catch"])
    let position = name.flatMap(fields.entry)?.keyNode.position ?? node.position
    return action.map { Step($0, at: position, then: then, handlers: handlers) }
  }

  private mutating func action(_ name: String, _ fields: Fields) -> Step.Action? {
    guard let node = fields[name] else { return nil }
    switch name {
    case "move": return operands.movedSecret(node).map { .move(secret: $0) }
    case "mark": return .mark(version(node))
    case "if-marked":
      _ = require(["then", "else"], for: name, in: fields)
      return .ifMarked(version(node), else: steps(fields["else"]))
    case "stop", "continue":
      if !node.isBlank, !node.isNull, reader.flag(node) == false {
        reader.report("'\(name)' cannot be switched off", at: node, help: "remove the step")
      }
      return name == "stop" ? .stop : .proceed
    default: return storageAction(name, on: operands.target(node), fields)
    }
  }

  private mutating func storageAction(
    _ name: String, on target: Step.Target?, _ fields: Fields
  ) -> Step.Action? {
    switch name {
    case "read":
      let variable = operands.define(fields["as"])
      return target.map { .read($0, variable: variable) }
    case "add", "verify":
      let key = name == "add" ? "value" : "equals"
      guard require([key], for: name, in: fields),
        let value = operands.operand(fields[key], for: target), let target
      else { return nil }
      return name == "add" ? .add(target, value: value) : .verify(target, equals: value)
    case "update":
      guard require(["value", "set"], for: name, in: fields) else { return nil }
      let value = operands.operand(fields["value"], for: target)
      let changes = fields["set"].flatMap { operands.changes($0, to: target) }
      return target.map { .update($0, value: value, set: changes) }
    default: return target.map { .delete($0) }
    }
  }

  private func require(_ keys: [String], for name: String, in fields: Fields) -> Bool {
    if keys.contains(where: { fields[$0] != nil }) { return true }
    if !fields.hasUnknownKey {
      let wanted = keys.map { "'\($0)'" }.joined(separator: " or ")
      reader.report("'\(name)' needs \(wanted)", at: fields.node)
    }
    return false
  }

  /// The version that `mark` and `if-marked` give, or nil for the marker's own value.
  private func version(_ node: YAMLNode) -> Int64? {
    guard let text = node.isBlank ? "true" : reader.text(node) else { return nil }
    if !operands.declarations.hasMarker {
      reader.report(
        "the scenario has no marker", at: node, help: "add 'marker: { key: NAME, version: N }'")
    }
    guard let marker = operands.declarations.marker, text.lowercased() != "true" else { return nil }
    if case .integer = marker.value { return reader.integer(node) }
    if Int(text) == nil, marker.value != reader.typed(text, style: node.style) {
      reader.report("the marker has a value and no version", at: node, help: "write 'true' here")
    }
    return nil
  }

  private mutating func handlers(_ node: YAMLNode?) -> [Step.Outcome: [Step]] {
    guard let node else { return [:] }
    guard node.entries != nil else {
      return reader.expected("outcomes, as { notFound: continue, any: stop }", at: node) ?? [:]
    }
    var result: [Step.Outcome: [Step]] = [:]
    for entry in reader.named(node, "outcomes") {
      let outcome = outcome(entry.keyNode)
      let handler = steps(entry.value)
      guard let outcome else { continue }
      if result.updateValue(entry.value.text == "continue" ? [] : handler, forKey: outcome) != nil {
        reader.report("this outcome is already handled under another name", at: entry.keyNode)
      }
    }
    return result
  }

  private func outcome(_ node: YAMLNode) -> Step.Outcome? {
    let word = node.text ?? ""
    if word == "any" { return .any }
    if word == "mismatch" { return .mismatch }
    if ["0", "success", "errSecSuccess", "noErr"].contains(word) {
      reader.report(
        "success is no failure to catch", at: node, help: "put these steps under 'then'")
      return nil
    }
    // Apple's pages print a status with a typographic minus.
    let number = Int32(String(word.map { "−–".contains($0) ? "-" : $0 }))
    if let number, number > 0, Status(-number).name != nil {
      reader.report("this status is negative", at: node, help: "did you mean '-\(number)'?")
    }
    if let status = number.map(Status.init) ?? Vocabulary.statuses[word] { return .status(status) }
    let statuses = Vocabulary.statuses
    reader.reportUnknown(
      "outcome", node,
      known: word.hasPrefix("errSec") ? statuses.constants : ["any", "mismatch"] + statuses.names)
    return nil
  }
}
