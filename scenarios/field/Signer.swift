import Foundation

/// A signing key, encrypted to a Secure Enclave key that is tied to the enrolled face.
enum Signer {
  static func load() throws -> Data? { try stored()?.open() }

  /// The bug: the stored enclave key is used without a check that it still works.
  static func importWithStoredKey(_ value: String) throws {
    guard let stored = try stored() else { return try importWithNewKey(value) }
    try save(value, with: stored.key())
  }

  static func importWithNewKey(_ value: String) throws {
    try save(value, with: EnclaveBox.makeKey(.biometryCurrentSet))
  }

  private static func stored() throws -> EnclaveBox? {
    try Keychain.load("signer").map { try JSONDecoder().decode(EnclaveBox.self, from: $0) }
  }

  private static func save(_ value: String, with key: EnclaveBox.Key) throws {
    let box = try EnclaveBox(sealing: Data(value.utf8), to: key)
    try Keychain.save(JSONEncoder().encode(box), as: "signer")
  }
}
