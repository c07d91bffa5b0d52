import DropIn
import Foundation

#if !canImport(Darwin)
  extension Foundation.FileManager {
    @discardableResult
    public func replaceItemAt(
      _ originalItemURL: Foundation.URL, withItemAt newItemURL: Foundation.URL,
      backupItemName: String? = nil,
      options: ItemReplacementOptions = []
    ) throws -> Foundation.URL? {
      try FoundationRepairs.replace(originalItemURL, with: newItemURL, backupName: backupItemName)
    }
  }

  extension Foundation.NSKeyedArchiver {
    public var encodedData: Foundation.Data { FoundationRepairs.encodedData(of: self) }

    public static func setClassName(_ name: Swift.String?, for kind: AnyClass) {
      FoundationRepairs.archiveNames[Swift.String(reflecting: kind)] = name
    }

    public func setClassName(_ name: Swift.String?, for kind: AnyClass) {
      FoundationRepairs.namesByArchiver[self, default: [:]][Swift.String(reflecting: kind)] = name
    }

    public static func archivedData(withRootObject root: Any, requiringSecureCoding: Swift.Bool)
      throws -> Foundation.Data
    {
      try FoundationRepairs.archive(root, securely: requiringSecureCoding)
    }

    public static func archivedData(withRootObject root: Any) -> Foundation.Data {
      (try? FoundationRepairs.archive(root, securely: false)) ?? Foundation.Data()
    }
  }

  // Disfavoured, so that they are not ambiguous with the overrides in `NSKeyedUnarchiver`.
  extension Foundation.NSCoder {
    @_disfavoredOverload
    public func decodeObject(forKey key: String) -> Any? {
      FoundationRepairs.decodeObject(of: nil, forKey: key, from: self)
    }

    @_disfavoredOverload
    public func decodeObject(of classes: [AnyClass]?, forKey key: String) -> Any? {
      FoundationRepairs.decodeObject(of: classes, forKey: key, from: self)
    }

    @_disfavoredOverload
    public func decodeObject<DecodedObjectType: NSCoding>(
      of kind: DecodedObjectType.Type, forKey key: String
    )
      -> DecodedObjectType? where DecodedObjectType: NSObject
    {
      FoundationRepairs.decodeObject(of: [kind], forKey: key, from: self) as? DecodedObjectType
    }
  }

  extension Foundation.NSKeyedUnarchiver {
    public static func unarchiveObject(with data: Foundation.Data) -> Any? {
      FoundationRepairs.unarchiveRootOrTrap(data)
    }

    public static func unarchiveTopLevelObjectWithData(_ data: Foundation.Data) throws -> Any? {
      try FoundationRepairs.unarchiveRoot(data)
    }

    public static func unarchivedObject(ofClasses classes: [AnyClass], from data: Foundation.Data)
      throws -> Any?
    {
      try FoundationRepairs.unarchiveRoot(data, ofClasses: classes)
    }

    public static func unarchivedObject<DecodedObjectType>(
      ofClass kind: DecodedObjectType.Type, from data: Foundation.Data
    ) throws -> DecodedObjectType? where DecodedObjectType: NSObject, DecodedObjectType: NSCoding {
      try FoundationRepairs.unarchiveRoot(data, ofClasses: [kind]) as? DecodedObjectType
    }
  }
#endif
