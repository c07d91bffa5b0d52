import SourceLexer

/// The names that variables, patterns and closures bind.
extension SwiftOutliner {
  mutating func readStatement(at keyword: Int) {
    guard blocks.count < Self.deepestBlock, let statement = Statement(at: keyword, in: source)
    else {
      return
    }
    let owners = blocks.last?.owners ?? []
    blocks.append(Block(end: statement.body.upperBound - 1, owners: owners, statement: statement))
    guard source[keyword].text == "for",
      let start = statement.header.dropFirst().first(where: {
        source[$0].text != "try" && source[$0].text != "await"
      }), !["case", "var"].contains(source[start].text)
    else { return }
    readPattern(at: start)
  }

  /// What follows a `let` or a `var`.
  mutating func readBindings(after keyword: Int) {
    guard let statement = blocks.last?.statement, keyword < statement.body.lowerBound else {
      return readVariables(after: keyword)
    }
    let name = keyword + 1
    let isCondition =
      statement.header.contains(keyword)
      && ["if", "guard", "while", ","].contains(source[keyword - 1].text)
    if source[name].isWord, source[name + 1].text == "=" {
      outline.declarations.append(variable(at: name))
    } else if !isCondition || !source[name].isWord {
      readPattern(at: name)
    } else if source[name + 1].text == ":" {
      // With neither a type nor a value, `if let name` only unwraps what is declared elsewhere.
      outline.declarations.append(variable(at: name))
    }
  }

  /// As in `let a = 1, (b, c) = pair, d, e: Int`.
  private mutating func readVariables(after keyword: Int) {
    let isStatic = (1...2).contains { source[keyword - $0].text == "static" }
    var untyped: [Declaration] = []
    for name in source.listItems(from: keyword + 1) {
      if source[name].text == "(" { readPattern(at: name) }
      guard source[name].isWord else { continue }
      var variable = variable(at: name)
      variable.isStatic = isStatic
      if source[name + 1].text == "," {
        untyped.append(variable)
      } else if !variable.type.isEmpty || !variable.value.isEmpty {
        for index in untyped.indices { untyped[index].type = variable.type }
        outline.declarations += untyped + [variable]
        untyped = []
      }
    }
  }

  private func variable(at index: Int) -> Declaration {
    var variable = declaration(.variable, at: index)
    var next = index + 1
    if source[next].text == ":" {
      variable.type = type(from: next + 1)
      next = variable.type.upperBound
    }
    if source[next].text == "=" {
      variable.value = source.expression(from: next + 1)
    } else if source[next].text == "{" {
      variable.body = source.inside(next)
    }
    return variable
  }

  /// As in `(a, b)` and `.some(label: a)`. The names are not yet seen in the value that is matched.
  private mutating func readPattern(at start: Int) {
    var end = start
    while end < start + Self.longestHeader, !source.endsPattern(at: end) {
      end = source.index(skipping: end)
    }
    let isTyped = source[end].text == ":" && blocks.last?.statement?.body.lowerBound != end + 1
    let written = isTyped ? type(from: end + 1) : end..<end
    let hasValue = ["=", "in"].contains(source[written.upperBound].text)
    let seen = hasValue ? source.expression(from: written.upperBound + 1).upperBound : end
    for index in (start..<end).prefix(Self.longestHeader) where source[index].isWord {
      let isLabel = source[index + 1].text == ":" && index + 1 < end
      let isPath = source[index - 1].text == "." || source[index + 1].text == "."
      guard !isLabel, !isPath, source[index - 1].text != "as" else { continue }
      var binding = declaration(.binding, at: index)
      binding.scope = binding.scope.map { min(seen, $0.upperBound)..<$0.upperBound }
      if end == start + 1 { binding.type = written }
      outline.declarations.append(binding)
    }
  }

  /// As in `@Sendable [weak self, a = b] (c: Int, d) in`.
  mutating func readClosureSignature(from first: Int) {
    var start = first
    while source[start].text == "@" { start += 2 }
    let captures = source[start].text == "[" ? source.elements(ofGroup: start) : []
    if !captures.isEmpty { start = source.index(skipping: start) }
    var end = start
    while source[end].isWord, source[end + 1].text == "," { end += 2 }
    if source[end].text != "in" { end = source.index(skipping: end) }
    guard ["in", "->", "async", "throws"].contains(source[end].text) else { return }
    for capture in captures {
      guard let equals = capture.prefix(3).first(where: { source[$0].text == "=" }) else {
        continue
      }
      outline.declarations.append(variable(at: equals - 1))
    }
    let parameters =
      source[start].text == "("
      ? source.elements(ofGroup: start) : stride(from: start, to: end, by: 2).map { $0..<$0 + 1 }
    for parameter in parameters {
      let colon = parameter.prefix(3).first { source[$0].text == ":" }
      guard colon != nil || parameter.count == 1 else { continue }
      var binding = declaration(.binding, at: (colon ?? parameter.upperBound) - 1)
      if let colon { binding.type = type(from: colon + 1) }
      outline.declarations.append(binding)
    }
  }
}

extension LexedSource {
  private static let patternEnds: Set<String> = ["=", ":", ",", "{", "in", "as", "where"]

  fileprivate func endsPattern(at index: Int) -> Bool {
    self[index].closesGroup || Self.patternEnds.contains(self[index].text)
  }

  /// Where each item of a `let` or `var` starts. The comma in `Pair<A, B>` starts none.
  fileprivate func listItems(from start: Int) -> [Int] {
    var items = [start]
    var index = index(skipping: start)
    var openAngles = 0
    while !self[index].closesGroup, ![";", "let", "var"].contains(self[index].text) {
      let (previous, token) = (self[index - 1], self[index])
      if token.kind == .end { break }
      if previous.text == "," {
        if openAngles <= 0 { items.append(index) }
      } else if token.startsLine, !continuesLine(at: index) {
        break
      }
      // A comparison has a space before it.
      if previous.bytes.upperBound == token.bytes.lowerBound { openAngles += token.angles }
      index = self.index(skipping: index)
    }
    return items
  }
}
