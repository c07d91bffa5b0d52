import Basics
import Foundation
import OSSupport
import Reports

/// The findings that a team has accepted for now, so that only new ones fail.
///
/// Entries have no line numbers, and paths start from the baseline's own folder, so it holds while
/// code moves and wherever the audit is run from.
package struct Baseline: Codable, Sendable {
  private struct Entry: Codable, Hashable {
    var rule: String
    var file: String
    var key: String
    var function: String?

    init(_ finding: AuditFinding, baseline path: String) {
      rule = finding.rule.id
      file = Paths.relative(
        Paths.absolute(finding.file), to: Paths.parent(of: Paths.absolute(path)))
      key = finding.key
      function = finding.function
    }
  }

  private var format: Int = 1
  private var findings: [Entry]

  /// Replaces an earlier baseline, but no other file.
  package static func write(_ findings: [AuditFinding], to path: String) throws(InputError) {
    if Paths.exists(path) { _ = try load(path) }
    let entries = findings.filter { $0.waiver == nil }.map { Entry($0, baseline: path) }
    do {
      try AtomicFile.write(Data(JSONReport.text(of: Baseline(findings: entries)).utf8), to: path)
    } catch {
      throw InputError("\(error)")
    }
  }

  private static func load(_ path: String) throws(InputError) -> Baseline {
    let text = try TextFile.read(path, limit: 64 << 20)
    guard let baseline = try? JSONDecoder().decode(Baseline.self, from: Data(text.utf8)),
      baseline.format == 1
    else {
      throw InputError(
        "this is not an audit baseline of format 1", at: SourcePosition(file: path),
        help: "write a new one with --write-baseline, under another name")
    }
    return baseline
  }

  /// Waives one finding for each entry of the baseline at `path`.
  package static func apply(_ path: String, to findings: inout [AuditFinding]) throws(InputError) {
    var remaining = Dictionary(try load(path).findings.map { ($0, 1) }, uniquingKeysWith: +)
    for index in findings.indices where findings[index].waiver == nil {
      let entry = Entry(findings[index], baseline: path)
      guard let count = remaining[entry], count > 0 else { continue }
      remaining[entry] = count - 1
      findings[index].waiver = "in the baseline"
    }
  }
}
