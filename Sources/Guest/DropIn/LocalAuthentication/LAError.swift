// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation

public let LAErrorDomain: String = "com.apple.LocalAuthentication"
public let kLAErrorDomain: String = LAErrorDomain

public let kLAErrorAuthenticationFailed: Int32 = -1
public let kLAErrorUserCancel: Int32 = -2
public let kLAErrorUserFallback: Int32 = -3
public let kLAErrorSystemCancel: Int32 = -4
public let kLAErrorPasscodeNotSet: Int32 = -5
public let kLAErrorBiometryNotAvailable: Int32 = -6
public let kLAErrorBiometryNotEnrolled: Int32 = -7
public let kLAErrorBiometryLockout: Int32 = -8
public let kLAErrorAppCancel: Int32 = -9
public let kLAErrorInvalidContext: Int32 = -10
public let kLAErrorCompanionNotAvailable: Int32 = -11
public let kLAErrorNotInteractive: Int32 = -1004

/// Shaped as Swift imports an error enumeration, so that `catch LAError.userCancel` works.
public struct LAError: CustomNSError, Hashable, @unchecked Sendable {
  public enum Code: Int, Sendable {
    case authenticationFailed = -1
    case userCancel = -2
    case userFallback = -3
    case systemCancel = -4
    case passcodeNotSet = -5
    case biometryNotAvailable = -6
    case biometryNotEnrolled = -7
    case biometryLockout = -8
    case appCancel = -9
    case invalidContext = -10
    case companionNotAvailable = -11
    case notInteractive = -1004

    public static var touchIDNotAvailable: Code { .biometryNotAvailable }
    public static var touchIDNotEnrolled: Code { .biometryNotEnrolled }
    public static var touchIDLockout: Code { .biometryLockout }

    public static func ~= (code: Code, error: any Error) -> Bool {
      (error as? LAError)?.code == code
    }
  }

  public let code: Code
  public let userInfo: [String: Any]

  public init(_ code: Code, userInfo: [String: Any] = [:]) {
    self.code = code
    self.userInfo = userInfo
  }

  public init(_nsError error: NSError) {
    self.init(Code(rawValue: error.code) ?? .authenticationFailed, userInfo: error.userInfo)
  }

  public static var errorDomain: String { LAErrorDomain }
  public var errorCode: Int { code.rawValue }
  public var errorUserInfo: [String: Any] { userInfo }
  public var _nsError: NSError {
    NSError(domain: LAErrorDomain, code: errorCode, userInfo: userInfo)
  }

  public static func == (left: LAError, right: LAError) -> Bool { left.code == right.code }
  public func hash(into hasher: inout Hasher) { hasher.combine(code) }

  public static var authenticationFailed: Code { .authenticationFailed }
  public static var userCancel: Code { .userCancel }
  public static var userFallback: Code { .userFallback }
  public static var systemCancel: Code { .systemCancel }
  public static var passcodeNotSet: Code { .passcodeNotSet }
  public static var biometryNotAvailable: Code { .biometryNotAvailable }
  public static var biometryNotEnrolled: Code { .biometryNotEnrolled }
  public static var biometryLockout: Code { .biometryLockout }
  public static var appCancel: Code { .appCancel }
  public static var invalidContext: Code { .invalidContext }
  public static var companionNotAvailable: Code { .companionNotAvailable }
  public static var notInteractive: Code { .notInteractive }
  public static var touchIDNotAvailable: Code { .touchIDNotAvailable }
  public static var touchIDNotEnrolled: Code { .touchIDNotEnrolled }
  public static var touchIDLockout: Code { .touchIDLockout }
}

#if !canImport(ObjectiveC)
  /// Lets the `NSError` that `canEvaluatePolicy` gives be cast to `LAError`, as on iOS.
  extension LAError: _ObjectiveCBridgeable {
    public func _bridgeToObjectiveC() -> NSError { _nsError }

    public static func _conditionallyBridgeFromObjectiveC(
      _ source: NSError, result: inout LAError?
    ) -> Bool {
      result = source.domain == LAErrorDomain ? LAError(_nsError: source) : nil
      return result != nil
    }

    public static func _forceBridgeFromObjectiveC(_ source: NSError, result: inout LAError?) {
      result = LAError(_nsError: source)
    }

    public static func _unconditionallyBridgeFromObjectiveC(_ source: NSError?) -> LAError {
      source.map(LAError.init) ?? LAError(.authenticationFailed)
    }
  }
#endif
