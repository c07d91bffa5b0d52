import Foundation

/// A regular expression that can be shared between threads, which `Regex` cannot.
struct Pattern: Sendable {
  private let expression: NSRegularExpression

  init(_ pattern: StaticString) {
    guard let expression = try? NSRegularExpression(pattern: pattern.description) else {
      preconditionFailure("not a regular expression: \(pattern)")
    }
    self.expression = expression
  }

  func matches(_ text: String) -> Bool { !ranges(in: text).isEmpty }

  func ranges(in text: String) -> [Range<String.Index>] {
    expression.matches(in: text, range: NSRange(text.startIndex..., in: text))
      .compactMap { Range($0.range, in: text) }
  }
}
