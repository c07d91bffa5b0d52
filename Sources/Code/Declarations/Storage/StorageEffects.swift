/// What some code may do to stored values.
package struct StorageEffects: OptionSet, Hashable, Sendable {
  package static let readsKeychain: StorageEffects = StorageEffects(rawValue: 1 << 0)
  package static let writesKeychain: StorageEffects = StorageEffects(rawValue: 1 << 1)
  package static let deletesFromKeychain: StorageEffects = StorageEffects(rawValue: 1 << 2)
  /// Of defaults or a file.
  package static let readsPlain: StorageEffects = StorageEffects(rawValue: 1 << 3)
  package static let changesPlain: StorageEffects = StorageEffects(rawValue: 1 << 4)

  package static let changesKeychain: StorageEffects = [.writesKeychain, .deletesFromKeychain]
  package static let keychain: StorageEffects = [.readsKeychain, .changesKeychain]
  package static let reads: StorageEffects = [.readsKeychain, .readsPlain]
  package static let changes: StorageEffects = [.changesKeychain, .changesPlain]

  /// The system's functions, by name.
  static let ofSystemCalls: [String: StorageEffects] = [
    "SecItemCopyMatching": .readsKeychain, "SecItemAdd": .writesKeychain,
    "SecItemUpdate": .writesKeychain, "SecItemDelete": .deletesFromKeychain,
    "SecKeyCreateRandomKey": .writesKeychain, "SecKeyGeneratePair": .writesKeychain,
  ]

  package let rawValue: Int

  package init(rawValue: Int) {
    self.rawValue = rawValue
  }

  package func overlaps(_ other: StorageEffects) -> Bool { !isDisjoint(with: other) }
}

extension Sequence<StorageEffects> {
  package var union: StorageEffects { reduce([]) { $0.union($1) } }
}
