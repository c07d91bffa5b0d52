import Foundation

/// A signing key, stored with the Secure Enclave key that it is encrypted to.
struct Signer: Codable {
  private let enclaveKey: Data
  private let box: EnclaveBox

  static func load() throws -> Data? {
    try stored().map { try $0.box.open(with: .init(dataRepresentation: $0.enclaveKey)) }
  }

  /// The bug: the stored key is used without a check that it still works.
  static func importWithStoredKey(_ value: String) throws {
    guard let stored = try stored() else { return try importWithNewKey(value) }
    try save(value, with: .init(dataRepresentation: stored.enclaveKey))
  }

  static func importWithNewKey(_ value: String) throws {
    try save(value, with: EnclaveBox.makeKey(.biometryCurrentSet))
  }

  private static func stored() throws -> Signer? {
    try Keychain.load("signer").map { try JSONDecoder().decode(Signer.self, from: $0) }
  }

  private static func save(_ value: String, with key: EnclaveBox.Key) throws {
    let box = try EnclaveBox(sealing: Data(value.utf8), to: key)
    let signer = Signer(enclaveKey: key.dataRepresentation, box: box)
    try Keychain.save(JSONEncoder().encode(signer), as: "signer")
  }
}
