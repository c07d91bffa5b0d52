import SourceLexer

extension Draft {
  /// The newest major version of iOS, which `#available` is answered for.
  static let currentIOS: Int = 27

  private struct Branch {
    var enclosingIsActive: Bool
    var wasTaken: Bool = false
  }

  /// Answers every platform test in `#if` as an iPhone would, and gives the tokens that are compiled.
  mutating func resolveConditions() -> [Int] {
    var active: [Int] = []
    var branches: [Branch] = []
    var isActive = true
    var index = 0
    while index < source.tokens.count {
      let directive = source[index].text
      index += 1
      switch directive {
      case "#if", "#elseif", "#else":
        if directive == "#if" { branches.append(Branch(enclosingIsActive: isActive)) }
        let holds = directive == "#else" || disjunction(at: &index, depth: 0)
        guard let branch = branches.popLast() else { continue }
        isActive = branch.enclosingIsActive && !branch.wasTaken && holds
        branches.append(
          Branch(enclosingIsActive: branch.enclosingIsActive, wasTaken: branch.wasTaken || holds))
      case "#endif": isActive = branches.popLast()?.enclosingIsActive ?? true
      default: if isActive { active.append(index - 1) }
      }
    }
    return active
  }

  /// Off Apple's platforms every version is available, which is wrong only for a future iOS.
  mutating func stageAvailability(at index: Int) {
    let directive = source[index].text
    guard directive == "#available" || directive == "#unavailable", source[index + 1].text == "("
    else { return }
    let end = source.partner(of: index + 1)
    guard let platform = (index...max(index, end)).first(where: { source[$0].text == "iOS" }),
      let major = Int(source[platform + 1].text.prefix { $0 != "." }), major > Self.currentIOS
    else { return }
    replace(index...end, with: directive == "#available" ? "false" : "true")
  }

  // Both sides of an operator are always read, since reading a test is what rewrites it.
  private mutating func disjunction(at index: inout Int, depth: Int) -> Bool {
    var result = conjunction(at: &index, depth: depth)
    while source[index].text.hasPrefix("||") {
      result = conjunction(at: &index, depth: depth) || result
    }
    return result
  }

  private mutating func conjunction(at index: inout Int, depth: Int) -> Bool {
    var result = operand(at: &index, depth: depth)
    while source[index].text.hasPrefix("&&") {
      result = operand(at: &index, depth: depth) && result
    }
    return result
  }

  /// Reads an operand together with the operators before it, which may be one token, as in `&&!`.
  private mutating func operand(at index: inout Int, depth: Int) -> Bool {
    var isNegated = false
    while source[index].kind == .symbol, source[index].text.allSatisfy("!&|".contains) {
      for character in source[index].text where character == "!" { isNegated.toggle() }
      index += 1
    }
    let start = index
    if source[start].text == "(" {
      var inner = start + 1
      index = source.index(skipping: start)
      let holds = depth < 64 && disjunction(at: &inner, depth: depth + 1)
      index = max(index, inner)
      return holds != isNegated
    }
    guard source[start].isWord else { return false }
    guard source[start + 1].text == "(", !source[start + 1].startsLine else {
      index += 1
      let name = source[start].text
      return (name == "true" || name.hasPrefix("$") || options.defines.contains(name)) != isNegated
    }
    index = source.index(skipping: start + 1)
    let (test, argument) = (source[start].text, source[start + 2].text)
    guard let answer = answerOnDevice(test, argument) else {
      if test == "canImport" { noteMissingModule(at: start + 2) }
      return compilersAnswer(test, argument) != isNegated
    }
    replace(start...index - 1, with: String(answer))
    return answer != isNegated
  }

  private func answerOnDevice(_ test: String, _ argument: String) -> Bool? {
    switch test {
    case "os": argument == "iOS" || argument == "anyAppleOS"
    case "arch": argument == "arm64"
    case "targetEnvironment": false
    case "_runtime": argument == "_ObjC" || argument == "_multithreaded"
    case "canImport" where PlatformModules.isSystem(argument): true
    case "canImport" where PlatformModules.absentFromIOS.contains(argument): false
    default: nil
    }
  }

  /// What a current compiler will say to a test that is left in the text.
  private func compilersAnswer(_ test: String, _ argument: String) -> Bool {
    switch test {
    case "canImport": options.modules.contains(argument)
    case "swift", "compiler": argument != "<"
    case "_endian": argument == "little"
    case "_pointerBitWidth": argument == "_64"
    case "hasFeature": argument != "Embedded"
    default: true
    }
  }
}
