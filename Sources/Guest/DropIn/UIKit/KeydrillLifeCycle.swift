import Foundation

/// Lets a scenario's `launch` do what iOS does once `didFinishLaunching` has returned.
@MainActor public enum KeydrillLifeCycle {
  /// Ends the launch, makes the app active, and posts the notifications that say so.
  ///
  /// - Returns: False on a locked device, where the app stays in the background.
  @discardableResult public static func becomeActive() -> Bool {
    post(UIApplication.didFinishLaunchingNotification)
    guard Runner.isProtectedDataAvailable else { return false }
    post(UIApplication.willEnterForegroundNotification)
    KeydrillSystem.hasLaunched = true
    post(UIApplication.didBecomeActiveNotification)
    return true
  }

  /// Posts the notifications of an app that the user leaves and iOS then ends.
  public static func leave() {
    post(UIApplication.willResignActiveNotification)
    post(UIApplication.didEnterBackgroundNotification)
    post(UIApplication.willTerminateNotification)
  }

  private static func post(_ name: Notification.Name) {
    NotificationCenter.default.post(name: name, object: UIApplication.shared)
  }
}
