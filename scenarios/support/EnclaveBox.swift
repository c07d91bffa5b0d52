import CryptoKit
import Foundation
import Security

/// A value encrypted to a Secure Enclave key. Sealing needs only the public half.
struct EnclaveBox: Codable {
  typealias Key = SecureEnclave.P256.KeyAgreement.PrivateKey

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
    sender = ephemeral.publicKey.rawRepresentation
    ciphertext = try ChaChaPoly.seal(value, using: Self.symmetricKey(shared)).combined
  }

  func open(with key: Key) throws -> Data {
    let shared = try key.sharedSecretFromKeyAgreement(with: .init(rawRepresentation: sender))
    return try ChaChaPoly.open(.init(combined: ciphertext), using: Self.symmetricKey(shared))
  }

  private static func symmetricKey(_ shared: SharedSecret) -> SymmetricKey {
    shared.hkdfDerivedSymmetricKey(
      using: SHA256.self, salt: Data(), sharedInfo: Data(), outputByteCount: 32)
  }
}
