// swift-format-ignore-file: AlwaysUseLowerCamelCase

// Small things that `import Foundation` brings on iOS and not on Linux.
#if !canImport(Darwin)
  import Foundation

  public func autoreleasepool<Value, Failure>(
    invoking body: () throws(Failure) -> Value
  ) throws(Failure) -> Value {
    try body()
  }

  // What `Darwin.stderr` means. Glibc's are optional.
  @_disfavoredOverload public var stdin: UnsafeMutablePointer<FILE> { Glibc.stdin }
  @_disfavoredOverload public var stdout: UnsafeMutablePointer<FILE> { Glibc.stdout }
  @_disfavoredOverload public var stderr: UnsafeMutablePointer<FILE> { Glibc.stderr }

  public typealias CFAbsoluteTime = Double
  public typealias CFTimeInterval = Double

  public func CFAbsoluteTimeGetCurrent() -> CFAbsoluteTime { Date.timeIntervalSinceReferenceDate }

  public let kCFBundleVersionKey: NSString = "CFBundleVersion"
  public let kCFBundleIdentifierKey: NSString = "CFBundleIdentifier"
  public let kCFBundleNameKey: NSString = "CFBundleName"

  public let NSEC_PER_SEC: UInt64 = 1_000_000_000
  public let NSEC_PER_MSEC: UInt64 = 1_000_000
  public let NSEC_PER_USEC: UInt64 = 1_000
  public let USEC_PER_SEC: UInt64 = 1_000_000

  @discardableResult
  public func memset_s(
    _ memory: UnsafeMutableRawPointer?, _ size: Int, _ byte: Int32, _ count: Int
  ) -> Int32 {
    guard let memory else { return EINVAL }
    memset(memory, byte, min(size, count))
    return count > size ? EOVERFLOW : 0
  }

  extension ProcessInfo {
    public var isiOSAppOnMac: Bool { false }
    public var isMacCatalystApp: Bool { false }
    public var isLowPowerModeEnabled: Bool { false }

    public func performExpiringActivity(
      withReason reason: String, using block: @escaping @Sendable (Bool) -> Void
    ) {
      DispatchQueue.global().async { block(false) }
    }
  }

  extension String {
    /// A staged build has no string tables, and a missing entry gives its key on iOS too.
    public init(
      localized key: String, table: String? = nil, bundle: Bundle? = nil,
      comment: StaticString? = nil
    ) {
      self = key
    }
  }

  extension NotificationCenter {
    public func notifications(
      named name: Notification.Name, object: AnyObject? = nil
    ) -> AsyncStream<Notification> {
      AsyncStream { continuation in
        nonisolated(unsafe) let observer = addObserver(forName: name, object: object, queue: nil) {
          continuation.yield($0)
        }
        continuation.onTermination = { _ in self.removeObserver(observer) }
      }
    }
  }
#endif
