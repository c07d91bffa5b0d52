// swift-format-ignore-file: AlwaysUseLowerCamelCase

// On a Mac, Foundation brings in Apple's own Security. These win over it, and keydrill refuses to
// run an executable that still imports one of Apple's.
#if canImport(Darwin)
  import DropIn
  import Foundation

  public typealias SecAccessControl = DropIn.SecAccessControl
  public typealias SecAccessControlCreateFlags = DropIn.SecAccessControlCreateFlags

  func SecAccessControlCreateWithFlags(
    _ allocator: CFAllocator?, _ protection: CFTypeRef, _ flags: SecAccessControlCreateFlags,
    _ error: UnsafeMutablePointer<Unmanaged<CFError>?>?
  ) -> SecAccessControl? {
    DropIn.SecAccessControlCreateWithFlags(allocator, protection, flags, error)
  }

  func SecCopyErrorMessageString(_ status: OSStatus, _ reserved: UnsafeMutableRawPointer?)
    -> CFString?
  {
    DropIn.SecCopyErrorMessageString(status, reserved)
  }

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
