import SourceIndex

/// Rough answers about control flow, from braces and keywords.
extension IndexedFile {
  private static let exits: Set<String> = ["return", "throw", "continue"]
  private static let controlWords: Set<String> = [
    "if", "else", "switch", "for", "while", "do", "catch", "guard", "defer", "repeat",
  ]

  /// Whether the code at `later` can run after the code at `earlier`, in one call of a function.
  func flows(from earlier: Int, to later: Int) -> Bool {
    let statement = self[startOfLine(earlier)..<earlier].topLevel.map { self[$0].text }
    let isReturned = statement.first == "return" || self[earlier - 1].text == "return"
    if isReturned, let open = block(around: earlier), later > source.partner(of: open),
      self[startOfLine(open)..<open].words.contains(where: Self.controlWords.contains)
    {
      return false
    }
    var position = earlier
    while let open = block(around: position) {
      let close = source.partner(of: open)
      let rest = self[position..<max(position, min(close, later))].topLevel
      if rest.contains(where: {
        self[$0].text == "case" || self[$0].text == "default" ? self[$0].startsLine : false
      }) {
        // The rest of a switch is other cases.
        if later < close { return false }
      } else if rest.dropFirst().contains(where: { Self.exits.contains(self[$0].text) }),
        later > close
      {
        return false
      }
      if later < close { return true }
      guard close > open, !(close..<endOfAlternatives(after: close)).contains(later) else {
        return false
      }
      position = open
    }
    return true
  }

  /// Whether an iPhone that reaches the code at `later` has run the code at `earlier`.
  func alwaysRuns(_ earlier: Int, before later: Int) -> Bool {
    guard let open = block(around: earlier) else { return false }
    return (earlier..<source.partner(of: open)).contains(later) && flows(from: earlier, to: later)
      && isCertainlyForIOS(earlier)
  }

  /// False inside an `#if` branch that does not name iOS.
  func isCertainlyForIOS(_ index: Int) -> Bool {
    var branches: [Int] = []
    for position in 0..<index where source.tokens[position].kind == .directive {
      let directive = source.tokens[position].text
      if directive.hasPrefix("#el") || directive == "#endif" { _ = branches.popLast() }
      if directive.hasPrefix("#el") || directive.hasPrefix("#if") { branches.append(position) }
    }
    return branches.allSatisfy { start in
      let condition = source.tokens[start...].prefix { $0.line == self[start].line }.map(\.text)
      return !condition.contains("!")
        && condition.contains(where: ["iOS", "TARGET_OS_IOS", "TARGET_OS_IPHONE"].contains)
    }
  }

  /// Whether nothing looks at the value of the call that spans `call`.
  func discardsValue(of call: Range<Int>) -> Bool {
    let before = call.lowerBound - 1
    if self[call.upperBound].isOperator || self[call.upperBound].text == "." { return false }
    if self[before].text == "=" {
      return self[before - 1].text == "_" || isNeverRead(assignedAt: before)
    }
    if source.matches("(", "void", ")", at: before - 2) { return true }
    guard isSwift else {
      return ["{", "}", ";", ")", "else", ":"].contains(self[before].text)
        && self[call.upperBound].text == ";" && !isInExpression(before)
    }
    let opensBody = ["{", "in", ":"].contains(self[before].text)
    let startsNewLine =
      self[call.lowerBound].startsLine && !source.continuesLine(at: call.lowerBound)
    let isOperand = ["(", "[", ",", "return", "guard", "if", "switch"].contains(self[before].text)
    let startsStatement = opensBody || self[before].text == ";" || (startsNewLine && !isOperand)
    guard startsStatement, ![")", ",", "]"].contains(self[call.upperBound].text),
      !isInExpression(before)
    else { return false }
    let isAlone = opensBody && ["}", "case", "default"].contains(self[call.upperBound].text)
    return !isAlone || !givesValue(blockAround: call.lowerBound)
  }

  /// Whether the `:` or `)` at `index` belongs to a conditional expression or a cast.
  private func isInExpression(_ index: Int) -> Bool {
    switch self[index].text {
    case ")": !["if", "for", "while"].contains(self[source.partner(of: index) - 1].text)
    case ":": !["case", "default", "@"].contains(self[startOfLine(index)].text)
    default: false
    }
  }

  private func startOfLine(_ index: Int) -> Int {
    var position = index
    while !self[position].startsLine {
      position = min(position - 1, source.partner(of: position - 1))
    }
    return position
  }

  /// Whether a block's only expression is its result, as in a function without `return`.
  private func givesValue(blockAround index: Int) -> Bool {
    guard let open = block(around: index) else { return false }
    let function = function(around: index)
    if function?.body.lowerBound == open + 1 { return function?.type.isEmpty == false }
    let header = self[startOfLine(open)..<open].topLevel.map { self[$0].text }
    if header.contains("=") && !Self.controlWords.contains(header.first { $0 != "}" } ?? "") {
      return true
    }
    guard header.contains(where: Self.controlWords.contains) else { return header.last != "async" }
    guard let function, !function.type.isEmpty else { return false }
    return !self[function.body].words.contains("return")
  }

  private func isNeverRead(assignedAt equals: Int) -> Bool {
    guard let variable = declarations(in: equals - 8..<equals).last,
      variable.value.lowerBound == equals + 1,
      let scope = variable.scope
    else { return false }
    return !self[scope.dropFirst()].words.contains(variable.name)
  }

  private func endOfAlternatives(after close: Int) -> Int {
    var end = close
    while self[end + 1].text == "else",
      let open = self[end + 1..<min(source.tokens.count, end + 200)].topLevel.first(where: {
        self[$0].text == "{"
      })
    {
      end = max(open, source.partner(of: open))
    }
    return end
  }
}
