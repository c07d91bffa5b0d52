import Masking
import Results

/// How far a search has come.
package struct SearchProgress {
  package let launches: Int
  /// The number of faults that it is now trying.
  package let depth: Int
  /// Roughly how much of that depth is done, from 0 to 1.
  package let shareOfDepth: Double
  /// The worst finding of each cause so far, apart from those that `allow` may cover. It is slow.
  package let causes: () -> [Finding]
}

/// Why a search is asked to end early. It then gives what it has found, and does not pass.
package enum StopRequest: Error, Sendable {
  case interrupt
  case timeLimit

  /// As in "the search stopped at …".
  package var phrase: String {
    switch self {
    case .interrupt: "an interrupt"
    case .timeLimit: "--max-time"
    }
  }
}

extension Examination {
  func progress(mask: Mask) -> SearchProgress {
    SearchProgress(
      launches: runner.launches, depth: explorer?.level ?? 0,
      shareOfDepth: explorer?.shareOfLevel ?? 0
    ) { [self] in
      let witnesses = log.witnesses.filter { witness in
        !plan.scenario.allowances.contains { $0.check == witness.check }
      }
      let causes = CauseGrouping(witnesses)
      var writer = FindingWriter(plan: plan, mask: mask)
      return causes.ranking.filter { causes.leaders[$0] == $0 }.map {
        writer.finding(for: witnesses[$0])
      }
    }
  }
}
