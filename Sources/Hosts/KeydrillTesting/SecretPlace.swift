import DeviceModel
import Drill
import Scenarios
import Wire

/// Where a secret is kept: a scenario's `from` or `to`.
public struct SecretPlace: Sendable {
  /// A `kSecAttrAccessible` class. The raw value is the constant's.
  public enum Protection: String, Sendable {
    case whenUnlocked = "ak"
    case afterFirstUnlock = "ck"
    case always = "dk"
    case whenUnlockedThisDeviceOnly = "aku"
    case afterFirstUnlockThisDeviceOnly = "cku"
    case alwaysThisDeviceOnly = "dku"
    case whenPasscodeSetThisDeviceOnly = "akpu"
  }

  let place: Place

  public static func defaults(_ key: String, suite: String? = nil) -> SecretPlace {
    SecretPlace(place: .defaults(key: key, suite: suite))
  }

  /// A generic password. With no `group` it is in the default group of the build concerned.
  public static func keychain(
    service: String, account: String, group: String? = nil, accessible: Protection? = nil,
    synchronizable: Bool = false
  ) -> SecretPlace {
    var attributes: Attributes = [.service: .text(service), .account: .text(account)]
    attributes[.accessGroup] = group.map(StoredValue.text)
    attributes[.synchronizable] = synchronizable ? .bool(true) : nil
    let accessible = accessible.flatMap { Accessibility(rawValue: $0.rawValue) }
    return SecretPlace(
      place: .keychain(KeychainPlace(attributes: attributes, accessible: accessible)))
  }
}
