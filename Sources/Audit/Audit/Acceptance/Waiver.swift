import Foundation
import Masking
import SourceIndex

/// A comment that accepts a finding: `keydrill:allow RULE REASON`.
struct Waiver {
  private static let marker: String = "keydrill:allow"

  private var file: String
  private var line: Int
  /// The line that it speaks for: its own, or the next if it stands alone.
  private var target: Int
  private var ruleID: String
  private var reason: String

  private init?(comment: String, file: String, line: Int, target: Int) {
    guard let marker = comment.range(of: Self.marker) else { return nil }
    var rest = comment[marker.upperBound...].drop(while: \.isWhitespace).prefix { !$0.isNewline }
    for closer in ["*/", "-->"] {
      rest = rest.range(of: closer).map { rest[..<$0.lowerBound] } ?? rest
    }
    ruleID = String(rest.prefix { $0.isLetter || $0 == "-" })
    reason = rest.dropFirst(ruleID.count).trimmingCharacters(
      in: CharacterSet(charactersIn: " \t:-–—"))
    (self.file, self.line, self.target) = (file, line, target)
  }

  static func all(in file: IndexedFile) -> [Waiver] {
    let source = file.source
    return source.comments.compactMap { comment in
      guard source.bytes[comment.bytes].contains(UInt8(ascii: ":")),
        source.bytes[comment.bytes].contains(marker.utf8)
      else { return nil }
      let next = source.tokens.first { $0.bytes.lowerBound > comment.bytes.lowerBound }?.line
      return Waiver(
        comment: source.spelling(of: comment), file: file.path, line: comment.line,
        target: comment.startsLine ? next ?? 0 : comment.line)
    }
  }

  /// The waivers in an xcconfig, XML or YAML file.
  static func all(inText text: String, path: String) -> [Waiver] {
    guard text.utf8.contains(marker.utf8) else { return [] }
    return text.components(separatedBy: "\n").enumerated().compactMap { index, line in
      let standsAlone = ["//", "<!--", "#"].contains(
        where: line.drop(while: \.isWhitespace).hasPrefix)
      return Waiver(
        comment: line, file: path, line: index + 1, target: index + (standsAlone ? 2 : 1))
    }
  }

  /// Marks the findings that this waives, or adds one that says why it waives none.
  func apply(to findings: inout [AuditFinding]) {
    let matches = findings.indices.filter {
      findings[$0].file == file && findings[$0].line == target && findings[$0].rule.id == ruleID
    }
    let rule = AuditRule(rawValue: ruleID)
    guard reason.isEmpty || matches.isEmpty else {
      for index in matches { findings[index].waiver = SecretShape.hidingCredentials(in: reason) }
      return
    }
    let fault =
      if rule == nil {
        "names no audit rule"
      } else if reason.isEmpty {
        "gives no reason"
      } else {
        "matches no finding"
      }
    findings.append(
      AuditFinding(.badWaiver, file: file, line: line, key: rule?.id ?? Self.marker) { _ in
        "this waiver \(fault)"
      })
  }
}
