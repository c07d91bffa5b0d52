import Checking
import Masking
import Results

extension RunReport {
  /// Names `keydrill fix` in the help of each error for which it has something to try.
  package mutating func offerFixes(for checks: [UpdateCheck]) {
    var offered: Set<String> = []
    for check in checks {
      let errors = check.results.flatMap(\.errors)
      // The verdict stands whether or not a patch can be written.
      let secrets = (try? Trouble(errors, in: check)?.mendableSecrets()) ?? []
      offered.formUnion(errors.filter { secrets.contains($0.secret?.text ?? "") }.map(\.case))
    }
    for scenario in scenarios.indices {
      for (index, finding) in scenarios[scenario].findings.enumerated()
      where offered.contains(finding.case) {
        let offer = "run 'keydrill fix', which prints a patch if one passes the drill"
        let help = finding.help.map { "\($0); or \(offer)" } ?? offer
        scenarios[scenario].findings[index].help = Mask(secrets: []).hide(help)
      }
    }
  }
}
