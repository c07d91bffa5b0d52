import SourceLexer

/// Finds the declarations, macros and messages in Objective-C.
struct ObjectiveCOutliner {
  let source: LexedSource
  var outline: Outline
  private var blockEnds: [Int] = []
  private var openType: TypeOutline?

  private static let qualifiers: Set<String> = [
    "*", "**", "const", "_Nullable", "_Nonnull", "__nullable", "__nonnull", "nullable", "nonnull",
    "static", "extern",
  ]
  private static let statementWords: Set<String> = ["return", "else", "in", "case", "goto", "do"]

  init(source: LexedSource, outline: Outline) {
    self.source = source
    self.outline = outline
  }

  mutating func read() -> Outline {
    for (index, token) in source.tokens.enumerated() {
      while let end = blockEnds.last, end < index { blockEnds.removeLast() }
      switch token.text {
      case "{" where opensCode(at: index): blockEnds.append(source.partner(of: index))
      case "[": readMessage(at: index)
      case "#define": readMacro(at: index + 1)
      case "@": readTypeBoundary(at: index + 1)
      case "-", "+":
        if blockEnds.isEmpty, source[index + 1].text == "(" { readMethod(at: index + 1) }
      default: if token.isWord { readWord(at: index) }
      }
    }
    return outline
  }

  /// The braces around instance variables are not a block of code.
  private func opensCode(at index: Int) -> Bool {
    guard let openType, blockEnds.isEmpty else { return true }
    return outline.declarations.last.map { $0.token > openType.body.lowerBound } ?? false
  }

  private func declaration(_ kind: Declaration.Kind, at index: Int) -> Declaration {
    var declaration = Declaration(kind: kind, name: source[index].text, token: index)
    declaration.scope = blockEnds.last.map { index..<max(index, $0) }
    declaration.owners = openType.map { [$0.name] } ?? []
    return declaration
  }

  private mutating func readTypeBoundary(at index: Int) {
    if source[index].text == "interface" || source[index].text == "implementation" {
      let inherits = source[index + 2].text == ":" ? [source[index + 3].text] : []
      openType = TypeOutline(name: source[index + 1].text, inherits: inherits, body: index..<index)
    } else if source[index].text == "end", var type = openType {
      type.body = type.body.lowerBound..<index
      outline.types.append(type)
      openType = nil
    }
  }

  private mutating func readWord(at index: Int) {
    let next = source[index + 1].text
    guard next == "=" || next == ";" || next == "(" else { return }
    // A category, as in `@interface Store ()`, looks like a function.
    if source[index - 2].text == "@", next == "(" { return }
    var typeIndex = index - 1
    while Self.qualifiers.contains(source[typeIndex].text) { typeIndex -= 1 }
    let typeEnd = typeIndex + 1
    typeIndex = genericClass(endingAt: typeIndex) ?? typeIndex
    let hasType = source[typeIndex].isWord && !Self.statementWords.contains(source[typeIndex].text)
    guard hasType, next != "(" || blockEnds.isEmpty else {
      if next == "(" { outline.calls[source[index].text, default: []].append(index) }
      return
    }
    var found = declaration(next == "(" ? .function : .variable, at: index)
    found.type = typeIndex..<typeEnd
    if next == "=" {
      found.value = source.expression(from: index + 2)
      if found.scope == nil { found.owners = [] }
    }
    guard next == "(" else { return outline.declarations.append(found) }
    found.owners = []
    let names = source.elements(ofGroup: index + 1).map { ($0.upperBound - 1, $0.dropLast()) }
    add(
      found, parameters: names.map { ("", $0.0, $0.1) }, bodyAt: source.index(skipping: index + 1))
  }

  /// The class's name in a type such as `NSArray<NSString *>`.
  private func genericClass(endingAt end: Int) -> Int? {
    guard source[end].text.hasSuffix(">") else { return nil }
    var openAngles = 0
    for index in stride(from: end, to: max(0, end - 24), by: -1) where !source[index].isWord {
      let text = source[index].text.utf8
      guard !text.isEmpty, text.allSatisfy("<>*,".utf8.contains) else { return nil }
      openAngles += text.count { $0 == 0x3E } - text.count { $0 == 0x3C }
      if openAngles <= 0 {
        return source[index - 1].text.first?.isUppercase == true ? index - 1 : nil
      }
    }
    return nil
  }

  private mutating func readMacro(at index: Int) {
    var macro = Declaration(kind: .variable, name: source[index].text, token: index)
    let hasParameters =
      source[index + 1].text == "("
      && source[index + 1].bytes.lowerBound == source[index].bytes.upperBound
    let start = hasParameters ? source.index(skipping: index + 1) : index + 1
    var end = start
    while !source[end].startsLine { end = source.index(skipping: end) }
    macro.value = start..<end
    outline.declarations.append(macro)
  }

  private mutating func readMethod(at returnType: Int) {
    var index = source.index(skipping: returnType)
    guard source[index].isWord else { return }
    var method = declaration(.function, at: index)
    method.type = returnType + 1..<max(returnType + 1, index - 1)
    var parameters: [(label: String, name: Int, type: Range<Int>)] = []
    while source.matches(":", "(", at: index + 1) {
      let name = source.index(skipping: index + 2)
      let label = parameters.isEmpty ? "" : source[index].text
      parameters.append((label, name, index + 3..<max(index + 3, name - 1)))
      index = name + 1
    }
    add(method, parameters: parameters, bodyAt: parameters.isEmpty ? index + 1 : index)
  }

  private mutating func add(
    _ function: Declaration, parameters: [(label: String, name: Int, type: Range<Int>)], bodyAt: Int
  ) {
    let brace = source[bodyAt].text == ";" ? bodyAt + 1 : bodyAt
    guard source[brace].text == "{" else { return }
    var function = function
    function.body = source.inside(brace)
    function.labels = parameters.map(\.label)
    outline.declarations.append(function)
    for (position, parameter) in parameters.enumerated() {
      outline.declarations.append(
        Declaration(
          kind: .parameter, name: source[parameter.name].text, token: parameter.name,
          scope: function.body, type: parameter.type, position: position))
    }
  }

  /// The first keyword is the first word that directly follows a complete receiver.
  private mutating func readMessage(at bracket: Int) {
    let end = source.partner(of: bracket)
    var index = source.index(skipping: bracket + 1)
    while index < end, source[index].text != "," {
      let followsReceiver = source[index - 1].isWord || source[index - 1].closesGroup
      if source[index].isWord, followsReceiver, source[index + 1].text == ":" || index + 1 == end {
        outline.calls[source[index].text, default: []].append(index)
        outline.messages[index] = bracket
        outline.messages[end] = index
        return
      }
      index = source.index(skipping: index)
    }
  }
}
