import Basics
import Results
import Scenarios
import Wire

extension Check {
  package static let completes: Check = Check(rawValue: "completes")
}

/// Looks at how each process of the build under test ends.
struct CompletesCheck: Checker {
  static let check: Check = .completes
  static let wording: CheckWording = CheckWording(
    harm: .lockout, outcome: { _ in "gets a launch that does not finish" },
    summary: "The build neither traps nor hangs",
    meaning: "The build traps, exits or hangs, in its launch or in work that it puts off.",
    remedy: "treat every status and nil as possible: return, and try at the next launch")

  let evidence: Evidence

  var applies: Bool { true }

  /// A hang ends the search, so it is reported whatever was being tried.
  func looks(at run: Run) -> Bool { run.isUnderTest || (run.program.isUnderTest && run.hung) }

  func violations(in run: Run) throws -> [Violation] {
    try run.ends.compactMap { program, end in
      guard let failure = end.failure else { return nil }
      try requireResources(for: end, of: program)
      var violation = Violation(
        "\(program.title) \(failure.kind.phrase)", about: nil, after: State(after: run),
        Diagnosis(failure.kind.defect, Blame(program, site: failure.site)))
      violation.failure = failure
      return violation
    }
  }

  /// A function that traps when it finds no resource would have found one on an iPhone.
  private func requireResources(for end: LaunchEnd, of program: Runnable) throws {
    let lookup = end.remarks.first { $0.remark == .met(.absentResource) }
    guard let lookup = lookup.flatMap({ Blame(program, site: $0.site).framesOfCall.last }),
      let trap = Blame(program, site: end.failure?.site).framesOfCall.last,
      trap.position.file == lookup.position.file, trap.function == lookup.function
    else { return }
    throw NoVerdict(
      "\(program.title) traps for want of a resource, and keydrill does not copy the app's"
        + "\nhelp: pass over this code with 'skip', or put a stand-in in its place",
      at: lookup.position)
  }
}
