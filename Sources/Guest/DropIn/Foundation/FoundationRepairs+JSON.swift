#if !canImport(Darwin)
  import Foundation

  extension FoundationRepairs {
    /// Linux throws for what is no JSON. iOS raises an exception, which Swift cannot catch.
    public static func json(from object: Any, options: JSONSerialization.WritingOptions) throws
      -> Data
    {
      do {
        return try JSONSerialization.data(withJSONObject: object, options: options)
      } catch {
        let isCollection = object is [Any] || object is [AnyHashable: Any]
        let isAllowed = isCollection || options.contains(.fragmentsAllowed)
        guard let kind = isAllowed ? strayType(in: object) : type(of: object) else { throw error }
        fatalError("JSONSerialization raises an exception for a value of type \(kind)")
      }
    }

    /// The type of something that iOS is sure to refuse too. It bridges more than Linux does.
    private static func strayType(in value: Any) -> Any.Type? {
      switch value {
      case let list as [Any]: return list.lazy.compactMap(strayType).first
      case let table as [AnyHashable: Any]: return table.values.lazy.compactMap(strayType).first
      case is any StringProtocol, is Decimal, is any BinaryInteger, is Bool: return nil
      case let number as any BinaryFloatingPoint: return number.isFinite ? nil : type(of: value)
      case is NSDate, is NSData, is NSURL: return type(of: value)
      default:
        let mirror = Mirror(reflecting: value)
        if mirror.displayStyle == .optional {
          return mirror.children.first.flatMap { strayType(in: $0.value) }
        }
        return type(of: value) is NSObject.Type ? nil : type(of: value)
      }
    }
  }
#endif
