import DropIn
import Foundation

/// These hide Foundation's own, which give the host's version.
extension Foundation.ProcessInfo {
  var operatingSystemVersion: Foundation.OperatingSystemVersion { KeydrillSystem.version }

  var operatingSystemVersionString: Swift.String { "Version " + KeydrillSystem.versionText }

  func isOperatingSystemAtLeast(_ version: Foundation.OperatingSystemVersion) -> Swift.Bool {
    KeydrillSystem.isAtLeast(version.majorVersion, version.minorVersion, version.patchVersion)
  }
}
