/// What the source shows of a SecItem dictionary.
struct Query {
  /// The `kSec` keys that it may have, each with its value as written.
  var attributes: [String: String] = [:]
  /// Those of the keys that only some runs or some platforms give it, or leave in it.
  var doubtfulKeys: Set<String> = []
  /// False when part of it comes from somewhere that cannot be read.
  var isComplete: Bool = true

  static let unknown: Query = Query(isComplete: false)

  /// Keys that do not single out an item within its class.
  private static let broadKeys: Set<String> = [
    "kSecClass", "kSecAttrAccessGroup", "kSecAttrSynchronizable", "kSecAttrAccessible",
    "kSecMatchLimit", "kSecUseDataProtectionKeychain", "kSecUseAuthenticationUI",
  ]

  var isClassWide: Bool {
    let isBroad = attributes.keys.allSatisfy {
      Self.broadKeys.contains($0) || $0.hasPrefix("kSecReturn")
    }
    return isComplete && isBroad && attributes["kSecClass"] != nil
  }

  /// A key for which `SecItemUpdate` or `SecItemDelete` always gives `errSecParam`.
  func keyRefused(by function: String) -> String? {
    attributes.filter { key, value in
      let asksForResult = key.hasPrefix("kSecReturn") && Self.isTrue(value)
      return key.hasPrefix("kSecMatch") || (asksForResult && function == "SecItemUpdate")
    }.keys.filter { !doubtfulKeys.contains($0) }.min()
  }

  mutating func merge(_ other: Query) {
    attributes.merge(other.attributes) { _, new in new }
    doubtfulKeys.formUnion(other.doubtfulKeys)
    isComplete = isComplete && other.isComplete
  }

  private static func isTrue(_ spelling: String) -> Bool {
    ["true", "kCFBooleanTrue", "@YES"].contains(spelling)
  }
}
