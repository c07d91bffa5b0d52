import Foundation

public enum UIBackgroundFetchResult: UInt, Sendable { case newData, noData, failed }

/// Only so that a scene delegate's first call can be made.
open class UIScene: UIResponder {
  public final class ConnectionOptions: NSObject {}
}

open class UIWindowScene: UIScene {}

public final class UISceneSession: NSObject {}
