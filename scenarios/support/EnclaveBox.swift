import CryptoKit
import Foundation
import Security

/// A value, with the Secure Enclave key that it is encrypted to. Sealing needs only the public half.
struct EnclaveBox: Codable {
  typealias Key = SecureEnclave.P256.KeyAgreement.PrivateKey

  /// Only this device's enclave can use it, so it is safe to store.
  private let keyBlob: Data
  private let sender: Data
  private let ciphertext: Data

  static func makeKey(_ flags: SecAccessControlCreateFlags = []) throws -> Key {
    let protection = kSecAttrAccessibleWhenUnlockedThisDeviceOnly
    guard
      let control = SecAccessControlCreateWithFlags(
        nil, protection, flags.union(.privateKeyUsage), nil)
    else { throw Keychain.Failure(status: errSecParam) }
    return try Key(accessControl: control)
  }

  init(sealing value: Data, to key: Key) throws {
    let ephemeral = P256.KeyAgreement.PrivateKey()
    let shared = try ephemeral.sharedSecretFromKeyAgreement(with: key.publicKey)
    keyBlob = key.dataRepresentation
    sender = ephemeral.publicKey.rawRepresentation
    ciphertext = try ChaChaPoly.seal(value, using: Self.symmetricKey(shared)).combined
  }

  func key() throws -> Key { try Key(dataRepresentation: keyBlob) }

  func open() throws -> Data {
    let shared = try key().sharedSecretFromKeyAgreement(with: .init(rawRepresentation: sender))
    return try ChaChaPoly.open(.init(combined: ciphertext), using: Self.symmetricKey(shared))
  }

  private static func symmetricKey(_ shared: SharedSecret) -> SymmetricKey {
    shared.hkdfDerivedSymmetricKey(
      using: SHA256.self, salt: Data(), sharedInfo: Data(), outputByteCount: 32)
  }
}
