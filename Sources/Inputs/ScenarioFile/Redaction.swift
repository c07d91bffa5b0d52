import Foundation
import YAMLTree

/// Records what of a scenario file may be shown.
///
/// Text is hidden unless the reader has taken it for something that is no secret. So a value
/// under a misspelt key is safe without being recognised.
struct Redaction {
  static let gap: String = "…"
  static let keyNames: Set<String> = Set(
    (Section.all + Section.ofSettings).flatMap(\.keys).flatMap { [$0.name] + $0.otherSpellings })

  private var revealed: Set<YAMLSpan> = []
  private var withheld: Set<YAMLSpan> = []
  /// The lines of secret values, longest first, hidden wherever else they turn up.
  private var values: [String] = []

  /// Whether a key reads as a word, and not as a piece of a token or a sentence.
  static func looksLikeName(_ text: String) -> Bool {
    keyNames.contains(text) || text.utf8.count < SecretsReader.sizes.lowerBound
      || (text.utf8.count <= 30 && text.count(where: \.isUppercase) <= 3
        && text.allSatisfy { $0.isLetter || $0 == "-" || $0 == "_" })
  }

  mutating func reveal(_ node: YAMLNode) {
    // A stray quote can swallow the lines below it, or the entry beside it.
    guard node.span.line == node.span.endLine, let text = node.text,
      !text.utf8.contains(UInt8(ascii: ":")) || !text.contains("value")
    else { return }
    revealed.insert(node.span)
  }

  /// Hides a scalar here and, by its text, everywhere.
  mutating func withhold(_ node: YAMLNode) {
    guard let text = node.text, withheld.insert(node.span).inserted else { return }
    withhold(text: text)
  }

  mutating func withhold(text: String) {
    let lines = text.split(maxSplits: 20, whereSeparator: \.isNewline)
    for line in lines.map({ $0.trimmingCharacters(in: .whitespaces) })
    where line.utf8.count >= SecretsReader.sizes.lowerBound && !values.contains(line) {
      values.insert(line, at: values.firstIndex { $0.utf8.count < line.utf8.count } ?? values.count)
    }
  }

  func isRevealed(_ span: YAMLSpan) -> Bool { revealed.contains(span) }

  func isWithheld(_ span: YAMLSpan) -> Bool { withheld.contains(span) }

  /// A scalar as a message may name it.
  func shown(_ node: YAMLNode) -> String {
    guard let text = node.text, isRevealed(node.span), !isWithheld(node.span),
      text.utf8.count <= 200
    else { return "'\(Self.gap)'" }
    return "'\(String(text.map { $0.unicodeScalars.allSatisfy(\.isPrintable) ? $0 : "?" }))'"
  }

  func cleared(_ text: String) -> String {
    values.reduce(text) {
      $1.utf8.count > $0.utf8.count ? $0 : $0.replacingOccurrences(of: $1, with: Self.gap)
    }
  }

  /// The tree without its secrets, comments or layout.
  func outline(of root: YAMLNode) -> String {
    var output = ""
    func write(_ node: YAMLNode) {
      if let text = node.text {
        output += isWithheld(node.span) ? Self.gap : cleared(text)
      } else {
        output += "[\n"
        for child in node.items ?? node.entries?.flatMap({ [$0.keyNode, $0.value] }) ?? [] {
          write(child)
        }
        output += "]"
      }
      output += "\n"
    }
    write(root)
    return output
  }
}

extension Unicode.Scalar {
  /// False for what a terminal would act on.
  var isPrintable: Bool { self == "\t" || properties.generalCategory != .control }
}
