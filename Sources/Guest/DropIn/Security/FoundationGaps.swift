// swift-format-ignore-file: AlwaysUseLowerCamelCase

// What keychain wrappers take from Foundation on iOS, and Linux's Foundation lacks.
#if !canImport(Darwin)
  import Foundation

  /// Wrappers compare these to work round faults of old systems. The modelled one is recent.
  public let NSFoundationVersionNumber: Double = 3_000
  public let NSFoundationVersionNumber_iOS_7_0: Double = 1_047.2
  public let NSFoundationVersionNumber_iOS_7_1: Double = 1_047.25
  public let NSFoundationVersionNumber_iOS_8_0: Double = 1_140.11
  public let NSFoundationVersionNumber_iOS_8_x_Max: Double = 1_199
  public let NSFoundationVersionNumber_iOS_9_0: Double = 1_240.1
  public let NSFoundationVersionNumber_iOS_9_x_Max: Double = 1_299

  extension NSError {
    /// `NSError()` on iOS. The unused parameter keeps it from clashing with `NSObject.init()`.
    public convenience init(_ nothing: Void = ()) { self.init(domain: "", code: 0) }
  }

  /// Only a protocol's initializer may give an object that already exists.
  public protocol SharedProcessInfo {}

  extension ProcessInfo: SharedProcessInfo {}

  extension SharedProcessInfo where Self == ProcessInfo {
    public init(_ nothing: Void = ()) { self = ProcessInfo.processInfo }
  }

  extension NSMutableDictionary {
    public func setValue(_ value: Any?, forKey key: String) { self[key] = value }
  }
#endif
