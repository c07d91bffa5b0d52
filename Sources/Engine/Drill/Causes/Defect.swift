/// A kind of mistake in an app's code. A finding's advice comes from this, and not from its check.
///
/// Raw values are the ids in reports and for `keydrill explain`.
package enum Defect: String, CaseIterable, Sendable {
  // A secret is destroyed.
  case deleteBeforeAdd = "delete-before-add"
  case writeStillQueued = "write-still-queued"
  case replacesByDeleting = "replaces-by-deleting"
  case reprotectsByDeleting = "reprotects-by-deleting"
  case truncatesFile = "truncates-file"
  case ignoredWriteStatus = "ignored-write-status"
  case failedReadAsMissing = "failed-read-as-missing"
  case lockedLooksFresh = "locked-looks-fresh"
  case flagNotShared = "flag-not-shared"
  case flagNeverSet = "flag-never-set"
  case clearsDestination = "clears-destination"
  case broadQuery = "broad-query"
  case unverifiedCopy = "unverified-copy"
  case defaultsNotDurable = "defaults-not-durable"
  case race
  case discardsDamagedValue = "discards-damaged-value"
  case mangledValue = "mangled-value"
  case removedWithoutCopy = "removed-without-copy"
  case lostInEvent = "lost-in-event"
  case purgeablePlace = "purgeable-place"
  case dropsUndeclared = "drops-undeclared"

  // It is stored, and the app cannot get at it.
  case notMoved = "not-moved"
  case unexpectedShape = "unexpected-shape"
  case staleContainerPath = "stale-container-path"
  case queryMisses = "query-misses"
  case rejectedCall = "rejected-call"
  case lostAccess = "lost-access"
  case missingGroup = "missing-group"
  case wrongDestination = "wrong-destination"
  case cannotDecode = "cannot-decode"
  case cannotUnarchive = "cannot-unarchive"
  case cannotDecrypt = "cannot-decrypt"
  case errorAsAbsent = "error-as-absent"
  case keyLeftBehind = "key-left-behind"
  case stricterProtection = "stricter-protection"
  case breaksRollback = "breaks-rollback"

  // Work is left undone, or done twice.
  case doneTooEarly = "done-too-early"
  case doneWhileLocked = "done-while-locked"
  case trustsMarker = "trusts-marker"
  case markerNotSet = "marker-not-set"
  case stopsAtDuplicate = "stops-at-duplicate"
  case doesNotResume = "does-not-resume"
  case sourceLeft = "source-left"
  case appliedTwice = "applied-twice"
  case repeatsWork = "repeats-work"

  // Saving and signing out.
  case saveHasNoEffect = "save-has-no-effect"
  case overwritesNewer = "overwrites-newer"
  case signOutLeavesCopy = "sign-out-leaves-copy"
  case signOutErasesMarker = "sign-out-erases-marker"
  case outlivesInstall = "outlives-install"

  // A secret is exposed, or reaches other devices.
  case logged
  case storedInClear = "stored-in-clear"
  case weakerProtection = "weaker-protection"
  case goesToICloud = "goes-to-icloud"
  case deletesSynced = "deletes-synced"
  case reformatsSynced = "reformats-synced"

  // The launch does not finish.
  case traps
  case hangs
}
