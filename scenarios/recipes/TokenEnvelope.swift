import Foundation

struct TokenEnvelope: Codable {
  let version: Int
  let token: Data

  static func migrate() throws {
    guard let stored = try Keychain.load("token"), decode(stored) == nil else { return }
    try save(stored)
  }

  static func load() throws -> Data? {
    try Keychain.load("token").map { decode($0)?.token ?? $0 }
  }

  static func save(_ token: Data) throws {
    let encoder = JSONEncoder()
    encoder.outputFormatting = .sortedKeys
    try Keychain.save(encoder.encode(TokenEnvelope(version: 2, token: token)), as: "token")
  }

  private static func decode(_ data: Data) -> TokenEnvelope? {
    try? JSONDecoder().decode(TokenEnvelope.self, from: data)
  }
}
