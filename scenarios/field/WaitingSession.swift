import UIKit

@MainActor
final class WaitingSession {
  static let shared = WaitingSession()

  private var loaded: Result<Data?, any Error> = .success(nil)

  var token: Data? { try? loaded.get() }

  func loadedToken() throws -> Data? { try loaded.get() }

  /// The bug: until the notification comes, if it does, there seems to be no user.
  func loadWhenUnlocked() {
    if UIApplication.shared.isProtectedDataAvailable { loadNow() } else { loadAtUnlock() }
  }

  func loadNow() {
    loaded = Result { try Keychain.load("token") }
    if case .failure = loaded { loadAtUnlock() }
  }

  private func loadAtUnlock() {
    _ = NotificationCenter.default.addObserver(
      forName: UIApplication.protectedDataDidBecomeAvailableNotification, object: nil, queue: nil
    ) { _ in
      MainActor.assumeIsolated { Self.shared.loaded = Result { try Keychain.load("token") } }
    }
  }
}
