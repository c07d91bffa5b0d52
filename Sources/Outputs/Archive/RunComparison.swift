import Masking
import Reports
import Results

/// What became of each finding between two runs.
package struct RunComparison: Encodable, Sendable {
  package struct Entry: Hashable, Encodable, Sendable {
    package var `case`: String
    package var check: Check
    package var scenario: MaskedText
    package var environment: Environment
    package var message: MaskedText
    package var remark: String?

    init(_ finding: Finding, in result: ScenarioResult, remark: String?) {
      self.case = finding.case
      check = finding.check
      scenario = result.name
      environment = result.environment
      message = finding.message
      self.remark = remark
    }
  }

  package var from: Int
  package var to: Int
  package var new: [Entry] = []
  package var fixed: [Entry] = []
  package var remaining: [Entry] = []
  /// Findings that the second run did not look for, and so says nothing about.
  package var unjudged: [Entry] = []

  package init(from old: ArchivedRun, to later: ArchivedRun) {
    (from, to) = (old.summary.id, later.summary.id)
    var unmatched = later.scenarios
    let strict = later.summary.options.strict
    for (path, before) in old.scenarios {
      let candidates = unmatched.indices.filter {
        unmatched[$0].result.environment == before.environment
      }
      let index =
        candidates.first { unmatched[$0].path == path }
        ?? candidates.first { index in
          let (otherPath, other) = unmatched[index]
          let hasMoved = other.scenarioHash != nil && other.scenarioHash == before.scenarioHash
          return other.name == before.name && (other.file == before.file || hasMoved)
            && !old.scenarios.contains { $0.path == otherPath }
        }
      guard let index else {
        unjudged += before.findings.map {
          Entry($0, in: before, remark: "the scenario did not run")
        }
        continue
      }
      compare(before, unmatched.remove(at: index).result, strict: strict)
    }
    for (_, after) in unmatched {
      new += after.findings.map { entry($0, in: after, strict: strict) }
    }
  }

  private mutating func compare(_ before: ScenarioResult, _ after: ScenarioResult, strict: Bool) {
    let known = Set(before.findings.map(\.case))
    var fresh = after.findings.filter { !known.contains($0.case) }
    for finding in before.findings {
      if let same = after.findings.first(where: { $0.case == finding.case }) {
        remaining.append(entry(same, in: after, strict: strict))
      } else if let index = fresh.firstIndex(where: {
        $0.check == finding.check && $0.secret == finding.secret
      }) {
        // The same check still fails for the same secret, by another way.
        remaining.append(Entry(fresh.remove(at: index), in: after, remark: "was \(finding.case)"))
      } else if let reason = Self.reasonForDoubt(finding, before, after) {
        unjudged.append(Entry(finding, in: before, remark: reason))
      } else {
        let isEdited = before.scenarioHash != after.scenarioHash
        fixed.append(Entry(finding, in: before, remark: isEdited ? "the scenario changed" : nil))
      }
    }
    new += fresh.map { entry($0, in: after, strict: strict) }
  }

  private func entry(_ finding: Finding, in result: ScenarioResult, strict: Bool) -> Entry {
    let standing = result.standing(of: finding, strict: strict)
    return Entry(finding, in: result, remark: standing == .error ? nil : standing.rawValue)
  }

  private static func reasonForDoubt(
    _ finding: Finding, _ before: ScenarioResult, _ after: ScenarioResult
  ) -> String? {
    if let reason = after.reasonForDoubt(about: finding, from: before) { return reason }
    guard after.explored.closed || after.explored.depth >= finding.faults.count else {
      return "it takes \(counted(finding.faults.count, "fault")), and fewer were tried"
    }
    return nil
  }
}
