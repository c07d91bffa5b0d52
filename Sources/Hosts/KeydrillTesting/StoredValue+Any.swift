import Foundation
import Wire

extension StoredValue {
  init(any value: Any) {
    switch value {
    case let text as String: self = .text(text)
    case let data as Data: self = .data(SecretBytes(data))
    case let date as Date: self = .date(date.timeIntervalSinceReferenceDate)
    case let number as NSNumber:
      // A Boolean and the number 1 cast to each other, and the keychain tells them apart.
      if type(of: number) == type(of: NSNumber(value: true)),
        "cB".utf8.contains(UInt8(truncatingIfNeeded: number.objCType.pointee))
      {
        self = .bool(number.boolValue)
      } else if "fd".utf8.contains(UInt8(truncatingIfNeeded: number.objCType.pointee)) {
        self = .real(number.doubleValue)
      } else {
        self = .integer(number.int64Value)
      }
    case let elements as [Any]: self = .array(elements.map(StoredValue.init(any:)))
    case let entries as [String: Any]: self = .dictionary(entries.mapValues(StoredValue.init(any:)))
    default: self = .foreign(String(describing: type(of: value)))
    }
  }

  var any: Any? {
    switch self {
    case .string(let bytes): bytes.exposedText
    case .data(let bytes): Data(bytes.exposed)
    case .bool(let flag): flag
    case .integer(let number): Int(truncatingIfNeeded: number)
    case .real(let number): number
    case .date(let seconds): Date(timeIntervalSinceReferenceDate: seconds)
    case .array(let elements): elements.compactMap(\.any)
    case .dictionary(let entries): entries.compactMapValues(\.any)
    case .accessControl, .authenticationContext, .null, .foreign: nil
    }
  }
}
