import Foundation

/// One generation of a token and of the Secure Enclave key that it is encrypted to.
struct Vault {
  static let old = Vault(tokenAccount: "token.1", keyAccount: "key.1")
  static let new = Vault(tokenAccount: "token.2", keyAccount: "key.2")

  let tokenAccount: String
  let keyAccount: String

  static func rotate() throws {
    if try new.load() == nil {
      guard let token = try old.load() else { return }
      try new.save(token)
      guard try new.load() == token else { return }
    }
    try Keychain.delete(old.tokenAccount)
    try Keychain.delete(old.keyAccount)
  }

  func load() throws -> Data? {
    guard let stored = try Keychain.load(tokenAccount) else { return nil }
    guard let key = try storedKey() else { throw Keychain.Failure(status: errSecDecode) }
    return try JSONDecoder().decode(EnclaveBox.self, from: stored).open(with: key)
  }

  /// The key is stored before anything that depends on it.
  func save(_ token: Data) throws {
    let key = try storedKey() ?? EnclaveBox.makeKey()
    try Keychain.save(key.dataRepresentation, as: keyAccount)
    try Keychain.save(JSONEncoder().encode(EnclaveBox(sealing: token, to: key)), as: tokenAccount)
  }

  private func storedKey() throws -> EnclaveBox.Key? {
    try Keychain.load(keyAccount).map { try EnclaveBox.Key(dataRepresentation: $0) }
  }
}
