import Foundation
import Wire

/// The modelled device as an app sees it with no storage call. Staged code calls the public part.
public enum KeydrillSystem {
  /// These three are set once, before the app's code runs.
  nonisolated(unsafe) package static var profile: DeviceProfile = DeviceProfile()
  nonisolated(unsafe) package static var containers: ContainerLayout?
  nonisolated(unsafe) package static var onRemark: (DeviceRemark) -> Void = { _ in }

  /// Whether iOS is done launching the app, which it is once every thread has first had to wait.
  nonisolated(unsafe) package static var hasLaunched: Bool = false

  /// Whether `write` or `erase` has begun, which stand for something that the user does.
  nonisolated(unsafe) package static var hasUserActed: Bool = false

  nonisolated(unsafe) private static var remarks: [DeviceRemark] = []
  private static let lock: NSLock = NSLock()

  /// What `#available` becomes. keydrill then judges the build on the other side of this version too.
  public static func isAtLeast(_ major: Int, _ minor: Int, _ patch: Int) -> Bool {
    let wanted = VersionNumbers(major, minor, patch)
    remark(.testedSystemVersion(wanted))
    return profile.systemVersion >= wanted
  }

  public static var version: OperatingSystemVersion {
    remark(.readSystemVersion)
    let version = profile.systemVersion
    return OperatingSystemVersion(
      majorVersion: version.major, minorVersion: version.minor, patchVersion: version.patch)
  }

  /// As `UIDevice.systemVersion` spells it.
  public static var versionText: String {
    let version = version
    let patch = version.patchVersion == 0 ? "" : ".\(version.patchVersion)"
    return "\(version.majorVersion).\(version.minorVersion)" + patch
  }

  /// Tells keydrill, once in a launch.
  package static func remark(_ remark: DeviceRemark) {
    let isNew = lock.withLock {
      guard !remarks.contains(remark) else { return false }
      remarks.append(remark)
      return true
    }
    if isNew { onRemark(remark) }
  }
}

extension UUID {
  /// The same in every process, and unlike that of any other seed or name.
  package init(seed: UInt64, name: String) {
    func mixed(_ number: UInt64) -> UInt64 {
      let product = (number ^ (number >> 31)) &* 0xBF58_476D_1CE4_E5B9
      return product ^ (product >> 29)
    }
    var high = mixed(seed &+ 0x9E37_79B9_7F4A_7C15)
    for byte in name.utf8 { high = mixed(high &+ UInt64(byte)) }
    var bytes = unsafeBitCast((high, mixed(~high)), to: uuid_t.self)
    // Version 4, as a device's are.
    bytes.6 = bytes.6 & 0x0F | 0x40
    bytes.8 = bytes.8 & 0x3F | 0x80
    self.init(uuid: bytes)
  }
}
