/// What `keydrill explain` says of a defect. Its Swift is compiled and drilled by the tests.
package struct DefectPage: Sendable {
  /// Starts the comment on the line of `before` that a finding names.
  package static let pointer: String = "// <-"

  /// The mistake, in one line.
  package let summary: String
  /// What goes wrong, and for whom.
  package let explanation: String
  /// What to change, as a finding's `help` line gives it.
  package let advice: String
  /// Code that has the defect. It has no `pointer` when the finding names a line of the scenario.
  package let before: String
  /// The same code, mended.
  package let after: String
}

extension Defect {
  package var advice: String { page.advice }

  package var page: DefectPage {
    switch self {
    case .deleteBeforeAdd: .deleteBeforeAdd
    case .writeStillQueued: .writeStillQueued
    case .replacesByDeleting: .replacesByDeleting
    case .reprotectsByDeleting: .reprotectsByDeleting
    case .truncatesFile: .truncatesFile
    case .ignoredWriteStatus: .ignoredWriteStatus
    case .failedReadAsMissing: .failedReadAsMissing
    case .lockedLooksFresh: .lockedLooksFresh
    case .flagNotShared: .flagNotShared
    case .flagNeverSet: .flagNeverSet
    case .clearsDestination: .clearsDestination
    case .broadQuery: .broadQuery
    case .unverifiedCopy: .unverifiedCopy
    case .defaultsNotDurable: .defaultsNotDurable
    case .race: .race
    case .discardsDamagedValue: .discardsDamagedValue
    case .mangledValue: .mangledValue
    case .removedWithoutCopy: .removedWithoutCopy
    case .lostInEvent: .lostInEvent
    case .purgeablePlace: .purgeablePlace
    case .dropsUndeclared: .dropsUndeclared
    case .notMoved: .notMoved
    case .unexpectedShape: .unexpectedShape
    case .staleContainerPath: .staleContainerPath
    case .queryMisses: .queryMisses
    case .rejectedCall: .rejectedCall
    case .lostAccess: .lostAccess
    case .missingGroup: .missingGroup
    case .wrongDestination: .wrongDestination
    case .cannotDecode: .cannotDecode
    case .cannotUnarchive: .cannotUnarchive
    case .cannotDecrypt: .cannotDecrypt
    case .errorAsAbsent: .errorAsAbsent
    case .keyLeftBehind: .keyLeftBehind
    case .stricterProtection: .stricterProtection
    case .breaksRollback: .breaksRollback
    case .doneTooEarly: .doneTooEarly
    case .doneWhileLocked: .doneWhileLocked
    case .trustsMarker: .trustsMarker
    case .markerNotSet: .markerNotSet
    case .stopsAtDuplicate: .stopsAtDuplicate
    case .doesNotResume: .doesNotResume
    case .sourceLeft: .sourceLeft
    case .appliedTwice: .appliedTwice
    case .repeatsWork: .repeatsWork
    case .saveHasNoEffect: .saveHasNoEffect
    case .overwritesNewer: .overwritesNewer
    case .signOutLeavesCopy: .signOutLeavesCopy
    case .signOutErasesMarker: .signOutErasesMarker
    case .outlivesInstall: .outlivesInstall
    case .logged: .logged
    case .storedInClear: .storedInClear
    case .weakerProtection: .weakerProtection
    case .goesToICloud: .goesToICloud
    case .deletesSynced: .deletesSynced
    case .reformatsSynced: .reformatsSynced
    case .traps: .traps
    case .hangs: .hangs
    }
  }
}
