/// What a `SecAccessControl` says.
package struct AccessControl: Hashable, Sendable {
  /// The bits of `SecAccessControlCreateFlags`.
  package struct Flags: OptionSet, Hashable, Sendable {
    package let rawValue: UInt64

    package init(rawValue: UInt64) {
      self.rawValue = rawValue
    }

    package static let userPresence: Flags = Flags(rawValue: 1 << 0)
    package static let biometryAny: Flags = Flags(rawValue: 1 << 1)
    package static let biometryCurrentSet: Flags = Flags(rawValue: 1 << 3)
    package static let devicePasscode: Flags = Flags(rawValue: 1 << 4)
    package static let companion: Flags = Flags(rawValue: 1 << 5)
    package static let or: Flags = Flags(rawValue: 1 << 14)
    package static let and: Flags = Flags(rawValue: 1 << 15)
    package static let privateKeyUsage: Flags = Flags(rawValue: 1 << 30)
    package static let applicationPassword: Flags = Flags(rawValue: 1 << 31)

    /// Each flag under the name that Swift code and scenarios use.
    package static let named: [(name: String, flag: Flags)] = [
      ("userPresence", .userPresence), ("biometryAny", .biometryAny),
      ("biometryCurrentSet", .biometryCurrentSet), ("devicePasscode", .devicePasscode),
      ("companion", .companion), ("or", .or), ("and", .and),
      ("privateKeyUsage", .privateKeyUsage), ("applicationPassword", .applicationPassword),
    ]
  }

  /// The raw value of a `kSecAttrAccessible` constant, such as `aku`.
  package var protection: String
  package var flags: Flags

  package init(protection: String, flags: Flags) {
    self.protection = protection
    self.flags = flags
  }

  /// Whether `SecAccessControlCreateWithFlags` accepts this protection with these flags.
  package var isValid: Bool {
    let others = flags.subtracting([.userPresence, .applicationPassword, .privateKeyUsage])
    return ["ak", "ck", "dk", "aku", "cku", "dku", "akpu"].contains(protection)
      && !flags.isSuperset(of: [.or, .and])
      && !flags.isSuperset(of: [.biometryAny, .biometryCurrentSet])
      && (others.isEmpty || !flags.contains(.userPresence))
  }
}

/// The state of the `LAContext` that a call carries.
package struct AuthenticationContext: Hashable, Sendable {
  package var isAuthenticated: Bool
  package var forbidsInteraction: Bool
  package var isInvalidated: Bool

  package init(isAuthenticated: Bool, forbidsInteraction: Bool, isInvalidated: Bool = false) {
    self.isInvalidated = isInvalidated
    self.isAuthenticated = isAuthenticated
    self.forbidsInteraction = forbidsInteraction
  }
}

extension AccessControl.Flags {
  package var needsAuthentication: Bool { !subtracting([.privateKeyUsage, .or, .and]).isEmpty }

  /// Whether only a face or a finger will do.
  package var needsBiometry: Bool {
    !isDisjoint(with: [.biometryAny, .biometryCurrentSet]) && !hasFallback
  }

  package var diesWithBiometrySet: Bool { contains(.biometryCurrentSet) && !hasFallback }

  private var hasFallback: Bool {
    contains(.or) && !isDisjoint(with: [.devicePasscode, .companion])
  }
}
