/// The rules of the model that Apple's source and documentation do not confirm.
package enum Assumption {
  package static let lockedReadsAsMissing: String =
    "a read of a locked item gives errSecItemNotFound, as several teams report"
  static let sealedWrite: String =
    "a UserDefaults write before the first unlock replaces the stored value"
  static let defaultsStayEmpty: String =
    "defaults that a process read before the first unlock stay empty in it, as field reports say"
  static let syncedThisDeviceOnly: String =
    "a synchronizable item of a ThisDeviceOnly class is accepted"
  static let noPasscode: String =
    "protection that needs a passcode or biometry fails with errSecAuthFailed when there is none"
  static let biometryUnavailable: String =
    "when biometry is locked out or not enrolled, an item that needs it gives errSecAuthFailed"
  static let promptWhileLocked: String = "a locked device shows no prompt"
  static let applicationPassword: String = "the user enters the right application password"
  static let deadEnclaveKey: String =
    "a Secure Enclave key that can no longer be used gives errSecAuthFailed"
  static let identityByAttributes: String =
    "updating or deleting an identity acts on both its certificate and its key"
}
