extension Defect {
  /// What to change, as a finding's `help` line gives it.
  package var advice: String {
    switch self {
    case .deleteBeforeAdd: "add the new item, read it back and compare, then delete the old one"
    case .ignoredWriteStatus:
      "the write before this failed; check its result, and keep the old copy until the new one "
        + "reads back"
    case .failedReadAsMissing:
      "a read before this failed; take only errSecItemNotFound on an unlocked device for "
        + "\"nothing stored\", and otherwise change nothing"
    case .lockedLooksFresh:
      "before the first unlock UserDefaults reads as empty, so this looks like a fresh install; "
        + "wait for `isProtectedDataAvailable` before you decide to wipe"
    case .broadQuery:
      "this query matches more than the one item; name its access group, service and account"
    case .unverifiedCopy: "read the new item back and compare it before you delete the old one"
    case .defaultsNotDurable:
      "UserDefaults reaches the disk later: keep the old copy until the next launch"
    case .race:
      "another thread or process runs the same steps meanwhile; take a lock around the whole "
        + "migration, and never delete the destination"
    case .discardsDamagedValue:
      "leave a value that does not decode where it is, so that a later build can still recover it"
    case .mangledValue:
      "what is stored is not the value that was read; copy its bytes as they are, and compare "
        + "with the original before you delete"
    case .removedWithoutCopy: "nothing copies it before this removal; move it first, or leave it"
    case .lostInEvent:
      "store it so that it survives this, or declare `expect: gone` and handle its loss"
    case .purgeablePlace:
      "iOS empties Caches and tmp when it needs space; use the keychain, or Application Support"
    case .dropsUndeclared: "move it too and declare it as a secret, or list its place in `ignore`"
    case .notMoved:
      "look where the old build really left it, and write it where the new build reads it"
    case .unexpectedShape:
      "it was read and left; if the old build stored Data or an envelope and not this bare text, "
        + "give that build a body that stores it so"
    case .queryMisses:
      "look for the old item by its primary key alone: every other attribute in a query is a filter"
    case .lostAccess:
      "keep the old group, or first ship a build that has both groups and moves the item"
    case .missingGroup: "add the group to the entitlements of the app and of each extension"
    case .wrongDestination: "write the new item as `to` declares it, or correct `to`"
    case .cannotDecode:
      "the value is there, but the app cannot decode or decrypt it; keep the old format's key, "
        + "class names and reader until it has been converted"
    case .errorAsAbsent:
      "report no secret only for errSecItemNotFound on an unlocked device, and otherwise throw"
    case .keyLeftBehind:
      "give a key the same lifetime as what it protects, or discard the data when its key is gone"
    case .breaksRollback: "keep the old copy (`keep: true`) until the previous build is out of use"
    case .doneTooEarly:
      "this records \"done\" although the work can still fail; record it last, and only on success"
    case .trustsMarker:
      "a restore can bring back the marker alone; look at the old place before you believe it"
    case .markerNotSet: "set the marker once the work is done, or correct `marker`"
    case .stopsAtDuplicate:
      "an interrupted launch leaves the new item in place; when it exists, go on to verify it and "
        + "delete the old copy"
    case .doesNotResume:
      "after this the value is only in a temporary place; look there too at the next launch"
    case .sourceLeft: "delete the other copy once the new one is verified, or declare `keep: true`"
    case .appliedTwice:
      "after an interruption this converts a value that is already converted; tell the two "
        + "formats apart by the value, and not by a flag"
    case .repeatsWork: "do nothing when the data is already in its new place"
    case .saveHasNoEffect: "update by primary key, and add when nothing matches"
    case .saveDeletesFirst: "update the item in place, and add it only when there is none"
    case .overwritesNewer:
      "when the new place already has a value, keep it: it may be newer than the old"
    case .signOutLeavesCopy:
      "on sign-out remove every copy, the old ones first, and throw if a removal fails"
    case .outlivesInstall:
      "remove what an earlier install left, once it is certain that this is a new one"
    case .logged: "log the status, and never the value or a piece of it"
    case .storedInClear:
      "keep secrets in the keychain: UserDefaults and files are in every backup, unencrypted by it"
    case .weakerProtection:
      "keep the old protection class, or declare the new one as `accessible` in `to`"
    case .goesToICloud:
      "leave out kSecAttrSynchronizable, or declare `synchronizable: true` in `to`"
    case .deletesSynced:
      "copy the item and leave the synchronizable one until every device has updated"
    case .reformatsSynced:
      "write the new format to an item of its own, and leave this one as old builds read it"
    case .traps: "treat every status and nil as possible: return, and try at the next launch"
    case .hangs: "bound every wait and retry"
    case .lateWork: "await that work in `launch`, or leave it out if it is no part of the update"
    }
  }
}
