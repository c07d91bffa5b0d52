import Masking

/// One way in which an update fails a check, with the shortest run that shows it.
package struct Finding: Hashable, Codable, Sendable {
  package enum Severity: String, Codable, Sendable {
    case error
    case warning
  }

  package var check: Check
  package var severity: Severity
  package var secret: MaskedText?
  /// Eight hex digits that stay the same from run to run.
  package var `case`: String
  /// The same for all findings that one change would mend: the `case` of the worst of them.
  package var cause: String?
  /// The kind of mistake, as `keydrill explain` names it.
  package var defect: String?
  /// Its place among the scenario's findings by harm and by how ordinary its trigger is, from 1.
  package var rank: Int?
  /// Who loses what, and when.
  package var impact: MaskedText?
  package var message: MaskedText
  package var help: MaskedText?
  package var location: Location
  /// The code at `location`.
  package var sourceLine: MaskedText?
  /// What the baseline has in its place, if the update has changed it.
  package var previousLine: MaskedText?
  /// The commit that made that change, and its subject.
  package var changedIn: MaskedText?
  /// The frames beneath `location`, through the wrapper to the storage call.
  package var frames: [Location] = []
  /// The ids of the builds that ran, oldest first.
  package var path: [MaskedText] = []
  /// Behaviour that the finding rests on and Apple's source does not confirm.
  package var assumes: [MaskedText] = []
  /// What was done to the device first, such as a restore or a damaged value.
  package var setup: [MaskedText] = []
  package var faults: [FaultRecord] = []
  package var calls: [CallRecord] = []
  /// The places that existed before the first call and after the last.
  package var itemsBefore: [MaskedText] = []
  package var itemsAfter: [MaskedText] = []
  /// The places that held the secret before the first call.
  package var heldBefore: [MaskedText] = []
  /// The reason given by the `allow` entry that covers this finding.
  package var allowed: MaskedText?
  /// An earlier release on which the same story fails too.
  package var alreadyIn: MaskedText?
  /// The base of the pull request, if that has this finding too. It then fails no gate.
  package var knownIn: MaskedText?
  /// How to accept it in the project's settings. Only `check` gives this.
  package var waiver: MaskedText?
  /// For a secret that is stored and not read: where the earlier build saved it, and where this
  /// code asked for it in vain.
  package var saved: MaskedText?
  package var asked: MaskedText?

  package init(
    check: Check, severity: Severity, secret: MaskedText?, case id: String, message: MaskedText,
    location: Location
  ) {
    self.check = check
    self.severity = severity
    self.secret = secret
    self.case = id
    self.message = message
    self.location = location
  }
}

package struct Location: Hashable, Codable, Sendable {
  package var file: MaskedText
  package var line: Int
  package var function: MaskedText?

  package init(file: MaskedText, line: Int, function: MaskedText? = nil) {
    self.file = file
    self.line = line
    self.function = function
  }
}

/// A fault, which strikes just before the call that it names.
package struct FaultRecord: Hashable, Codable, Sendable {
  package var launch: Int
  /// Counts from 1 within the launch: 0 is its start, and one past its last call its end.
  package var call: Int
  package var kind: FaultKind
  package var status: Int32?
  /// The `op` of the call that was struck, which a crash leaves out of `calls`.
  package var op: String?
  /// The fault in words, such as "the device locks".
  package var summary: MaskedText

  package init(
    launch: Int, call: Int, kind: FaultKind, status: Int32?, op: String?, summary: MaskedText
  ) {
    self.launch = launch
    self.call = call
    self.kind = kind
    self.status = status
    self.op = op
    self.summary = summary
  }
}

package struct CallRecord: Hashable, Codable, Sendable {
  /// Counts from 1, over the launches that follow the first build.
  package var launch: Int
  package var op: String
  package var place: MaskedText
  package var status: Int32
  /// Apple's name for a status other than 0. Nil for a defaults key or a file that is absent.
  package var statusName: String?
  /// The id of the build that made the call, and the extension's name if it was not the app.
  package var build: MaskedText?
  package var process: MaskedText?
  /// In a launch that is not all on the main thread: 0 for that, and from 1 for the others.
  package var thread: Int?
  /// For work that was put off, how long after the end of the launch it ran.
  package var secondsLate: Int?
  /// The places that hold the finding's secret after this call.
  package var held: [MaskedText] = []
  /// Set on the call at fault, such as "the only copy".
  package var note: MaskedText?
  /// True for a call that has no bearing on the finding's secret.
  package var unrelated: Bool?
  /// True for an unrelated call on one of the items that keydrill plants, which no user has.
  package var planted: Bool?

  package init(launch: Int, op: String, place: MaskedText, status: Int32) {
    self.launch = launch
    self.op = op
    self.place = place
    self.status = status
  }
}
