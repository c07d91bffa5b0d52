/// A function that a written migration may need.
enum MigrationHelper: CaseIterable {
  case update
  case copy
  case store
  case value
  case remove
  case names
  case moveDefault
  case check

  var needs: [MigrationHelper] {
    switch self {
    case .copy: [.store, .value, .remove, .check]
    case .store: [.value, .remove, .check]
    case .update, .value, .remove, .names: [.check]
    case .moveDefault, .check: []
    }
  }

  var code: String {
    switch self {
    case .update:
      """
      /// One update moves the item whole or not at all, so a crash cannot lose it.
      private static func update(_ item: [CFString: Any], to changes: [CFString: Any]) throws {
          let status = SecItemUpdate(item as CFDictionary, changes as CFDictionary)
          guard status == errSecSuccess || status == errSecDuplicateItem else { return try check(status) }
          // The old item is left only if the new place had one already, which was saved later and wins.
          try check(SecItemDelete(item as CFDictionary))
      }
      """
    case .copy:
      """
      /// Gives false if there is nothing to copy.
      @discardableResult
      private static func copy(
          _ source: [CFString: Any], to item: [CFString: Any], with attributes: [CFString: Any]
      ) throws -> Bool {
          guard let data = try value(of: source) else { return false }
          try store(data, as: item, with: attributes)
          return true
      }
      """
    case .store:
      """
      /// Returns only once the item reads back. One that is there already was saved later, and stays.
      private static func store(
          _ data: Data, as item: [CFString: Any], with attributes: [CFString: Any]
      ) throws {
          guard try value(of: item) == nil else { return }
          var new = item.merging(attributes) { $1 }
          new[kSecValueData] = data
          try check(SecItemAdd(new as CFDictionary, nil))
          guard try value(of: item) != data else { return }
          try remove(item)
          try check(errSecDecode)
      }
      """
    case .value:
      """
      private static func value(of item: [CFString: Any]) throws -> Data? {
          var query = item
          query[kSecReturnData] = true
          var result: CFTypeRef?
          try check(SecItemCopyMatching(query as CFDictionary, &result))
          return result as? Data
      }
      """
    case .remove:
      """
      private static func remove(_ item: [CFString: Any]) throws {
          try check(SecItemDelete(item as CFDictionary))
      }
      """
    case .names:
      """
      private static func names(_ key: CFString, in items: [CFString: Any]) throws -> [String] {
          var query = items
          query[kSecMatchLimit] = kSecMatchLimitAll
          query[kSecReturnAttributes] = true
          var result: CFTypeRef?
          try check(SecItemCopyMatching(query as CFDictionary, &result))
          let names = (result as? [[String: Any]] ?? []).map { $0[key as String] }
          return names.compactMap { $0 as? String ?? ($0 as? Data).flatMap { String(data: $0, encoding: .utf8) } }
      }
      """
    case .moveDefault:
      """
      /// A value that is in the new place already was saved later, and stays.
      private static func move(
          _ oldKey: String, in old: UserDefaults?, to newKey: String, in new: UserDefaults?
      ) {
          guard let old = old, let new = new, let value = old.object(forKey: oldKey) else { return }
          if new.object(forKey: newKey) == nil { new.set(value, forKey: newKey) }
          if new.synchronize() { old.removeObject(forKey: oldKey) }
      }
      """
    case .check:
      """
      private static func check(_ status: OSStatus) throws {
          guard status != errSecSuccess, status != errSecItemNotFound else { return }
          throw NSError(domain: NSOSStatusErrorDomain, code: Int(status))
      }
      """
    }
  }
}
