extension Check {
  /// What holds when the check passes, in one line.
  package var summary: String {
    switch self {
    case .readable: "The new build can read every secret after one unharmed launch"
    case .order: "A secret leaves its old place only after a copy has been read back"
    case .idempotent: "A second launch changes nothing"
    case .preserved: "Some place holds each secret at every moment"
    case .recovers: "The next launch finishes what a fault interrupted"
    case .cleanup: "No copy of a secret is left behind"
    case .marker: "The migration marker is set, and is not trusted blindly"
    case .bystanders: "Unrelated items are left alone"
    case .secrecy: "No secret is logged or written in the clear"
    case .completes: "The build neither traps nor hangs"
    case .absence: "A failed read is not reported as an empty store"
    case .writable: "A new value can be saved after the update, and stays saved"
    case .synced: "A synchronizable source is not deleted"
    case .rollback: "The previous build still works after the new one has run"
    }
  }

  /// When the check fails.
  package var meaning: String {
    switch self {
    case .readable:
      """
      After one unharmed launch a secret is not at `to`, with the declared attributes and visible \
      to the build, or `read` does not return it. An undeclared `to.accessible` may not be weaker \
      than a declared `from.accessible`. With `expect: gone`, the app still offers the secret.
      """
    case .order:
      """
      A call takes the secret out of `from`, and no earlier read of that launch returned it from \
      another place that still holds it. One update that carries the secret along is safe. The \
      `garble` fault shows whether the build compares what it reads back.
      """
    case .idempotent:
      "A second unharmed launch changes a keychain item or a declared place. Dates do not count."
    case .preserved:
      """
      At some moment of some run no place holds the secret, so a crash or an error just then loses \
      it for good. This is also tried with a damaged legacy value: bytes that are not UTF-8, and \
      the first half.
      """
    case .recovers:
      """
      Faults left a state in which the secret is still stored, but one unharmed launch does not \
      make it readable. The user is signed out although nothing was destroyed.
      """
    case .cleanup:
      """
      An unharmed launch ends with the secret readable and a copy outside `to`. It is only a \
      warning when it takes a fault and the copy is in the keychain.
      """
    case .marker:
      """
      The marker is not set after an unharmed launch. Or, with the marker already set and the data \
      not yet moved, as after a restore, the launch does not make the secret readable.
      """
    case .bystanders:
      """
      An unrelated item is changed or removed. keydrill plants one in UserDefaults and one in each \
      access group, under a service of its own, as another SDK in the app would.
      """
    case .secrecy:
      """
      The build prints or logs a secret, or puts it in a defaults key or a file that is not a \
      declared place.
      """
    case .completes:
      "The build traps, exits, hangs, or ends its launch with work too far off to wait for."
    case .absence:
      """
      In a faulted launch `read` says that nothing is stored for a secret that is stored, so the \
      app would sign the user out. Throwing is fine. This is a warning.
      """
    case .writable:
      """
      After the update `write` does not take effect, or a fault leaves neither the old nor the new \
      value, or a later launch puts the old value back over a saved new one.
      """
    case .synced:
      """
      The build deletes a synchronizable source, which removes it from the user's other devices \
      before they have migrated.
      """
    case .rollback:
      """
      With `rollback: true`, the previous build is installed again after the new one ran and cannot \
      read the secret, or the new build cannot once it is installed a second time.
      """
    }
  }

  /// How to fix it, as a finding's `help` line gives it.
  package var remedy: String {
    switch self {
    case .readable:
      "look for the old item by its primary key alone, and write the new one as `to` declares it"
    case .order, .preserved: "add the new item, read it back and compare, then delete the old one"
    case .idempotent: "do nothing when the data is already in its new place"
    case .recovers:
      "decide what is left to do from the items themselves, expect a duplicate, and mark done last"
    case .cleanup:
      "go on to delete the old copy even when the new one already exists, or declare `keep: true`"
    case .marker:
      "set the marker last, and look at the new place before believing that the work is done"
    case .bystanders: "name the service and the account in every delete and update"
    case .secrecy: "log the status and never the value, and keep secrets in the keychain"
    case .completes: "treat every status and nil as possible: return, and try at the next launch"
    case .absence:
      "report no secret only for errSecItemNotFound on an unlocked device, and otherwise throw"
    case .writable:
      "update by primary key, add when nothing matches, and never migrate over a newer value"
    case .synced: "copy the item and leave the synchronizable one until every device has updated"
    case .rollback: "keep the old copy (`keep: true`) until the previous build is out of use"
    }
  }
}
