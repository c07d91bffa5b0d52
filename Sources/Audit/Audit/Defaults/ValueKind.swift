import Masking
import SourceIndex

/// Tells the values that cannot be a secret: flags, numbers, dates and nothing at all.
enum ValueKind {
  private static let numbers: Set<String> = Words.set(
    "Int Int32 Int64 UInt UInt32 UInt64 NSInteger NSNumber")
  private static let otherPlainTypes: Set<String> = Words.set(
    "Bool BOOL Double Float CGFloat TimeInterval Date NSDate NSNull")
  private static let comparisons: Set<String> = ["==", "!=", "&&", "||", "<=", ">="]
  private static let plainMembers: Set<String> = Words.set(
    "isEmpty isOn count length timeIntervalSince1970 timeIntervalSinceReferenceDate addingTimeInterval"
  )

  /// The type of a value that shows by its form alone that it is no text.
  static func plainType(of value: Code) -> String? {
    let code = value.bare
    let isBoxed =
      code.first.text == "@" && !["{", "["].contains(code.file[code.range.lowerBound + 1].text)
    if code.first.kind == .number || code.first.text == "-" || isBoxed { return "Double" }
    let topLevel = code.topLevel.map { code.file[$0].text }
    if ["true", "false", "YES", "NO", "!", "kCFBooleanTrue", "kCFBooleanFalse"].contains(
      code.first.text)
      || (topLevel.contains(where: comparisons.contains) && !topLevel.contains("?"))
    {
      return "Bool"
    }
    guard let reference = code.reference else { return nil }
    if plainMembers.contains(reference.name) { return "Double" }
    let maker = reference.base?.spelling ?? reference.name
    return otherPlainTypes.contains(maker) || numbers.contains(maker) ? maker : nil
  }

  /// Whether a write only clears its key.
  static func isNothing(_ value: Code) -> Bool {
    ["nil", "NULL", "\"\"", "@\"\"", "[]", "[:]"].contains(
      value.bare.range.count <= 3 ? value.bare.spelling : "") || wasJustCleared(value.bare)
  }

  /// Whether the line before a variable's use is `variable = nil`.
  private static func wasJustCleared(_ variable: Code) -> Bool {
    guard variable.range.count == 1, variable.first.isWord else { return false }
    let (file, use) = (variable.file, variable.range.lowerBound)
    guard let line = (max(0, use - 16)...use).last(where: { file[$0].startsLine }),
      !(line..<use).contains(where: { file[$0].text == "}" || file[$0].text == "case" })
    else { return false }
    let start = line - (file[line - 1].text == ";" ? 4 : 3)
    return start >= 0 && file[start].startsLine
      && file.source.matches(variable.first.text, "=", "nil", at: start)
  }

  /// A PIN is the one secret that is kept as a number.
  static func canHoldSecret(type: String, named key: String) -> Bool {
    numbers.contains(type)
      ? Words.of(key).contains { $0 == "pin" || $0 == "passcode" } : !otherPlainTypes.contains(type)
  }
}
