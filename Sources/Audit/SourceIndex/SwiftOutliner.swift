import SourceLexer

/// Finds the declarations and calls in Swift.
struct SwiftOutliner {
  private struct Block {
    var end: Int
    var owners: [String]
    var isType: Bool
  }

  let source: LexedSource
  var outline: Outline
  private var blocks: [Block] = []
  /// The names ahead that share the `let` or `var` of one before them.
  private var laterVariables: Set<Int> = []
  /// The braces ahead that open a type, with its name in parts.
  private var typeBraces: [Int: [String]] = [:]

  /// No real declaration has more tokens before its brace; the limit keeps the pass linear.
  private static let longestHeader: Int = 80
  private static let notTypeNames: Set<String> = [
    "func", "var", "let", "subscript", "override", "final", "private", "public", "open", "internal",
    "fileprivate",
  ]

  init(source: LexedSource, outline: Outline) {
    self.source = source
    self.outline = outline
  }

  mutating func read() -> Outline {
    for (index, token) in source.tokens.enumerated() {
      while let block = blocks.last, block.end < index { blocks.removeLast() }
      if token.isWord {
        readWord(token.text, at: index)
      } else if token.text == "{", blocks.count < 256 {
        let name = typeBraces.removeValue(forKey: index)
        let owners = (blocks.last?.owners ?? []) + (name ?? [])
        blocks.append(Block(end: source.partner(of: index), owners: owners, isType: name != nil))
      }
    }
    return outline
  }

  private mutating func readWord(_ word: String, at index: Int) {
    let previous = source[index - 1].text
    if previous == ",", laterVariables.remove(index) != nil { return readVariable(at: index) }
    switch previous == "." ? "" : word {
    case "let", "var": readVariable(at: index + 1)
    case "func": readFunction(at: index + 1)
    case "init", "subscript": readFunction(at: index)
    case "case" where blocks.last?.isType == true: readCases(from: index + 1)
    case "class", "struct", "enum", "actor", "protocol", "extension": readType(at: index + 1)
    case "typealias" where source[index + 2].text == "=":
      outline.aliases[source[index + 1].text] = source[type(from: index + 3).upperBound - 1].text
    default:
      if previous != "func", source.argumentList(after: index) != nil {
        outline.calls[word, default: []].append(index)
      }
    }
  }

  private func declaration(_ kind: Declaration.Kind, at index: Int) -> Declaration {
    var declaration = Declaration(kind: kind, name: source[index].text, token: index)
    guard let block = blocks.last else { return declaration }
    declaration.owners = block.owners
    if !block.isType { declaration.scope = index..<max(index, block.end) }
    return declaration
  }

  private mutating func readVariable(at index: Int) {
    guard source[index].isWord else { return }
    var variable = declaration(.variable, at: index)
    var next = index + 1
    if source[next].text == ":" {
      variable.type = type(from: next + 1)
      next = variable.type.upperBound
    }
    if source[next].text == "=" {
      variable.value = source.expression(from: next + 1)
    } else if variable.type.isEmpty {
      // `if let name` only unwraps a name that is declared elsewhere.
      if source[next].text != ")" { return }
    } else if source[next].text == "{" {
      variable.body = inside(next)
    }
    outline.declarations.append(variable)
    let end = max(next, variable.value.upperBound)
    // As in `let name: String, age: Int`.
    if blocks.last?.isType == true, source[end].text == ",", source[end + 2].text == ":" {
      laterVariables.insert(end + 1)
    }
  }

  private mutating func readCases(from start: Int) {
    var index = start
    while source[index].isWord {
      var enumCase = declaration(.enumCase, at: index)
      index = source[index + 1].text == "(" ? source.index(skipping: index + 1) : index + 1
      if source[index].text == "=" {
        enumCase.value = index + 1..<source.index(skipping: index + 1)
        index = enumCase.value.upperBound
      }
      outline.declarations.append(enumCase)
      guard source[index].text == "," else { return }
      index += 1
    }
  }

  private mutating func readFunction(at index: Int) {
    guard let open = (index + 1..<index + 24).first(where: { source[$0].text == "(" }) else {
      return
    }
    var function = declaration(.function, at: index)
    var next = source.index(skipping: open)
    while ["async", "throws", "rethrows", "("].contains(source[next].text) {
      next = source.index(skipping: next)
    }
    if source[next].text == "->" {
      function.type = type(from: next + 1)
      next = function.type.upperBound
    }
    if source[next].text == "where" { next = brace(from: next) ?? next }
    if source[next].text == "{" { function.body = inside(next) }
    var parameters: [Declaration] = []
    for element in source.elements(ofGroup: open) {
      guard let colon = element.prefix(3).first(where: { source[$0].text == ":" }) else { continue }
      let label = source[element.lowerBound].text
      var parameter = Declaration(kind: .parameter, name: source[colon - 1].text, token: colon - 1)
      parameter.scope = function.body
      parameter.type = type(from: colon + 1)
      parameter.position = function.labels.count
      if source[parameter.type.upperBound].text == "=" {
        parameter.value = source.expression(from: parameter.type.upperBound + 1)
      }
      function.labels.append(label == "_" ? "" : label)
      parameters.append(parameter)
    }
    outline.declarations += [function] + parameters
  }

  private mutating func readType(at index: Int) {
    guard source[index].isWord, !source[index].startsLine, source[index - 2].text != "import",
      !Self.notTypeNames.contains(source[index].text), let brace = brace(from: index)
    else { return }
    var last = index
    while source[last + 1].text == "." { last += 2 }
    let header = source.tokens[min(last, brace)..<brace].dropFirst().prefix { $0.text != "where" }
    typeBraces[brace] = stride(from: index, through: last, by: 2).map { source[$0].text }
    outline.types.append(
      TypeOutline(
        name: source[last].text, inherits: header.filter(\.isWord).map(\.text), body: inside(brace),
        isEnum: source[index - 1].text == "enum")
    )
  }

  private func brace(from start: Int) -> Int? {
    (start..<start + Self.longestHeader).first { source[$0].text == "{" }
  }

  private func inside(_ brace: Int) -> Range<Int> {
    brace + 1..<max(brace + 1, source.partner(of: brace))
  }

  private func type(from start: Int) -> Range<Int> {
    var index = start
    var openAngles = 0
    while index < min(source.tokens.count, start + Self.longestHeader) {
      let token = source[index]
      if token.closesGroup || (token.startsLine && index > start) { break }
      if ["=", "{", ";", "where"].contains(token.text) { break }
      if token.text == ",", openAngles <= 0 { break }
      if token.kind == .symbol, token.text != "->" {
        openAngles += token.text.utf8.count { $0 == 0x3C } - token.text.utf8.count { $0 == 0x3E }
      }
      index = source.index(skipping: index)
    }
    return start..<max(start, index)
  }
}

extension LexedSource {
  /// The `(` that makes the word at `index` a call, past any generic arguments.
  func argumentList(after index: Int) -> Int? {
    let next = self[index + 1]
    if next.text == "(" { return next.startsLine ? nil : index + 1 }
    guard next.text == "<", next.bytes.lowerBound == self[index].bytes.upperBound else {
      return nil
    }
    return (index + 3..<index + 16).first {
      self[$0].text == "(" && self[$0 - 1].text.hasSuffix(">")
    }
  }
}
