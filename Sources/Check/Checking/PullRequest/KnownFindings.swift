import Basics
import Masking
import Results

/// The findings of a pull request that its base has too, whichever line they are at now.
struct KnownFindings {
  /// What goes wrong, for whom, and what it takes.
  private struct Harm: Hashable {
    let check: Check
    let severity: Finding.Severity
    let secret: MaskedText?
    let defect: String?
    let release: MaskedText?
    let asked: MaskedText?
    let setup: [MaskedText]
    let faults: Set<FaultKind>

    init(_ finding: Finding) {
      (check, severity, secret) = (finding.check, finding.severity, finding.secret)
      (defect, release, asked) = (finding.defect, finding.path.first, finding.asked)
      (setup, faults) = (finding.setup, Set(finding.faults.map(\.kind)))
    }
  }

  /// How to tell that a line is an earlier one, the surest way first.
  private static let likenesses: [@Sendable (Finding, Finding) -> Bool] = [
    { $0.location.function == $1.location.function && $0.sourceLine == $1.sourceLine },
    { $0.location.function == $1.location.function },
    { $0.sourceLine == $1.sourceLine },
    { _, _ in true },
  ]

  private var lines: [Harm: Set<Location>] = [:]

  /// Each line of the base answers for one line, so a second copy of an old bug is new.
  init(among findings: [Finding], in base: [Finding]) {
    let earlier = Dictionary(grouping: base, by: Harm.init)
    for (harm, alike) in Dictionary(grouping: findings, by: Harm.init) {
      var unmatched = alike.distinct(by: \.location)
      var unused = earlier[harm, default: []].distinct(by: \.location)
      for isLike in Self.likenesses {
        unmatched.removeAll { finding in
          guard let index = unused.firstIndex(where: { isLike(finding, $0) }) else { return false }
          unused.remove(at: index)
          lines[harm, default: []].insert(finding.location)
          return true
        }
      }
    }
  }

  func contains(_ finding: Finding) -> Bool {
    lines[Harm(finding)]?.contains(finding.location) == true
  }
}
