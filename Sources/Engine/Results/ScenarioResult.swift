import Masking

package enum Verdict: String, Codable, Sendable {
  case pass
  case fail
  /// The search was cut short, and found no failure up to there.
  case incomplete
  /// The scenario could not be read, compiled or run.
  case error
}

/// Where a scenario's builds ran.
package enum Environment: String, CaseIterable, Codable, Sendable {
  case model
  case simulator
  case device
}

/// Everything that is known about one scenario after a run.
package struct ScenarioResult: Hashable, Codable, Sendable {
  package var name: MaskedText
  package var file: MaskedText
  package var environment: Environment = .model
  package var verdict: Verdict
  package var checks: [Check: CheckStatus] = [:]
  package var explored: Explored = Explored()
  package var findings: [Finding] = []
  /// Why there is no verdict, or why it is not what the findings alone would give.
  package var problems: [Problem] = []
  /// Remarks that do not change the verdict, such as an `allow` entry that matches nothing.
  package var notes: [Problem] = []
  /// What the search followed and injected. Nil where there was no search.
  package var secrets: [MaskedText]?
  package var faultKinds: [FaultKind]?
  /// Nil unless some `from` or `to` is `auto`.
  package var places: [ObservedPlaces]?
  package var reproduces: [Check] = []
  package var builds: [BuildRecord] = []
  /// SHA-256 of the scenario file with its secret values taken out.
  package var scenarioHash: String?
  /// True when Swift builds ran without Linux's control of time, threads and files. Otherwise nil.
  package var isNative: Bool?
  package var osVersion: MaskedText?
  /// The calls that were passed over. Nil when there were none.
  package var skipped: [SkippedCall]?
  package var grid: [GridRow] = []

  package init(name: MaskedText, file: MaskedText, verdict: Verdict) {
    self.name = name
    self.file = file
    self.verdict = verdict
  }

  /// Why the absence of an earlier finding from this result does not show that it is fixed.
  package func reasonForDoubt(about finding: Finding, from earlier: ScenarioResult) -> String? {
    guard verdict == .pass || verdict == .fail else { return "the scenario had no verdict" }
    if isNative == true, earlier.isNative != true {
      return "it was found on Linux, and a native run judges less"
    }
    if let secret = finding.secret, secrets?.contains(secret) == false {
      return "the scenario no longer has the secret '\(secret)'"
    }
    if let fault = finding.faults.first(where: { faultKinds?.contains($0.kind) == false }) {
      return "no \(fault.kind.rawValue) fault was injected"
    }
    return (checks[finding.check] ?? .skipped) == .skipped ? "the check was skipped" : nil
  }
}

/// Where a secret was seen to be before the update and after it.
package struct ObservedPlaces: Hashable, Codable, Sendable {
  package var secret: MaskedText
  package var from: MaskedText
  package var to: MaskedText

  package init(secret: MaskedText, from: MaskedText, to: MaskedText) {
    self.secret = secret
    self.from = from
    self.to = to
  }
}

package struct Explored: Hashable, Codable, Sendable {
  /// Launches really run.
  package var launches: Int = 0
  /// Distinct stores reached.
  package var states: Int = 0
  /// The number of faults up to which the search was finished.
  package var depth: Int = 0
  /// Whether no reached store has an untried fault, so that a pass holds at any depth.
  package var closed: Bool = false

  package init() {}
}

package struct Problem: Hashable, Codable, Sendable {
  package var message: MaskedText
  package var location: Location?
  /// True for a mistake in the user's input (exit 2), which standard error shows in full.
  package var isBadInput: Bool

  package init(_ message: MaskedText, at location: Location? = nil, isBadInput: Bool = false) {
    self.message = message
    self.location = location
    self.isBadInput = isBadInput
  }
}

package struct BuildRecord: Hashable, Codable, Sendable {
  package var id: MaskedText
  /// SHA-256 over the build's source files.
  package var sourceHash: String?
  package var commit: String?
  package var groups: [MaskedText] = []

  package init(id: MaskedText) {
    self.id = id
  }
}

/// One call of the first unharmed launch, and the worst that each single fault there leads to.
package struct GridRow: Hashable, Codable, Sendable {
  /// From the best to the worst.
  package enum Outcome: String, OrderedByCase, Codable, Sendable {
    case safe
    /// A copy survives, but the next launch does not make it readable.
    case stranded
    case lost
  }

  /// As in `FaultRecord.call`. The rows for the launch's start and end have those as their `op`.
  package var call: Int
  package var op: String
  package var place: MaskedText
  /// A kind that cannot strike here has no entry.
  package var outcomes: [FaultKind: Outcome] = [:]

  package init(call: Int, op: String, place: MaskedText) {
    self.call = call
    self.op = op
    self.place = place
  }
}
