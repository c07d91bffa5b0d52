#if !canImport(Darwin)
  import Foundation

  extension FileManager {
    /// Nil when the build is not entitled to the group, as on iOS.
    public func containerURL(forSecurityApplicationGroupIdentifier group: String) -> URL? {
      Runner.containerURL(group: group)
    }
  }

  extension URL {
    public static var documentsDirectory: URL { inContainer("Documents") }
    public static var libraryDirectory: URL { inContainer("Library") }
    public static var cachesDirectory: URL { inContainer("Library/Caches") }
    public static var applicationSupportDirectory: URL {
      inContainer("Library/Application Support")
    }

    private static func inContainer(_ path: String) -> URL {
      URL(fileURLWithPath: NSHomeDirectory()).appendingPathComponent(path, isDirectory: true)
    }
  }

  public struct URLFileProtection: RawRepresentable, Hashable, Sendable {
    public let rawValue: String

    public init(rawValue: String) { self.rawValue = rawValue }

    public static let none: Self = Self(rawValue: "NSURLFileProtectionNone")
    public static let complete: Self = Self(rawValue: "NSURLFileProtectionComplete")
    public static let completeUnlessOpen: Self =
      Self(rawValue: "NSURLFileProtectionCompleteUnlessOpen")
    public static let completeUntilFirstUserAuthentication: Self =
      Self(rawValue: "NSURLFileProtectionCompleteUntilFirstUserAuthentication")
  }

  extension URLResourceKey {
    public static let fileProtectionKey: Self = Self(rawValue: "NSURLFileProtectionKey")
  }

  extension Data.WritingOptions {
    public static var atomicWrite: Self { .atomic }
  }

  // Linux has none of these four. The launcher's `open` and `fcntl` know these numbers.
  // swift-format-ignore: AlwaysUseLowerCamelCase
  public let O_EXLOCK: Int32 = 0x1000_0000
  // swift-format-ignore: AlwaysUseLowerCamelCase
  public let O_SHLOCK: Int32 = 0x2000_0000
  // swift-format-ignore: AlwaysUseLowerCamelCase
  public let F_FULLFSYNC: Int32 = 51
  // swift-format-ignore: AlwaysUseLowerCamelCase
  public let F_BARRIERFSYNC: Int32 = 85
#endif
