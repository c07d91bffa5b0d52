/// Something that happens to a device between launches. A restore is from an encrypted backup.
package enum DeviceEvent: String, CaseIterable, Sendable {
  case reinstall
  case restoreToSameDevice
  case restoreToNewDevice
  case biometryReenrolled
  case passcodeRemoved
  /// iOS runs short of space, and empties `Library/Caches` and `tmp`.
  case purge
}
