import DeviceModel

/// All that a check may know of how a state came about, other than whether it took a fault.
///
/// States merge only where these are equal. A check that needs more of the past adds it here.
struct Circumstances: Hashable, Sendable {
  /// How far the installed release has come.
  enum Phase: Sendable {
    /// Nothing of it has been launched.
    case installed
    /// It has extensions, and its app has yet to finish an unharmed launch.
    case awaitingApp
    case running
  }

  /// What is being tried. Outside the ordinary search, only the checks that ask for it look on.
  enum Premise: Hashable, Sendable {
    case ordinary
    /// The marker is set, and the data has not been moved.
    case markerPreset
    case damagedValue(SecretID)
    /// The secrets have accents, quotes and spaces at their ends.
    case awkwardValues
    /// The previous build has been installed again, and then perhaps the last one.
    case rollback
    /// Something has happened to the device after the migration.
    case afterEvent(DeviceEvent)
    /// The store is as it was, and the system under the app is not.
    case changed(SystemChange)
    /// The user signs out, and then in again with a new value.
    case signsInAgain(SecretID)
    /// The last build is all that the device has ever had.
    case freshInstall
  }

  enum SystemChange: Hashable, Sendable {
    /// Another of the orders that sets and dictionaries take from one process to the next.
    case hashSeed(Int)
    case newestSystem
    /// Only that the app has been launched more often than the search follows.
    case manyLaunches
  }

  /// A save or a sign-out that the user has asked for.
  struct Deed: Hashable, Sendable {
    let action: UserAction
    /// Whether the app said that it had worked.
    let isAcknowledged: Bool
  }

  var phase: Phase = .installed
  var premise: Premise = .ordinary
  var deed: Deed?
  /// Whether late work has been cut off since the app last finished a launch.
  var hasWorkLeft: Bool = false
  /// The secrets that fail `readable` in the first two launches on this upgrade path, so that
  /// whatever else keeps them from being read is no news.
  var unreadable: Set<SecretID> = []
  /// Whether it took a fault that may never happen to this app.
  var isInDoubt: Bool = false

  /// The circumstances once `run` has ended, or been ended by `interruption`.
  func following(_ run: Run, interruptedBy interruption: Fault?) -> Circumstances {
    var next = self
    next.isInDoubt = isInDoubt || run.job.faults.contains(where: \.isInDoubt)
    let isKilled = interruption?.isCutOff == false
    let hasAppFinished = run.program.isApp && run.isUnharmed && interruption == nil
    next.hasWorkLeft = interruption?.isCutOff == true || (hasWorkLeft && !hasAppFinished)
    if hasAppFinished || !run.program.hasSiblings {
      next.phase = .running
    } else if phase == .installed {
      next.phase = .awaitingApp
    }
    guard let action = run.job.action else { return next }
    let calls = run.calls.prefix(interruption?.call ?? run.calls.count)
    // A save that changed nothing leaves nothing to follow up.
    guard
      action.isErase || calls.contains(where: { $0.isAfterActionBegan && $0.outcome.changedStore })
    else { return next }
    // A power loss can undo part of a save that had succeeded. No app can help that of a sign-out.
    let isWhole = !isKilled || (action.isSave && calls.count == run.calls.count)
    next.deed = Deed(action: action, isAcknowledged: isWhole && run.acknowledgesAction)
    return next
  }
}
