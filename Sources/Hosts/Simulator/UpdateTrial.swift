import Basics
import Drill
import Results
import Scenarios
import Wire

/// Takes a session through the update, and applies the checks that its statuses can answer.
struct UpdateTrial {
  struct Failure {
    var check: Check
    var secret: String?
    var message: String
    var isWithDamage: Bool = false
  }

  let scenario: Scenario
  let session: PhoneSession
  let ruling: Ruling
  /// The checks that were carried out.
  private(set) var applied: Set<Check> = []
  private(set) var failures: [Failure] = []
  private(set) var notes: [String] = []

  /// Stops at the first launch with a failure, so that what is kept shows it.
  mutating func run(_ apps: [BuiltApp]) throws {
    guard let first = apps.first, let last = apps.last else { return }
    do {
      let seeded = try whereabouts(session.update(to: first, purpose: .seed))
      if let missing = seeded.first(where: { !$0.isSeeded })?.secret {
        throw InputError(
          "build '\(first.build)' did not leave '\(missing.name)' at \(missing.from.label)",
          at: first.position,
          help: "store KeydrillProbe.secret(_:) there, under a name from KeydrillProbe.name(_:)")
      }
      for app in apps.dropFirst().dropLast() { _ = try session.update(to: app, purpose: .seed) }
      try examine(last)
    } catch let silence as PhoneSession.Silence {
      // Until a build has reported once, silence may only mean that it has no probe.
      guard silence.purpose != .seed, silence.purpose != .migrate else {
        throw NoVerdict(
          """
          build '\(silence.app.build)' did not report: \(silence.cause)
          help: it crashed, is a release build, or never calls KeydrillProbe.finish()
          """, at: silence.app.position)
      }
      let message = "the app crashes or hangs in a later launch: \(silence.cause)"
      applied.insert(.completes)
      failures.append(
        Failure(check: .completes, message: message, isWithDamage: silence.purpose == .damaged))
    }
  }

  mutating func expect(_ isMet: Bool, _ check: Check, _ secret: String?, or message: String) {
    applied.insert(check)
    guard !isMet else { return }
    let subject = secret.map { "'\($0)' " } ?? ""
    failures.append(Failure(check: check, secret: secret, message: subject + message))
  }

  /// A failure that the scenario accepts must not hide those that later launches would show.
  var hasUnacceptedFailure: Bool {
    failures.contains {
      ruling.failsGate($0.check, severity: .error, isAllowed: scenario.allowance(for: $0) != nil)
    }
  }

  private mutating func examine(_ app: BuiltApp) throws {
    let status = try session.update(to: app, purpose: .migrate)
    let migrated = try whereabouts(status)
    checkMigration(migrated, isMarked: status.isMarked)
    if hasUnacceptedFailure { return }
    try requireReads(of: migrated, in: status, from: app)

    let next = try session.launchAgain(app)
    for (before, after) in zip(migrated, try whereabouts(next)) {
      let name = after.secret.name
      expect(after.looksLike(before), .idempotent, name, or: "is changed by a second launch")
      expect(after.isHeld || !before.isHeld, .preserved, name, or: "is lost in a second launch")
    }
    if hasUnacceptedFailure { return }

    guard let damaged = try session.launchWithDamage(app) else {
      throw NoVerdict("the probe could not plant a damaged value at 'from'", at: app.position)
    }
    for place in try whereabouts(damaged) where !place.isHeld {
      let message = "'\(place.secret.name)' is thrown away when its old value is damaged"
      failures.append(
        Failure(check: .preserved, secret: place.secret.name, message: message, isWithDamage: true))
    }
    applied.insert(.completes)
  }

  /// Where only the app's own getter can settle what it reads, it must have reported that.
  private mutating func requireReads(
    of migrated: [Whereabouts], in status: ProbeStatus, from app: BuiltApp
  )
    throws(NoVerdict)
  {
    let strays = Set(status.reads.keys).subtracting(scenario.secrets.map(\.name)).sorted()
    for place in migrated where place.read == nil {
      let name = place.secret.name
      if let stray = Spelling.nearest(to: name, in: strays) {
        throw NoVerdict(
          """
          build '\(app.build)' reports a read of '\(stray)', and none of '\(name)'
          help: in KeydrillProbe.finish(read:), use the scenario's names
          """, at: app.position)
      }
      // One probe may serve several scenarios, so a name that is unlike any here may be no mistake.
      if !strays.isEmpty {
        let names = strays.map { "'\($0)'" }.joined(separator: ", ")
        notes.append(
          "the app reports reads of \(names), so its getter for '\(name)' was not judged")
      }
      guard let rival = place.rival else { continue }
      throw NoVerdict(
        """
        beside '\(name)', \(place.targetPlace.label) has another value in the group \
        \(rival.group ?? "(none)"), and the app may read either
        help: pass what its getter returns to KeydrillProbe.finish(read:)
        """, at: app.position)
    }
  }

  private mutating func checkMigration(_ migrated: [Whereabouts], isMarked: Bool?) {
    for place in migrated {
      let problem = place.unreadability
      expect(problem == nil, .readable, place.secret.name, or: problem ?? "")
      expect(place.isHeld, .preserved, place.secret.name, or: "is lost")
    }
    guard migrated.allSatisfy({ $0.unreadability == nil }) else { return }
    for place in migrated where place.secret.to != nil && !place.secret.mayLeaveSource {
      let message = "is still at \(place.secret.from.label)"
      expect(!place.isLeftBehind, .cleanup, place.secret.name, or: message)
    }
    if let marker = scenario.marker {
      expect(isMarked == true, .marker, nil, or: "the marker '\(marker.key)' is not set")
    }
  }

  private func whereabouts(_ status: ProbeStatus) throws(NoVerdict) -> [Whereabouts] {
    if let failed = status.places.first(where: { !$0.isConclusive }) {
      let isUnsigned = failed.status == Status.missingEntitlement.code
      throw NoVerdict(
        "the probe could not read the keychain: \(Status(failed.status).label)"
          + (isUnsigned ? "\nhelp: build the app without CODE_SIGNING_ALLOWED=NO" : ""))
    }
    return Whereabouts.all(scenario.secrets, in: status)
  }
}

extension Scenario {
  /// No fault is injected here, so an entry for a kind of fault covers nothing.
  func allowance(for failure: UpdateTrial.Failure) -> Allowance? {
    allowances.first {
      $0.fault == nil
        && $0.concerns(failure.check, secret: failure.secret, build: builds.last?.id ?? "")
    }
  }
}
