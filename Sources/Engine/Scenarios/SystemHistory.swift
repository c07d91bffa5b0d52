import Basics
import Wire

/// The versions of iOS on which a scenario's builds run.
package struct SystemHistory: Hashable, Sendable {
  /// That of every build but the last.
  package var earlier: VersionNumbers
  package var last: VersionNumbers

  package init(
    earlier: VersionNumbers = DeviceProfile.newestSystemVersion,
    last: VersionNumbers = DeviceProfile.newestSystemVersion
  ) {
    self.earlier = earlier
    self.last = last
  }

  /// Words such as "on iOS 16.4". Nil for the device on which a scenario is judged first.
  package var phrase: String? {
    guard self != SystemHistory() else { return nil }
    guard earlier != last else { return "on iOS \(OSVersion(last))" }
    return "after an upgrade from iOS \(OSVersion(earlier)) to \(OSVersion(last))"
  }
}

extension OSVersion {
  fileprivate init(_ numbers: VersionNumbers) {
    self.init(numbers.major, numbers.minor, numbers.patch)
  }
}
