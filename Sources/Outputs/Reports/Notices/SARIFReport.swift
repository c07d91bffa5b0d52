import Basics
import Foundation

/// SARIF 2.1.0, with the properties that GitHub code scanning requires.
package enum SARIFReport {
  private static let schema: String =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

  /// `category` keeps the uploads of different commands apart. `isComplete` is false when
  /// something could not be judged, so that the lack of a result proves nothing.
  package static func render(
    _ notices: [Notice], rules: [Rule], category: String, directory: String, isComplete: Bool = true
  ) -> String {
    var seen: [String: Int] = [:]
    // Code scanning ignores `suppressions`, and would open an alert for each accepted finding.
    let results = notices.filter { $0.suppression == nil }.map { notice in
      let path = notice.relativePath(in: directory)
      let identity = [notice.ruleID, path, notice.identity ?? notice.message].joined(
        separator: "\n")
      seen[identity, default: 0] += 1
      let fingerprint = "\(String(StableHash.of(identity.utf8), radix: 16)):\(seen[identity] ?? 1)"
      return result(notice, path: path, fingerprint: fingerprint)
    }
    let driver: JSON = [
      "name": .text("keydrill"), "version": .text(keydrillVersion), "rules": .list(rules.map(rule)),
    ]
    let run: JSON = [
      "tool": ["driver": driver], "results": .list(results),
      "automationDetails": ["id": .text("keydrill/\(category)/")],
      "invocations": .list([["executionSuccessful": .flag(isComplete)]]),
    ]
    return JSONReport.text(
      of: ["$schema": .text(schema), "version": .text("2.1.0"), "runs": .list([run])] as JSON)
  }

  private static func rule(_ rule: Rule) -> JSON {
    let tags = Set(rule.tags).sorted().prefix(20).map(JSON.text)
    var properties: [String: JSON] = ["tags": .list(tags)]
    properties["security-severity"] = rule.securitySeverity.map { .text(String($0)) }
    return [
      "id": .text(rule.id),
      "shortDescription": ["text": .text(rule.summary.shortened(to: 1024))],
      "fullDescription": ["text": .text(rule.meaning.shortened(to: 1024))],
      "help": ["text": .text(rule.help)], "properties": .object(properties),
    ]
  }

  private static func result(_ notice: Notice, path: String, fingerprint: String) -> JSON {
    let (line, column) = (notice.line ?? 1, notice.column ?? 1)
    let region: JSON = [
      "startLine": .number(line), "endLine": .number(line),
      "startColumn": .number(column), "endColumn": .number(column + 1),
    ]
    let place: JSON = ["artifactLocation": ["uri": .text(uri(of: path))], "region": region]
    // A viewer reads `[text](target)` in a message as a link.
    let message = notice.fullText.replacingOccurrences(of: "](", with: "\\](", options: .literal)
    return [
      "ruleId": .text(notice.ruleID), "level": .text(notice.severity.rawValue),
      "message": ["text": .text(message)], "locations": .list([["physicalLocation": place]]),
      // Not `primaryLocationLineHash`, which GitHub's upload works out itself and checks.
      "partialFingerprints": ["keydrill/v1": .text(fingerprint)],
    ]
  }

  private static func uri(of path: String) -> String {
    let plain = CharacterSet(charactersIn: "a"..."z").union(CharacterSet(charactersIn: "A"..."Z"))
      .union(CharacterSet(charactersIn: "0123456789/-._~+"))
    let encoded = path.addingPercentEncoding(withAllowedCharacters: plain) ?? path
    return path.hasPrefix("/") ? "file://" + encoded : encoded
  }
}

private enum JSON: Encodable, ExpressibleByDictionaryLiteral {
  case text(String)
  case number(Int)
  case flag(Bool)
  case list([JSON])
  case object([String: JSON])

  init(dictionaryLiteral elements: (String, JSON)...) {
    self = .object(Dictionary(elements) { _, last in last })
  }

  func encode(to encoder: any Encoder) throws {
    var container = encoder.singleValueContainer()
    switch self {
    case .text(let value): try container.encode(value)
    case .number(let value): try container.encode(value)
    case .flag(let value): try container.encode(value)
    case .list(let value): try container.encode(value)
    case .object(let value): try container.encode(value)
    }
  }
}
