import Basics
import Masking
import Results

/// The findings of a pull request that its base has too, whichever line they are at now.
struct KnownFindings {
  /// What goes wrong, for whom, and what it takes.
  private struct Harm: Hashable {
    let check: Check
    let severity: Finding.Severity
    /// The secret's name, or where it was planted.
    let subject: String?
    let defect: String?
    let release: MaskedText?
    let asked: MaskedText?
    let setup: [MaskedText]
    let faults: Set<FaultKind>
    let extensions: Set<MaskedText>

    init(_ finding: Finding, origins: [String: String]) {
      (check, severity) = (finding.check, finding.severity)
      subject = finding.secret.map { origins[$0.text] ?? $0.text }
      (defect, release, asked) = (finding.defect, finding.path.first, finding.asked)
      (setup, faults) = (finding.setup, Set(finding.faults.map(\.kind)))
      extensions = Set(finding.calls.compactMap(\.process))
    }
  }

  /// How to tell that a line is an earlier one, the surest way first.
  private static let likenesses: [@Sendable (Finding, Finding) -> Bool] = [
    { $0.location.function == $1.location.function && $0.sourceLine == $1.sourceLine },
    { $0.location.function == $1.location.function },
    { $0.sourceLine == $1.sourceLine },
    { _, _ in true },
  ]

  private let origins: [String: String]
  private var lines: [Harm: Set<Location>] = [:]

  /// Each line of the base answers for one line, so a second copy of an old bug is new.
  init(of verdict: AppVerdict, in base: AppVerdict) {
    let (origins, earlierOrigins) = (verdict.plantedOrigins, base.plantedOrigins)
    self.origins = origins
    let earlier = Dictionary(grouping: base.findings) { Harm($0, origins: earlierOrigins) }
    let current = Dictionary(grouping: verdict.findings) { Harm($0, origins: origins) }
    for (harm, alike) in current {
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
    lines[Harm(finding, origins: origins)]?.contains(finding.location) == true
  }
}

extension AppVerdict {
  /// By name. A planted secret is named after the new code, so only its old place stays the same.
  fileprivate var plantedOrigins: [String: String] {
    let secrets = drilled.filter { $0.story.release == nil }.flatMap(\.story.secrets)
    return Dictionary(secrets.map { ($0.name, $0.from.identity) }) { first, _ in first }
  }
}
