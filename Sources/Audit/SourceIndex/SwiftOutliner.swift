import SourceLexer

/// Finds the declarations and calls in Swift.
struct SwiftOutliner {
  struct Block {
    var end: Int
    var owners: [String]
    var isType: Bool = false
    /// Set when the block is not a pair of braces.
    var statement: Statement?
  }

  let source: LexedSource
  var outline: Outline
  var blocks: [Block] = []
  /// The braces ahead that open a type, with its name in parts.
  private var typeBraces: [Int: [String]] = [:]

  /// No real declaration has more tokens before its brace; the limit keeps the pass linear.
  static let longestHeader: Int = 80
  static let deepestBlock: Int = 256
  /// Most words are none of these, and one look-up is faster than a switch.
  private static let keywords: Set<String> = Statement.keywords.union([
    "let", "var", "func", "init", "subscript", "class", "struct", "enum", "actor", "protocol",
    "extension", "typealias",
  ])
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
      guard token.isWord || token.text == "{" else { continue }
      while let block = blocks.last, block.end < index { blocks.removeLast() }
      if token.isWord {
        readWord(token.text, at: index)
      } else if blocks.count < Self.deepestBlock {
        let name = typeBraces.removeValue(forKey: index)
        let owners = (blocks.last?.owners ?? []) + (name ?? [])
        blocks.append(Block(end: source.partner(of: index), owners: owners, isType: name != nil))
        if name == nil { readClosureSignature(from: index + 1) }
      }
    }
    return outline
  }

  private mutating func readWord(_ word: String, at index: Int) {
    guard Self.keywords.contains(word), source[index - 1].text != "." else {
      if source.argumentList(after: index) != nil, source[index - 1].text != "func" {
        outline.calls[word, default: []].append(index)
      }
      return
    }
    switch word {
    case "let", "var": readBindings(after: index)
    case "func": readFunction(at: index + 1)
    case "init", "subscript": readFunction(at: index)
    case "case" where blocks.last?.isType == true: readCases(from: index + 1)
    case "class", "struct", "enum", "actor", "protocol", "extension": readType(at: index + 1)
    case "typealias" where source[index + 2].text == "=":
      outline.aliases[source[index + 1].text] = source[type(from: index + 3).upperBound - 1].text
    case _ where Statement.keywords.contains(word) && blocks.last?.isType != true:
      readStatement(at: index)
    default: break
    }
  }

  func declaration(_ kind: Declaration.Kind, at index: Int) -> Declaration {
    var declaration = Declaration(kind: kind, name: source[index].text, token: index)
    var enclosing = blocks.last
    if let statement = enclosing?.statement, statement.isGuard {
      declaration.gapInScope = statement.body
      enclosing = blocks.dropLast().last
    }
    guard let enclosing else { return declaration }
    declaration.owners = enclosing.owners
    if !enclosing.isType { declaration.scope = index..<max(index, enclosing.end) }
    return declaration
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
    if source[next].text == "{" { function.body = source.inside(next) }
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
        name: source[last].text, inherits: header.filter(\.isWord).map(\.text),
        body: source.inside(brace),
        isEnum: source[index - 1].text == "enum")
    )
  }

  private func brace(from start: Int) -> Int? {
    (start..<start + Self.longestHeader).first { source[$0].text == "{" }
  }

  func type(from start: Int) -> Range<Int> {
    var index = start
    var openAngles = 0
    while index < min(source.tokens.count, start + Self.longestHeader) {
      let token = source[index]
      if token.closesGroup || (token.startsLine && index > start) { break }
      if ["=", "{", ";", "where", "in"].contains(token.text) { break }
      if token.text == ",", openAngles <= 0 { break }
      openAngles += token.angles
      index = source.index(skipping: index)
    }
    return start..<max(start, index)
  }
}

extension LexedSource {
  func inside(_ brace: Int) -> Range<Int> { brace + 1..<max(brace + 1, partner(of: brace)) }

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

extension Token {
  /// How many more angle brackets it opens than it closes.
  var angles: Int {
    guard isOperator, text != "->" else { return 0 }
    return text.utf8.count { $0 == 0x3C } - text.utf8.count { $0 == 0x3E }
  }
}
