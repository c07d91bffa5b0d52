/// Something that happens to a device between launches.
package enum DeviceEvent: String, CaseIterable, Sendable {
  case reinstall
  case restoreToSameDevice
  case restoreToNewDevice
  /// To a new device from a backup that is not encrypted, which brings no local keychain item.
  case restoreWithoutKeychain
  case biometryReenrolled
  case passcodeRemoved
  /// iOS runs short of space, and empties `Library/Caches` and `tmp`.
  case purge
}
