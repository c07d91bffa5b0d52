extension FaultKind {
  /// What happens, in one line.
  package var summary: String {
    switch self {
    case .crash: "The process dies before a call"
    case .powerLoss: "The power fails, and the latest defaults writes may be lost"
    case .error: "One keychain call fails, with no effect"
    case .outage: "Every keychain call from here on fails"
    case .lock: "The device locks"
    case .beforeFirstUnlock: "The launch comes after a reboot, before the first unlock"
    case .lockedNotFound: "The device is locked, and a locked item reads as not found"
    case .unlock: "The user unlocks the device"
    case .auth: "The user cancels a prompt, or fails it"
    case .garble: "A keychain item reads back other than it was written"
    case .diskFull: "A file cannot be written, once or from here on"
    case .processSwitch: "Another process of the build takes its turn"
    case .preempt: "Another thread or task goes first, or a save or a sign-out begins early"
    }
  }

  /// How code survives it.
  package var defence: String {
    switch self {
    case .crash: "keep a whole copy at every moment, and let the next launch finish the work"
    case .powerLoss: "keep nothing in defaults that a later keychain change depends on"
    case .error, .outage: "check every status, and keep the old copy until the new one is read back"
    case .lock, .unlock: "treat -25308 as 'try later', never as 'nothing is stored'"
    case .beforeFirstUnlock, .lockedNotFound:
      "wait for protected data before taking an empty read for a fresh install"
    case .auth: "leave the item as it is, and ask again later"
    case .garble: "compare what is read back before deleting the old copy"
    case .diskFull: "write atomically, and keep the old copy when the write throws"
    case .processSwitch: "never delete the destination, or hold a file lock around the migration"
    case .preempt:
      "put the migration, its first read included, and every save behind one lock, serial queue or "
        + "actor, with no await between a read and the write that depends on it"
    }
  }
}
