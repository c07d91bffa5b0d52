import Results

/// Shows each transition of a search to the checks that look at it, and logs what they find.
final class Judge: SearchObserver {
  private let checkers: [any Checker]
  private let evidence: Evidence
  private let log: ViolationLog

  init(evidence: Evidence, log: ViolationLog) {
    checkers = Check.checkers.map { $0.init(evidence: evidence) }.filter(\.applies)
    self.evidence = evidence
    self.log = log
  }

  func observe(_ run: Run) throws {
    for checker in checkers where checker.looks(at: run) {
      log.record(try checker.violations(in: run), of: type(of: checker).check, evidence: evidence)
      log.record(try checker.remarks(on: run))
    }
  }

  func observe(_ state: State) throws {
    for checker in checkers where checker.looks(at: state) {
      log.record(try checker.violations(in: state), of: type(of: checker).check, evidence: evidence)
    }
  }
}
