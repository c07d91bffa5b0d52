extension Store {
  package mutating func apply(_ event: DeviceEvent) {
    switch event {
    case .reinstall:
      // The keychain outlives the app. Group containers go, as if no other app shared them.
      for slot in values.keys { self[slot] = nil }
    case .restoreToSameDevice: restore(toNewDevice: false)
    case .restoreToNewDevice: restore(toNewDevice: true)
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
    if toNewDevice { hardware.identity += 1 }
    deadItems = []
    removeItems {
      $0.accessibility == .whenPasscodeSetThisDeviceOnly || $0.accessControl.needsAuthentication
        || $0.isEnclaveKey || (toNewDevice && $0.accessibility.isThisDeviceOnly)
    }
    for slot in values.keys {
      guard case .file(_, let path) = slot else { continue }
      if path.hasPrefix("tmp/") || path.hasPrefix("Library/Caches/") { self[slot] = nil }
    }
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
