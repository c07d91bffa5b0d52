/// What a process can learn about its device with no storage call.
package struct DeviceProfile: Hashable, Sendable {
  /// The iOS that a build is judged on first.
  package static let newestSystemVersion: VersionNumbers = VersionNumbers(27, 0, 0)

  /// Decides the paths of the containers.
  package var containerSeed: UInt64 = 0
  /// Decides `identifierForVendor`.
  package var vendorSeed: UInt64 = 0
  /// Decides `hashValue`, and the order of sets and dictionaries.
  package var hashSeed: UInt64 = 0
  /// Whether another process of the release can use the app groups' files at the same time.
  package var sharesFiles: Bool = false
  package var systemVersion: VersionNumbers = DeviceProfile.newestSystemVersion

  package init() {}
}

/// A version as it crosses the wire: major, minor and patch.
package struct VersionNumbers: Hashable, Comparable, Sendable {
  package var major: Int
  package var minor: Int
  package var patch: Int

  package init(_ major: Int, _ minor: Int, _ patch: Int) {
    self.major = major
    self.minor = minor
    self.patch = patch
  }

  package static func < (left: Self, right: Self) -> Bool {
    (left.major, left.minor, left.patch) < (right.major, right.minor, right.patch)
  }
}

/// Something that a process did, other than a storage call, on which its verdict depends.
package enum DeviceRemark: Hashable, Sendable {
  /// It asked whether iOS is at least this version.
  case testedSystemVersion(VersionNumbers)
  /// It read the version itself, and so may compare it with any other.
  case readSystemVersion
  case met(ModelLimit)
  /// It would hear of something that another process of its release does.
  case listens(ProcessSignal)
  case postedNotification(String)
  /// What its launch body threw. This and the next are made only if the order describes errors.
  case launchThrew(SecretBytes)
  /// What a decoder found wrong, whether or not the app went on to swallow the error.
  case failedToDecode(SecretBytes)
}

/// What iOS carries from one running process to another.
package enum ProcessSignal: Hashable, Sendable {
  case notification(String)
  case changeOfDefault(suite: String, key: String)
}

/// A way in which the model differs from a device. A run whose code meets one has a note.
package enum ModelLimit: String, Hashable, CaseIterable, Sendable {
  case unwatchedWrite
  case fileDates
  case filePermissions
  case links
  case writeAheadLog
  case lockedRange
  case listedPreferences
  case absentResource
  case otherBundle
  case network
  case portableLauncher
}
