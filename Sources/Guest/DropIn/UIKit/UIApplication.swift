import Foundation
import Wire

@preconcurrency @MainActor
public protocol UIApplicationDelegate: AnyObject {
  func applicationProtectedDataDidBecomeAvailable(_ application: UIApplication)
  func applicationProtectedDataWillBecomeUnavailable(_ application: UIApplication)
}

extension UIApplicationDelegate {
  public func applicationProtectedDataDidBecomeAvailable(_ application: UIApplication) {}
  public func applicationProtectedDataWillBecomeUnavailable(_ application: UIApplication) {}
}

open class UIResponder: NSObject {}

/// Only so that an app delegate's `window` compiles.
open class UIWindow: UIResponder {
  public convenience init(windowScene: UIWindowScene) { self.init() }
}

/// The running app, as far as storage code asks about it.
public final class UIApplication: UIResponder, @unchecked Sendable {
  public enum State: Int, Sendable { case active, inactive, background }

  public struct LaunchOptionsKey: RawRepresentable, Hashable, Sendable {
    public let rawValue: String

    public init(rawValue: String) { self.rawValue = rawValue }
  }

  public static let shared: UIApplication = UIApplication()

  public weak var delegate: (any UIApplicationDelegate)?

  private override init() {
    super.init()
    Runner.onLockChange = { isAvailable in
      MainActor.assumeIsolated { Self.shared.announce(isAvailable: isAvailable) }
    }
  }

  public var isProtectedDataAvailable: Bool {
    Runner.send(.checkProtectedData).isProtectedDataAvailable
  }

  /// A launch is in the foreground unless the device is locked, and is not active until it is over.
  public var applicationState: State {
    guard isProtectedDataAvailable else { return .background }
    return KeydrillSystem.hasLaunched ? .active : .inactive
  }

  @MainActor private func announce(isAvailable: Bool) {
    if isAvailable {
      delegate?.applicationProtectedDataDidBecomeAvailable(self)
    } else {
      delegate?.applicationProtectedDataWillBecomeUnavailable(self)
    }
    NotificationCenter.default.post(
      name: isAvailable
        ? Self.protectedDataDidBecomeAvailableNotification
        : Self.protectedDataWillBecomeUnavailableNotification, object: self)
  }
}

extension UIApplication {
  public static let protectedDataDidBecomeAvailableNotification: Notification.Name =
    posted("UIApplicationProtectedDataDidBecomeAvailable")
  public static let protectedDataWillBecomeUnavailableNotification: Notification.Name =
    posted("UIApplicationProtectedDataWillBecomeUnavailable")

  public static let didFinishLaunchingNotification: Notification.Name =
    Notification.Name("UIApplicationDidFinishLaunchingNotification")
  public static let didBecomeActiveNotification: Notification.Name =
    Notification.Name("UIApplicationDidBecomeActiveNotification")
  public static let willResignActiveNotification: Notification.Name =
    Notification.Name("UIApplicationWillResignActiveNotification")
  public static let willEnterForegroundNotification: Notification.Name =
    Notification.Name("UIApplicationWillEnterForegroundNotification")
  public static let didEnterBackgroundNotification: Notification.Name =
    Notification.Name("UIApplicationDidEnterBackgroundNotification")
  public static let willTerminateNotification: Notification.Name =
    Notification.Name("UIApplicationWillTerminateNotification")
  public static let didReceiveMemoryWarningNotification: Notification.Name =
    Notification.Name("UIApplicationDidReceiveMemoryWarningNotification")

  /// Code may observe a name without ever touching `shared`, which is what posts it.
  private static func posted(_ name: String) -> Notification.Name {
    _ = shared
    return Notification.Name(name)
  }
}
