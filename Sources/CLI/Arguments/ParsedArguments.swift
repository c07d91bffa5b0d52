import Basics

/// A command's arguments, checked against its definition.
package struct ParsedArguments: Sendable {
  package private(set) var operands: [String] = []
  private var given: [String: [String]] = [:]

  package init(_ words: [String], for command: Command) throws(InputError) {
    var remaining = words[...]
    while let word = remaining.popFirst() {
      if word == "--" {
        operands += remaining
        break
      }
      guard word.hasPrefix("-"), word != "-" else {
        operands.append(word)
        continue
      }
      let (name, attached) = Self.split(word)
      guard let option = command.options.first(where: { $0.name == name }) else {
        let nearest = Spelling.nearest(to: name, in: command.options.map(\.name))
        throw InputError(
          "'\(command.name)' has no option '\(name)'",
          help: nearest.map { "did you mean '\($0)'?" } ?? "see 'keydrill \(command.name) --help'")
      }
      given[name, default: []].append(try Self.value(of: option, attached, &remaining))
    }
    guard command.operandCount.contains(operands.count) else {
      let amount = operands.count < command.operandCount.lowerBound ? "few" : "many"
      throw InputError(
        "too \(amount) arguments for '\(command.name)'",
        help: "usage: keydrill \(command.name) \(command.operands)")
    }
  }

  package func has(_ name: String) -> Bool { given[name] != nil }

  /// The last value given for an option.
  package func value(_ name: String) -> String? { given[name]?.last }

  package func values(_ name: String) -> [String] { given[name] ?? [] }

  package func integer<Number: FixedWidthInteger>(
    _ name: String, in range: ClosedRange<Number>
  ) throws(InputError) -> Number? {
    guard let text = value(name) else { return nil }
    guard let number = Number(text), range.contains(number) else {
      let bounds =
        range.upperBound == .max
        ? "of \(range.lowerBound) or more" : "from \(range.lowerBound) to \(range.upperBound)"
      throw InputError("\(name) takes a whole number \(bounds), not '\(text)'")
    }
    return number
  }

  /// Separates `--name=value` and `-Dvalue`.
  private static func split(_ word: String) -> (name: String, value: String?) {
    guard word.hasPrefix("--") else {
      return (String(word.prefix(2)), word.count > 2 ? String(word.dropFirst(2)) : nil)
    }
    guard let equals = word.firstIndex(of: "=") else { return (word, nil) }
    return (String(word[..<equals]), String(word[equals...].dropFirst()))
  }

  private static func value(
    of option: Option, _ attached: String?, _ remaining: inout ArraySlice<String>
  ) throws(InputError) -> String {
    guard let placeholder = option.value else {
      if attached != nil { throw InputError("\(option.name) takes no value") }
      return ""
    }
    guard let value = attached ?? remaining.popFirst(), !value.isEmpty, !value.hasPrefix("--")
    else { throw InputError("\(option.name) needs a value: \(option.name) \(placeholder)") }
    guard option.choices.isEmpty || option.choices.contains(value) else {
      let choices = option.choices.joined(separator: ", ")
      throw InputError("\(option.name) takes one of \(choices), not '\(value)'")
    }
    return value
  }
}
