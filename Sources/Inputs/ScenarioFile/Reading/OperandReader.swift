import Basics
import DeviceModel
import Scenarios
import Wire
import YAMLTree

/// Reads what a step acts on and with, and knows which names are in scope.
struct OperandReader {
  let places: PlaceReader
  let declarations: Declarations
  /// False in the last build, which has to find each secret in storage.
  let mayUseSecrets: Bool
  /// Those that an earlier step fills.
  var variables: Set<String> = []

  private var reader: Reader { places.reader }

  /// Brings the variable of a read into scope.
  mutating func define(_ node: YAMLNode?) -> String {
    let name = reader.text(node).map { $0.hasPrefix("$") ? String($0.dropFirst()) : $0 } ?? "value"
    if let node, name == "random" || !Self.isIdentifier(name) {
      reader.report(
        "\(reader.redaction.shown(node)) cannot name a variable", at: node,
        help: "use letters, digits, _ and -, and not 'random'")
    }
    variables.insert(name)
    return name
  }

  func target(_ node: YAMLNode) -> Step.Target? {
    if node.entries != nil { return places.place(node).map(Step.Target.mapping) }
    reader.redaction.reveal(node)
    guard let text = reader.privateText(node, "SECRET.from, SECRET.to or a place") else {
      return nil
    }
    for name in declarations.secretNames where text.hasPrefix(name) {
      if text == name + ".from" { return declared(.from(secret: name), at: node) }
      if text == name + ".to" { return declared(.to(secret: name), at: node) }
    }
    let known = declarations.secretNames.flatMap { [$0 + ".from", $0 + ".to"] }
    let namesSecret = declarations.secretNames.contains { text == $0 || text.hasPrefix($0 + ".") }
    reader.reportUnknown(namesSecret ? "place" : "secret in", node, known: known)
    return nil
  }

  /// The `set` of an update.
  func changes(_ node: YAMLNode, to updated: Step.Target?) -> Step.Target? {
    guard let current = place(of: updated) else {
      return node.entries == nil ? target(node) : nil
    }
    var itemClass = ItemClass.genericPassword
    if case .keychain(let item) = current { itemClass = item.itemClass }
    let changes =
      node.entries == nil
      ? target(node) : places.place(node, defaultClass: itemClass).map(Step.Target.mapping)
    switch (current, place(of: changes)) {
    case (_, nil), (.file, .file): return changes
    case (.keychain, .keychain(let new)) where new.itemClass == itemClass: return changes
    default: break
    }
    reader.report(
      "'set' can only change a keychain item into one of the same class, or rename a file",
      at: node,
      help: "use 'add' and 'delete', or 'move'")
    return nil
  }

  func movedSecret(_ node: YAMLNode) -> String? {
    guard let name = reader.text(node) else { return nil }
    if declarations.secretNames.contains(name) {
      let targets: [Step.Target] = [.from(secret: name), .to(secret: name)]
      return targets.allSatisfy { declared($0, at: node) != nil } ? name : nil
    }
    reader.reportUnknown("secret", node, known: declarations.secretNames)
    return nil
  }

  func operand(_ node: YAMLNode?, for target: Step.Target?) -> Step.Operand? {
    guard let node else { return nil }
    if node.entries != nil { return reader.bytes(node).map { .literal(.data($0)) } }
    guard let text = reader.privateText(node) else { return nil }
    if let name = variableName(in: text) { return variable(name, at: node) }
    if let parts = interpolation(of: text, at: node) { return .text(parts) }
    if case .defaults = place(of: target), reader.typed(text, style: node.style).bytes == nil,
      !isSecret(SecretBytes(utf8: text))
    {
      return .literal(reader.typed(text, style: node.style))
    }
    return .literal(.text(text.hasPrefix("$$") ? String(text.dropFirst()) : text))
  }

  private func declared(_ target: Step.Target, at node: YAMLNode) -> Step.Target? {
    guard place(of: target) == .auto else { return target }
    reader.report(
      "a step cannot use a place that is 'auto'", at: node,
      help: "write the place out, as in { service: auth, account: token }")
    return nil
  }

  /// The parts of a text with `${NAME}` in it. Nil if it names nothing that a step can know.
  private func interpolation(of text: String, at node: YAMLNode) -> [Step.Operand]? {
    let known = variables.union(declarations.secretNames).union(["random"])
    let references = text.matches(of: /\$(\$)?\{([^{}$]+)\}/).filter {
      known.contains(String($0.2))
    }
    guard !references.isEmpty else { return nil }
    var parts: [Step.Operand] = []
    var start = text.startIndex
    for reference in references {
      parts.append(.literal(.text(String(text[start..<reference.range.lowerBound]))))
      let isEscaped = reference.1 != nil
      let name = String(reference.2)
      if isEscaped {
        parts.append(.literal(.text("${\(name)}")))
      } else if let operand = variable(name, at: node, isWholeNode: false) {
        parts.append(operand)
      }
      start = reference.range.upperBound
    }
    return parts + [.literal(.text(String(text[start...])))]
  }

  private func variable(_ name: String, at node: YAMLNode, isWholeNode: Bool = true) -> Step
    .Operand?
  {
    let isSecret = declarations.secretNames.contains(name)
    if isWholeNode, isSecret || variables.contains(name) || Redaction.looksLikeName(name) {
      reader.redaction.reveal(node)
    }
    if name == "random" { return .random }
    if variables.contains(name) || (isSecret && mayUseSecrets) { return .variable(name) }
    let shown = isWholeNode ? reader.redaction.shown(node) : "'${\(name)}'"
    if isSecret {
      reader.report(
        "the last build cannot use \(shown), which is the secret itself", at: node,
        help: "an update knows a secret only by reading it: 'read' it first, then use '$value'")
      return nil
    }
    let known = variables.sorted() + ["random"] + (mayUseSecrets ? declarations.secretNames : [])
    reader.report(
      "unknown variable \(shown)", at: node,
      help: Spelling.nearest(to: name, in: known).map { "did you mean '$\($0)'?" }
        ?? "fill it in an earlier 'read' with 'as', or write '$$' for a literal dollar sign")
    return nil
  }

  private func isSecret(_ bytes: SecretBytes) -> Bool {
    declarations.secrets.contains { $0.value == bytes }
  }

  private func place(of target: Step.Target?) -> Place? {
    switch target {
    case .from(let name): declarations.secret(named: name)?.from
    case .to(let name): declarations.secret(named: name).map { $0.to ?? $0.from }
    case .mapping(let place): place
    case nil: nil
    }
  }

  /// The name in `$NAME` or `${NAME}`.
  private func variableName(in text: String) -> String? {
    guard text.hasPrefix("$") else { return nil }
    let isBraced = text.hasPrefix("${") && text.hasSuffix("}")
    let name = String(isBraced ? text.dropFirst(2).dropLast() : text.dropFirst())
    return Self.isIdentifier(name) || declarations.secretNames.contains(name) ? name : nil
  }

  private static func isIdentifier(_ name: String) -> Bool {
    name.first?.isNumber == false
      && name.allSatisfy { $0.isLetter || $0.isNumber || "_-".contains($0) }
  }
}
