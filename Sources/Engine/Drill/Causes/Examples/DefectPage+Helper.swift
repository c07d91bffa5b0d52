extension DefectPage {
  /// The keychain wrapper, and the few names, that every example may use.
  package static let helper: String = """
    import Foundation
    import Security
    import UIKit

    @MainActor let old = KeychainItem(service: "legacy")
    @MainActor let new = KeychainItem(service: "auth")
    @MainActor let defaults = UserDefaults.standard

    struct KeychainError: Error { let status: OSStatus }

    func check(_ status: OSStatus) throws {
      if status != errSecSuccess { throw KeychainError(status: status) }
    }

    @MainActor struct KeychainItem {
      var service: String
      var account = "token"
      var group: String?
      var accessible = kSecAttrAccessibleAfterFirstUnlock
      var synchronizable = false

      /// The primary key, and nothing else.
      var query: [CFString: Any] {
        var query: [CFString: Any] = [
          kSecClass: kSecClassGenericPassword, kSecAttrService: service,
          kSecAttrAccount: account, kSecAttrSynchronizable: synchronizable,
        ]
        query[kSecAttrAccessGroup] = group
        return query
      }

      /// Nil only when it is certain that nothing is stored.
      func read() throws -> Data? {
        let wasUnlocked = UIApplication.shared.isProtectedDataAvailable
        var query = query
        query[kSecReturnData] = true
        var result: CFTypeRef?
        let status = SecItemCopyMatching(query as CFDictionary, &result)
        if status == errSecItemNotFound, wasUnlocked,
          UIApplication.shared.isProtectedDataAvailable
        {
          return nil
        }
        try check(status)
        return result as? Data
      }

      func add(_ value: Data) throws {
        var item = query
        item[kSecValueData] = value
        item[kSecAttrAccessible] = accessible
        try check(SecItemAdd(item as CFDictionary, nil))
      }

      /// Updates the item in place, or adds it.
      func save(_ value: Data) throws {
        let changes: [CFString: Any] = [kSecValueData: value]
        let status = SecItemUpdate(query as CFDictionary, changes as CFDictionary)
        if status == errSecItemNotFound { try add(value) } else { try check(status) }
      }

      /// Throws unless the item reads back as `value`.
      func verify(_ value: Data) throws {
        if try read() != value { throw KeychainError(status: errSecDecode) }
      }

      func delete() throws {
        let status = SecItemDelete(query as CFDictionary)
        if status != errSecItemNotFound { try check(status) }
      }

      /// Adds, verifies, then deletes. A value already at `destination` is kept.
      func move(to destination: KeychainItem) throws {
        guard let value = try read() else { return }
        if try destination.read() == nil {
          try destination.add(value)
          try destination.verify(value)
        }
        try delete()
      }
    }
    """
}
