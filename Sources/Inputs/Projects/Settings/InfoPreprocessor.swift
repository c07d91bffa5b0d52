import Basics

/// The part of the C preprocessor that `INFOPLIST_PREPROCESS` is used for: plain macros and `#if`.
struct InfoPreprocessor {
  private var macros: [Substring: Substring] = [:]
  /// For each open `#if`, whether its present branch is taken and whether any has been.
  private var branches: [(isTaken: Bool, hasTaken: Bool)] = []

  /// Each is `NAME` or `NAME=VALUE`.
  init(definitions: [String]) {
    for definition in definitions {
      let parts = definition.split(separator: "=", maxSplits: 1)
      if let name = parts.first { macros[name] = parts.dropFirst().first ?? "1" }
    }
  }

  /// Lines keep their numbers.
  mutating func process(_ text: String, in file: String) throws(InputError) -> String {
    var lines: [String] = []
    let pattern = /\s*#\s*(if|ifdef|ifndef|elif|else|endif|define|include|import)\b\s*(.*?)\s*/
    for line in text.split(omittingEmptySubsequences: false, whereSeparator: \.isNewline) {
      guard let directive = line.wholeMatch(of: pattern) else {
        lines.append(branches.allSatisfy(\.isTaken) ? expanding(line) : "")
        continue
      }
      lines.append("")
      guard obey(directive.1, directive.2) else {
        throw InputError(
          "keydrill cannot follow this preprocessor line",
          at: SourcePosition(file: file, line: lines.count),
          help: "test one macro in each #if, with or without 'defined'")
      }
    }
    return lines.joined(separator: "\n")
  }

  private func expanding(_ line: Substring) -> String {
    String(line).replacing(/[A-Za-z_][A-Za-z_0-9]*/) { macros[$0.output] ?? $0.output }
  }

  private mutating func obey(_ keyword: Substring, _ argument: Substring) -> Bool {
    switch keyword {
    case "if", "ifdef", "ifndef":
      let test =
        keyword == "if" ? holds(argument) : (macros[argument] != nil) == (keyword == "ifdef")
      guard let test else { return false }
      branches.append((test, test))
    case "elif", "else":
      guard let last = branches.popLast(), let test = keyword == "else" ? true : holds(argument)
      else { return false }
      branches.append((test && !last.hasTaken, test || last.hasTaken))
    case "endif": return branches.popLast() != nil
    case "define" where branches.allSatisfy(\.isTaken):
      let name = argument.prefix { !$0.isWhitespace }
      macros[name] = argument.dropFirst(name.count).drop(while: \.isWhitespace)
    // A header's macros stay as they are written, like a setting that is not known.
    default: break
    }
    return true
  }

  private func holds(_ condition: Substring) -> Bool? {
    guard let match = condition.wholeMatch(of: /(!?)\s*(defined\b)?[\s(]*(\w+)[\s)]*/) else {
      return nil
    }
    let value = macros[match.3]
    let isTrue = match.2 == nil ? (Int(value ?? match.3) ?? 0) != 0 : value != nil
    return isTrue == match.1.isEmpty
  }
}
