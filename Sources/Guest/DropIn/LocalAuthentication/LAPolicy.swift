// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation

public enum LAPolicy: Int, Sendable {
  case deviceOwnerAuthenticationWithBiometrics = 1
  case deviceOwnerAuthentication = 2
  case deviceOwnerAuthenticationWithBiometricsOrCompanion = 4

  var isBiometryOnly: Bool { self != .deviceOwnerAuthentication }
}

public enum LABiometryType: Int, Sendable {
  case none = 0
  case touchID = 1
  case faceID = 2
  case opticID = 4

  public static var LABiometryNone: LABiometryType { .none }
}

public enum LACredentialType: Int, Sendable {
  case applicationPassword = 0
  case smartCardPIN = -3
}

public enum LAAccessControlOperation: Int, Sendable {
  case createItem
  case useItem
  case createKey
  case useKeySign
  case useKeyDecrypt
  case useKeyKeyExchange
}

public let LATouchIDAuthenticationMaximumAllowableReuseDuration: TimeInterval = 300
