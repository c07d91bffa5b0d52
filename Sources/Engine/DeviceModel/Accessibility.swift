/// A `kSecAttrAccessible` protection class. Case names are the ones that scenarios use.
package enum Accessibility: String, CaseIterable, Sendable {
  case whenUnlocked = "ak"
  case afterFirstUnlock = "ck"
  case always = "dk"
  case whenUnlockedThisDeviceOnly = "aku"
  case afterFirstUnlockThisDeviceOnly = "cku"
  case alwaysThisDeviceOnly = "dku"
  case whenPasscodeSetThisDeviceOnly = "akpu"

  package var name: String { String(describing: self) }

  package var isThisDeviceOnly: Bool { rawValue.hasSuffix("u") }

  /// Whether an item of this class is exposed in some way that one of `other` is not.
  package func isWeaker(than other: Accessibility) -> Bool {
    strictness < other.strictness || (other.isThisDeviceOnly && !isThisDeviceOnly)
  }

  package func isAvailable(in state: LockState) -> Bool {
    switch state {
    case .unlocked: true
    case .locked: strictness <= 1
    case .beforeFirstUnlock: strictness == 0
    }
  }

  private var strictness: Int {
    switch self {
    case .always, .alwaysThisDeviceOnly: 0
    case .afterFirstUnlock, .afterFirstUnlockThisDeviceOnly: 1
    case .whenUnlocked, .whenUnlockedThisDeviceOnly: 2
    case .whenPasscodeSetThisDeviceOnly: 3
    }
  }
}

package enum LockState: Hashable, Sendable {
  case unlocked
  case locked
  case beforeFirstUnlock
}
