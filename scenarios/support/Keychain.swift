import Foundation
import Security

/// The generic passwords of one service, for the scenarios that are written in Swift.
enum Keychain {
  struct Failure: Error {
    let status: OSStatus
  }

  /// Nil only when the item is not there; any failure throws.
  static func load(_ account: String) throws -> Data? {
    if let data = try copy(account) { return data }
    // A locked item can read as missing. This add fails while the device is locked.
    var probe = query("lock-probe")
    probe[kSecAttrAccessible] = kSecAttrAccessibleWhenUnlockedThisDeviceOnly
    try check(SecItemAdd(probe as CFDictionary, nil), allowing: errSecDuplicateItem)
    try delete("lock-probe")
    return try copy(account)
  }

  static func save(_ data: Data, as account: String, accessible: CFString? = nil) throws {
    var value: [CFString: Any] = [kSecValueData: data]
    value[kSecAttrAccessible] = accessible
    let status = SecItemUpdate(query(account) as CFDictionary, value as CFDictionary)
    guard status == errSecItemNotFound else { return try check(status) }
    try check(SecItemAdd(query(account).merging(value) { $1 } as CFDictionary, nil))
  }

  static func delete(_ account: String) throws {
    try check(SecItemDelete(query(account) as CFDictionary), allowing: errSecItemNotFound)
  }

  private static func copy(_ account: String) throws -> Data? {
    var request = query(account)
    request[kSecReturnData] = true
    var result: CFTypeRef?
    try check(SecItemCopyMatching(request as CFDictionary, &result), allowing: errSecItemNotFound)
    return result as? Data
  }

  private static func query(_ account: String) -> [CFString: Any] {
    [
      kSecClass: kSecClassGenericPassword, kSecAttrService: "com.example.auth",
      kSecAttrAccount: account,
    ]
  }

  private static func check(_ status: OSStatus, allowing other: OSStatus = errSecSuccess) throws {
    guard status == errSecSuccess || status == other else { throw Failure(status: status) }
  }
}
