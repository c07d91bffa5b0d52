import Masking

/// One line of `check`'s ledger: a secret, or code that uses one and was not run.
package struct StorageRecord: Hashable, Codable, Sendable {
  package enum Status: String, Codable, Sendable {
    /// It was run.
    case judged
    /// It was not run, and all that decides what it stores is as it was.
    case unchanged
    case notJudged
    /// It is not judged, and a waiver covers it.
    case allowed
  }

  /// What the update makes of a secret that was judged.
  package enum Outcome: String, Codable, Sendable {
    case kept
    case moved
    case unreadable
    /// It can be read, and some other check fails.
    case atRisk
    /// No code reads it any more.
    case dropped
    /// The baseline does not save it.
    case new
  }

  /// The secret's name, or that of the declaration or file.
  package var secret: MaskedText
  package var status: Status
  package var outcome: Outcome?
  /// Where the baseline saves it.
  package var place: MaskedText?
  package var savedBy: MaskedText?
  package var readBy: MaskedText?
  /// Why it is not judged, or why that is accepted.
  package var reason: MaskedText?
  package var location: Location?
  /// The `name` of its app and the `ref` of its baseline.
  package var app: MaskedText?
  package var baseline: MaskedText?

  package init(secret: MaskedText, status: Status) {
    self.secret = secret
    self.status = status
  }
}

/// An app that `check` has looked at.
package struct AppRecord: Hashable, Codable, Sendable {
  package var name: MaskedText
  package var bundleID: MaskedText?
  package var configuration: MaskedText?
  /// What it was compared with, in words: "against 2.0".
  package var comparison: MaskedText

  package init(
    name: MaskedText, bundleID: MaskedText?, configuration: MaskedText?, comparison: MaskedText
  ) {
    self.name = name
    self.bundleID = bundleID
    self.configuration = configuration
    self.comparison = comparison
  }
}

/// A release that `check` has updated from.
package struct BaselineRecord: Hashable, Codable, Sendable {
  package var ref: MaskedText
  /// Nil for a folder.
  package var commit: String?

  package init(ref: MaskedText, commit: String?) {
    self.ref = ref
    self.commit = commit
  }
}
