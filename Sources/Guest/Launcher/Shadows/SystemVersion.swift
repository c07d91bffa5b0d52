import Foundation

/// These hide Foundation's own, which give the host's version and so look like an old iOS.
extension ProcessInfo {
  var operatingSystemVersion: OperatingSystemVersion {
    OperatingSystemVersion(majorVersion: 18, minorVersion: 0, patchVersion: 0)
  }

  func isOperatingSystemAtLeast(_ version: OperatingSystemVersion) -> Bool {
    let ours = operatingSystemVersion
    return (ours.majorVersion, ours.minorVersion, ours.patchVersion)
      >= (version.majorVersion, version.minorVersion, version.patchVersion)
  }
}
