/// The iOS that a launch runs on. Staging turns `#available` and `#unavailable` into calls of this.
public enum KeydrillSystem {
  /// Set before the app's code runs. The default is the last of the newest major version.
  nonisolated(unsafe) package static var version: (major: Int, minor: Int, patch: Int) = (27, 99, 0)

  public static func isAtLeast(_ major: Int, _ minor: Int, _ patch: Int) -> Bool {
    version >= (major, minor, patch)
  }
}
