import Wire

/// How a process ended, and what it had to say.
package struct LaunchEnd: Sendable {
  package var failure: LaunchFailure?
  package var reads: [String: ReadResult] = [:]
  /// What each `read` that threw has thrown, in a launch that rehearsed no calls. It may hold a
  /// secret until it is masked.
  package var readErrors: [String: String] = [:]
  /// Whether the requested `write` threw or stopped at an error.
  package var writeFailed: Bool = false
  /// What the process printed or logged in the clear.
  package var output: [PrintedText] = []
  /// Each remark once, with the place where it was first made.
  package var remarks: [(remark: DeviceRemark, site: CallSite)] = []
  /// How many calls it had made when it first reached code that cannot run here, if it did.
  package var callsBeforeStop: Int?

  package init() {}
}

/// A launch that did not run to its end. A thrown error is not one.
package struct LaunchFailure: Sendable {
  package enum Kind: Sendable {
    /// A trap, a signal or a call to `exit`.
    case trapped
    /// Stopped at a limit of time, output, memory or calls.
    case hung
  }

  package var kind: Kind
  /// One line, such as the runtime's message. It may hold a secret until it is masked.
  package var detail: String
  package var site: CallSite?

  package init(_ kind: Kind, detail: String, site: CallSite? = nil) {
    self.kind = kind
    self.detail = detail
    self.site = site
  }
}

/// What a build's `read` gave.
package enum ReadResult: Hashable, Sendable {
  case value(SecretBytes)
  /// "Nothing is stored": the app would sign the user out.
  case nothing
  case threw
}

package struct PrintedText: Sendable {
  package var bytes: SecretBytes
  package var site: CallSite?

  package init(_ bytes: SecretBytes, site: CallSite? = nil) {
    self.bytes = bytes
    self.site = site
  }
}
