// swift-format-ignore-file: AlwaysUseLowerCamelCase

// Linux has no toll-free bridging, so each Core Foundation type is its Foundation twin.
#if !canImport(Darwin)
  import Foundation

  public typealias OSStatus = Int32
  public typealias OSType = UInt32
  public typealias FourCharCode = UInt32
  public typealias CFIndex = Int
  public typealias CFTypeID = UInt
  public typealias CFOptionFlags = UInt
  public typealias CFTypeRef = AnyObject
  public typealias CFPropertyList = AnyObject
  public typealias CFString = NSString
  public typealias CFData = NSData
  public typealias CFMutableData = NSMutableData
  public typealias CFNumber = NSNumber
  public typealias CFBoolean = NSNumber
  public typealias CFDate = NSDate
  public typealias CFURL = NSURL
  public typealias CFArray = NSArray
  public typealias CFMutableArray = NSMutableArray
  public typealias CFDictionary = NSDictionary
  public typealias CFMutableDictionary = NSMutableDictionary
  public typealias CFError = NSError
  public typealias CFNull = NSNull
  public typealias NSErrorPointer = UnsafeMutablePointer<NSError?>?

  public final class CFAllocator: Sendable {}

  public struct DarwinBoolean: ExpressibleByBooleanLiteral, Equatable, Sendable {
    public let boolValue: Bool

    public init(_ value: Bool) { boolValue = value }
    public init(booleanLiteral value: Bool) { boolValue = value }
  }

  public let noErr: OSStatus = 0

  // Apps unwrap these in every way that the implicitly unwrapped originals allow.
  public let kCFAllocatorDefault: CFAllocator! = nil
  public let kCFAllocatorSystemDefault: CFAllocator! = CFAllocator()
  public let kCFBooleanTrue: CFBoolean! = NSNumber(value: true)
  public let kCFBooleanFalse: CFBoolean! = NSNumber(value: false)
  public let kCFNull: CFNull! = NSNull()

  // Swift 6 code keeps the `kSec` constants in static properties. The conformance draws a warning
  // that cannot be silenced, so it is made only when the drop-in is compiled for an app.
  #if !SWIFT_PACKAGE
    extension NSString: @retroactive @unchecked Sendable {}
  #endif

  /// As on iOS, a constant and its `String` are one key in an `[AnyHashable: Any]`.
  extension NSString: @retroactive _HasCustomAnyHashableRepresentation {
    public func _toCustomAnyHashable() -> AnyHashable? { AnyHashable(self as String) }
  }
#endif
