import Wire

extension Store {
  /// What a process of a release learns here. Its containers have moved since the last release.
  package func profile(forRelease index: Int) -> DeviceProfile {
    var profile = DeviceProfile()
    profile.vendorSeed = UInt64(hardware.installation)
    profile.containerSeed = UInt64(hardware.installation) << 32 | UInt64(index)
    return profile
  }

  package mutating func apply(_ event: DeviceEvent) {
    switch event {
    case .reinstall:
      // The keychain outlives the app. Group containers go, as if no other app shared them.
      for slot in values.keys { self[slot] = nil }
      files = FileTree()
      hardware.installation += 1
    case .purge: removeFiles(where: \.isPurgeable)
    case .restoreToSameDevice: restore(toNewDevice: false)
    case .restoreToNewDevice: restore(toNewDevice: true)
    case .restoreWithoutKeychain:
      restore(toNewDevice: true)
      removeItems { !$0.isSynchronizable }
    case .biometryReenrolled: changeBiometrySet()
    case .passcodeRemoved:
      removeItems { $0.accessibility == .whenPasscodeSetThisDeviceOnly }
      hardware.hasPasscode = false
      hardware.hasBiometry = false
      changeBiometrySet()
    }
  }

  private mutating func restore(toNewDevice: Bool) {
    hardware.enclaveGeneration += 1
    hardware.installation += 1
    if toNewDevice { hardware.identity += 1 }
    deadItems = []
    removeItems {
      $0.accessibility == .whenPasscodeSetThisDeviceOnly || $0.accessControl.needsAuthentication
        || $0.isEnclaveKey || (toNewDevice && $0.accessibility.isThisDeviceOnly)
    }
    let before = files
    for slot in values.keys where slot.preferencesFile.map(before.isLeftOutOfBackups) == true {
      self[slot] = nil
    }
    removeFiles { $0.isPurgeable || before.isLeftOutOfBackups($0) }
  }

  private mutating func removeFiles(where isLost: (Slot) -> Bool) {
    for slot in values.keys where isLost(slot) { self[slot] = nil }
    for folder in files.folders where isLost(folder) { files.remove(folder) }
  }

  private mutating func changeBiometrySet() {
    hardware.biometrySet += 1
    deadItems += items.filter(\.accessControl.diesWithBiometrySet)
    removeItems { $0.accessControl.diesWithBiometrySet }
  }

  private mutating func removeItems(where isLost: (KeychainItem) -> Bool) {
    for item in items where isLost(item) { self[.keychain(item.key)] = nil }
  }
}
