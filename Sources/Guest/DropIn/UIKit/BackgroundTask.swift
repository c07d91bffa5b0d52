import Foundation

public struct UIBackgroundTaskIdentifier: RawRepresentable, Hashable, Sendable {
  public let rawValue: Int

  public init(rawValue: Int) { self.rawValue = rawValue }

  public static let invalid: UIBackgroundTaskIdentifier = UIBackgroundTaskIdentifier(rawValue: 0)
}

/// Background time never runs out here: the `crash` fault covers being stopped at any call.
extension UIApplication {
  private static let counterLock: NSLock = NSLock()
  private static var tasksBegun: Int = 0

  public func beginBackgroundTask(
    withName taskName: String? = nil, expirationHandler handler: (@MainActor () -> Void)? = nil
  ) -> UIBackgroundTaskIdentifier {
    Self.counterLock.withLock {
      Self.tasksBegun += 1
      return UIBackgroundTaskIdentifier(rawValue: Self.tasksBegun)
    }
  }

  public func endBackgroundTask(_ identifier: UIBackgroundTaskIdentifier) {}
}
