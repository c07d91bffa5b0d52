import Foundation

public enum UIUserInterfaceIdiom: Int, Sendable {
  case unspecified = -1
  case phone, pad, tv, carPlay
  case mac = 5
  case vision
}

/// The modelled device: an iPhone.
public final class UIDevice: Sendable {
  public static let current: UIDevice = UIDevice()

  public let name: String = "iPhone"
  public let model: String = "iPhone"
  public let systemName: String = "iOS"
  public let userInterfaceIdiom: UIUserInterfaceIdiom = .phone

  public var systemVersion: String { KeydrillSystem.versionText }

  /// Outlives an update, and changes with a reinstall or a restore. Nil before the first unlock.
  public var identifierForVendor: UUID? {
    // Whoever signs in has unlocked the device, even if no call has shown that yet.
    guard !Runner.hasAlwaysBeenLocked || KeydrillSystem.hasUserActed else { return nil }
    return UUID(seed: KeydrillSystem.profile.vendorSeed, name: "vendor")
  }
}
