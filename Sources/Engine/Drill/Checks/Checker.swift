import Results

/// One check: its id, what it means, when it applies, what it looks at, and what it finds there.
///
/// A check is shown every transition of a search. It starts no launch and keeps no findings, so the
/// order of checks cannot matter. It reports `pass` only if it has looked at something.
protocol Checker {
  static var check: Check { get }
  static var wording: CheckWording { get }

  init(evidence: Evidence)

  /// Whether the check can fail in this scenario at all.
  var applies: Bool { get }

  func looks(at run: Run) -> Bool
  func violations(in run: Run) throws -> [Violation]
  /// What a run that it looks at shows and the check cannot judge, or the author may not have meant.
  func remarks(on run: Run) throws -> [Remark]

  /// For a state that an install or a power loss has made, which no moment of a run shows.
  func looks(at state: State) -> Bool
  func violations(in state: State) throws -> [Violation]
}

extension Checker {
  func remarks(on run: Run) throws -> [Remark] { [] }
  func looks(at state: State) -> Bool { false }
  func violations(in state: State) throws -> [Violation] { [] }
}

/// A check as `explain` and the reports describe it.
package struct CheckWording: Sendable {
  let harm: Harm
  /// What a failure means for a user, given the secret's name: "loses 'token' for good".
  let outcome: @Sendable (String) -> String
  /// What holds when the check passes, in one line.
  package let summary: String
  /// When it fails.
  package let meaning: String
  /// The usual fix. A finding gives its own, from its `Defect`.
  package let remedy: String
}
