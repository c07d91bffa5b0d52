import DeviceModel

// The user's other devices have their own values, which the model does not.
extension Hazards {
  /// The values that each device has made for itself, and that now share one synchronizable item.
  func keysMergedByICloud() throws -> [SiteReview.Unrun] {
    let finder = ReadingFinder(version: new.version, launch: new.roles.launch)
    return try kept.compactMap { own in
      guard own.secret.isGenerated, !own.save.store.syncs(own.secret.slots) else { return nil }
      let after = try new.version.explore {
        try finder.observe(own.secret.value, by: own.newReading, on: own.save.store).after
      }
      let values = own.secret.slots.compactMap { own.save.store[$0]?.value }
      let copies = after.entries.filter { $0.entry.value.map(values.contains) == true }.map(\.slot)
      guard after.syncs(Set(copies).union(own.successor?.slots ?? [])) else { return nil }
      let doubt = """
        each device has made its own '\(own.secret.name)', and iCloud Keychain will now keep only one of them
        help: keep it on the device, or waive it if any one will do
        """
      return hazard(in: own.newReading.probe.entity, doubt)
    }
  }
}

extension Store {
  fileprivate func syncs(_ slots: Set<Slot>) -> Bool {
    slots.contains { self[$0]?.item?.isSynchronizable == true }
  }
}
