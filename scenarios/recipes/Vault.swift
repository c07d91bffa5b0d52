import Foundation
import Security

/// A token, stored in one item with the Secure Enclave key that it is encrypted to.
struct Vault: Codable {
  private let generation: Int
  private let box: EnclaveBox

  static func load() throws -> Data? { try stored()?.box.open() }

  static func rotate(to generation: Int) throws {
    guard let vault = try stored(), vault.generation < generation else { return }
    try save(vault.box.open(), generation: generation)
  }

  static func save(_ token: Data, generation: Int) throws {
    let box = try EnclaveBox(sealing: token, to: EnclaveBox.makeKey())
    guard try box.open() == token else { throw Keychain.Failure(status: errSecDecode) }
    // No backup has an enclave key, so no backup may have the item that depends on one.
    try Keychain.save(
      JSONEncoder().encode(Vault(generation: generation, box: box)), as: "token",
      accessible: kSecAttrAccessibleWhenPasscodeSetThisDeviceOnly)
  }

  private static func stored() throws -> Vault? {
    try Keychain.load("token").map { try JSONDecoder().decode(Vault.self, from: $0) }
  }
}
