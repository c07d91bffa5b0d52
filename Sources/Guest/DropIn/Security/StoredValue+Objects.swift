import Foundation
import Wire

extension StoredValue {
  /// What an app's value becomes on its way to the device.
  init(object: Any) {
    switch object {
    case let text as String: self = .text(text)
    case let data as Data: self = .data(SecretBytes(data))
    case let number as NSNumber: self.init(number: number)
    case let number as CGFloat: self = .real(Double(number))
    case let text as Substring: self = .text(String(text))
    case let number as Decimal: self.init(number: NSDecimalNumber(decimal: number))
    case let date as Date: self = .date(date.timeIntervalSinceReferenceDate)
    case let control as SecAccessControl: self = .accessControl(control.value)
    case let context as LAContext: self = .authenticationContext(context.state)
    case is NSNull: self = .null
    case let elements as [Any]: self = .array(elements.map(StoredValue.init(object:)))
    case let entries as [String: Any]:
      self = .dictionary(entries.mapValues(StoredValue.init(object:)))
    default:
      let mirror = Mirror(reflecting: object)
      let isNil = mirror.displayStyle == .optional && mirror.children.isEmpty
      self = isNil ? .null : .foreign(String(describing: type(of: object)))
    }
  }

  private init(number: NSNumber) {
    if number === kCFBooleanTrue || number === kCFBooleanFalse {
      self = .bool(number.boolValue)
    } else if "fd".utf8.contains(UInt8(truncatingIfNeeded: number.objCType.pointee)) {
      self = .real(number.doubleValue)
    } else {
      self = .integer(number.int64Value)
    }
  }

  /// The Foundation object that iOS would give, so that every cast that works there works here.
  var object: Any { object(context: nil) }

  /// Keys in the value keep `context`, for the prompts that their use may need.
  func object(context: AuthenticationContext?) -> AnyObject {
    switch self {
    case .string(let bytes): NSString(string: bytes.exposedText)
    case .data(let bytes): NSData(bytes: bytes.exposed, length: bytes.exposed.count)
    case .bool(let flag): NSNumber(value: flag)
    case .integer(let number): NSNumber(value: number)
    case .real(let number): NSNumber(value: number)
    case .date(let seconds): NSDate(timeIntervalSinceReferenceDate: seconds)
    case .array(let elements): NSArray(array: elements.map { $0.object(context: context) })
    case .dictionary(let entries):
      ItemReference.row(in: self).map { ItemObject.make(row: $0, context: context) }
        ?? NSDictionary(
          objects: entries.values.map { $0.object(context: context) },
          forKeys: entries.keys.map { NSString(string: $0) })
    case .accessControl(let control): SecAccessControl(control)
    case .authenticationContext, .null, .foreign: NSNull()
    }
  }
}
