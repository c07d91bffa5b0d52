import DeviceModel

// iCloud Keychain carries a change to the user's other devices, which the model does not have.
extension Hazards {
  func lostOnOtherDevices() throws -> [SiteReview.Unrun] {
    let finder = ReadingFinder(version: new.version, launch: new.roles.launch)
    return try kept.compactMap { own in
      let before = own.save.store.syncedSlots
      let wasSynced = !own.secret.slots.isDisjoint(with: before)
      guard wasSynced || own.secret.isGenerated else { return nil }
      let after = try new.version.explore {
        try finder.observe(own.secret.value, by: own.newReading, on: own.save.store).after
      }
      let homes = own.secret.slots.union(own.successor?.slots ?? [])
      guard homes.isDisjoint(with: after.syncedSlots) == wasSynced else { return nil }
      let doubt =
        wasSynced
        ? """
        '\(own.secret.name)' leaves iCloud Keychain, which removes it from the user's other devices too
        help: keep the synchronized item, or waive it if those devices can do without
        """
        : """
        each device has made its own '\(own.secret.name)', and iCloud Keychain will now keep only one of them
        help: keep it on the device, or waive it if any one will do
        """
      return hazard(in: own.newReading.probe.entity, doubt)
    }
  }
}

extension Store {
  fileprivate var syncedSlots: Set<Slot> {
    Set(entries.filter { $0.entry.item?.isSynchronizable == true }.map(\.slot))
  }
}
