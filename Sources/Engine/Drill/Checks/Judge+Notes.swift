import DeviceModel

extension Judge {
  /// What the first launch does that no check covers and that its author may not have meant.
  func noteSurprises(in run: Run) {
    for call in run.calls {
      for change in call.outcome.changes {
        noteUndeclaredRemoval(change, by: call, in: run)
        noteDroppedAccessControl(change, by: call, in: run)
      }
    }
  }

  /// Only `writable` judges a save, but one that also stores in the clear undoes the migration.
  func noteClearCopies(of new: Int, savedBy run: Run) {
    for call in run.calls where call.isAfterWriteBegan {
      for change in call.outcome.changes where change.new != nil && change.new?.item == nil {
        guard custody.secrets(in: run.store[change.slot]).contains(new),
          !custody.secrets[new].to.names(change.slot, change.new)
        else { continue }
        let place = plan.label(change.slot, in: run.store)
        log.note("saving \(name(new)) also leaves it in the clear at \(place)", blame: Blame(call))
      }
    }
  }

  private func noteUndeclaredRemoval(_ change: Change, by call: TracedCall, in run: Run) {
    guard change.new == nil, run.store[change.slot] == nil, !bystanders.contains(change.slot),
      let old = run.job.origin.store[change.slot], let bytes = old.item?.data,
      !plan.declares(change.slot, old), !plan.ignores(change.slot, old),
      custody.secrets(in: old).isEmpty,
      !run.store.entries.contains(where: { $0.entry.value?.bytes == bytes })
    else { return }
    let place = plan.label(change.slot, in: run.job.origin.store)
    log.note(
      "\(place), which an earlier build stored, is removed and not judged; "
        + "declare it as a secret, or list it in `ignore`", blame: Blame(call))
  }

  private func noteDroppedAccessControl(_ change: Change, by call: TracedCall, in run: Run) {
    guard let item = change.new?.item, item.accessControl.isEmpty,
      change.new == run.store[change.slot]
    else { return }
    for secret in survivors where plan.secrets[secret].to.names(change.slot, change.new) {
      let (from, to) = (plan.secrets[secret].from.item, plan.secrets[secret].to.item)
      guard let flags = from?.place.accessControl, !flags.isEmpty, to?.place.accessControl == nil,
        !plan.secrets[secret].declaration.isEnclaveKey
      else { continue }
      log.note(
        "\(name(secret)) loses its access control, \(Label.of(flags)); "
          + "give `to` an `accessControl` to have that judged", blame: Blame(call))
    }
  }
}
