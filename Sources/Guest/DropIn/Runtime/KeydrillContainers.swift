#if canImport(Darwin)
  import Foundation

  /// The model's app-group containers, for the shadow of Apple's `FileManager` method on a Mac.
  public enum KeydrillContainers {
    /// Nil when the build is not entitled to the group, as on iOS.
    public static func url(ofGroup group: String) -> URL? { Runner.containerURL(group: group) }
  }
#endif
