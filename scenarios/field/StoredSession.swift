import Foundation

struct StoredSession<Identity: Decodable>: Decodable {
  let accessToken: String
  let identities: [Identity]

  static func load() throws -> StoredSession? {
    try Keychain.load("token").map { try JSONDecoder().decode(StoredSession.self, from: $0) }
  }
}

/// The bug: sessions from the previous version have no `identityID`.
struct StrictIdentity: Decodable {
  let provider: String
  let identityID: String
}

struct LenientIdentity: Decodable {
  let provider: String
  let identityID: String?
}
