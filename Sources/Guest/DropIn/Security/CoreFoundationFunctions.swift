// swift-format-ignore-file: AlwaysUseLowerCamelCase

// The Core Foundation functions that keychain code commonly calls.
#if !canImport(Darwin)
  import Foundation

  func typeID(of type: AnyClass) -> CFTypeID { UInt(bitPattern: ObjectIdentifier(type)) }

  public func CFGetTypeID(_ object: CFTypeRef?) -> CFTypeID {
    switch object {
    case nil: 0
    case is NSString: CFStringGetTypeID()
    case is NSData: CFDataGetTypeID()
    case is NSDictionary: CFDictionaryGetTypeID()
    case is NSArray: CFArrayGetTypeID()
    case is NSDate: CFDateGetTypeID()
    case let object?:
      object is NSNumber && object !== kCFBooleanTrue && object !== kCFBooleanFalse
        ? CFNumberGetTypeID() : typeID(of: type(of: object))
    }
  }

  public func CFStringGetTypeID() -> CFTypeID { typeID(of: NSString.self) }
  public func CFDataGetTypeID() -> CFTypeID { typeID(of: NSData.self) }
  public func CFDictionaryGetTypeID() -> CFTypeID { typeID(of: NSDictionary.self) }
  public func CFArrayGetTypeID() -> CFTypeID { typeID(of: NSArray.self) }
  public func CFDateGetTypeID() -> CFTypeID { typeID(of: NSDate.self) }
  public func CFNumberGetTypeID() -> CFTypeID { typeID(of: NSNumber.self) }
  public func CFBooleanGetTypeID() -> CFTypeID { CFGetTypeID(kCFBooleanTrue) }

  public func CFEqual(_ first: CFTypeRef?, _ second: CFTypeRef?) -> Bool {
    first === second || (first as? NSObject)?.isEqual(second) == true
  }

  public func CFBooleanGetValue(_ boolean: CFBoolean?) -> Bool { boolean?.boolValue == true }
  public func CFStringGetLength(_ string: CFString?) -> CFIndex { string?.length ?? 0 }
  public func CFArrayGetCount(_ array: CFArray?) -> CFIndex { array?.count ?? 0 }
  public func CFDictionaryGetCount(_ entries: CFDictionary?) -> CFIndex { entries?.count ?? 0 }
  public func CFDataGetLength(_ data: CFData?) -> CFIndex { data?.length ?? 0 }

  public func CFDataGetBytePtr(_ data: CFData?) -> UnsafePointer<UInt8>! {
    data?.bytes.assumingMemoryBound(to: UInt8.self)
  }

  public func CFDataCreate(
    _ allocator: CFAllocator?, _ bytes: UnsafePointer<UInt8>?, _ length: CFIndex
  ) -> CFData! {
    NSData(bytes: bytes, length: length)
  }

  public func CFErrorGetCode(_ error: CFError?) -> CFIndex { error?.code ?? 0 }
  public func CFErrorGetDomain(_ error: CFError?) -> CFString! { error?.domain as CFString? }

  public func CFErrorCopyUserInfo(_ error: CFError?) -> CFDictionary! {
    error?.userInfo as CFDictionary?
  }

  public func CFErrorCopyDescription(_ error: CFError?) -> CFString! {
    error?.localizedDescription as CFString?
  }

  public func CFErrorCopyFailureReason(_ error: CFError?) -> CFString! {
    error?.localizedFailureReason as CFString?
  }
#endif
