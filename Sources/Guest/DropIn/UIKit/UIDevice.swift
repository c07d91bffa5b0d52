import Foundation

public enum UIUserInterfaceIdiom: Int, Sendable {
  case unspecified = -1
  case phone, pad, tv, carPlay
  case mac = 5
  case vision
}

/// The modelled device: an iPhone on iOS 18.
public final class UIDevice: Sendable {
  public static let current: UIDevice = UIDevice()

  public let name: String = "iPhone"
  public let model: String = "iPhone"
  public let systemName: String = "iOS"
  public let systemVersion: String = "18.0"
  public let userInterfaceIdiom: UIUserInterfaceIdiom = .phone

  /// Apps derive keys from this, and it changes with a reinstall or a restore. A fixed answer
  /// would let such an app pass.
  public var identifierForVendor: UUID? { Runner.unsupported("UIDevice.identifierForVendor") }
}
