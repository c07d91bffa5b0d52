import Foundation

/// Tells from a name alone that code may be about where secrets are kept.
package enum StorageNames {
  private static let words: [String] = [
    "keychain", "secitem", "seckey", "valet", "locksmith", "defaults", "preference", "credential",
    "secure", "strongbox", "migrat", "persist", "contentsof",
  ]

  package static func suggestsStorage(_ name: String) -> Bool {
    words.contains(where: name.lowercased().contains)
  }
}
