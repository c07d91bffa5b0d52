// swift-format-ignore-file: AlwaysUseLowerCamelCase

// On a Mac, Foundation brings in Apple's own Security. These win over it, and keydrill refuses to
// run an executable that still imports one of Apple's.
#if canImport(Darwin)
  import DropIn
  import Foundation

  @discardableResult
  func SecItemAdd(_ item: CFDictionary, _ result: UnsafeMutablePointer<CFTypeRef?>?) -> OSStatus {
    DropIn.SecItemAdd(item, result)
  }

  @discardableResult
  func SecItemCopyMatching(_ query: CFDictionary, _ result: UnsafeMutablePointer<CFTypeRef?>?)
    -> OSStatus
  {
    DropIn.SecItemCopyMatching(query, result)
  }

  @discardableResult
  func SecItemUpdate(_ query: CFDictionary, _ changes: CFDictionary) -> OSStatus {
    DropIn.SecItemUpdate(query, changes)
  }

  @discardableResult
  func SecItemDelete(_ query: CFDictionary) -> OSStatus { DropIn.SecItemDelete(query) }
#endif
