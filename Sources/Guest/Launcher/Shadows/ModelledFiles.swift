import DropIn
import Foundation

#if !canImport(Darwin)
  extension Foundation.Data {
    public func write(to url: Foundation.URL, options: WritingOptions = []) throws {
      try ModelledFiles.write(self, to: url, options: options)
    }
  }

  extension Foundation.NSData {
    public func write(to url: Foundation.URL, options: WritingOptions = []) throws {
      try ModelledFiles.write(.init(referencing: self), to: url, options: options)
    }

    public func write(toFile path: Swift.String, options: WritingOptions = []) throws {
      try ModelledFiles.write(
        .init(referencing: self), to: .init(fileURLWithPath: path), options: options)
    }
  }

  extension Foundation.FileManager {
    @discardableResult
    public func createFile(
      atPath path: Swift.String, contents: Foundation.Data?,
      attributes: ModelledFiles.ManagerAttributes? = nil
    ) -> Swift.Bool {
      ModelledFiles.createFile(atPath: path, contents: contents, attributes: attributes, by: self)
    }

    public func createDirectory(
      at url: Foundation.URL, withIntermediateDirectories withParents: Swift.Bool,
      attributes: ModelledFiles.ManagerAttributes? = nil
    ) throws {
      try ModelledFiles.createFolder(
        atPath: url.path, withParents: withParents, attributes: attributes, by: self)
    }

    public func createDirectory(
      atPath path: Swift.String, withIntermediateDirectories withParents: Swift.Bool,
      attributes: ModelledFiles.ManagerAttributes? = nil
    ) throws {
      try ModelledFiles.createFolder(
        atPath: path, withParents: withParents, attributes: attributes, by: self)
    }

    public func setAttributes(
      _ attributes: ModelledFiles.ManagerAttributes, ofItemAtPath path: Swift.String
    ) throws {
      try ModelledFiles.setAttributes(attributes, atPath: path, by: self)
    }

    public func attributesOfItem(atPath path: Swift.String) throws
      -> ModelledFiles.ManagerAttributes
    {
      try ModelledFiles.attributes(atPath: path, by: self)
    }
  }

  extension Foundation.URL {
    public mutating func setResourceValues(_ values: Foundation.URLResourceValues) throws {
      try ModelledFiles.setResourceValues(values.allValues, of: self)
    }

    public func resourceValues(forKeys keys: Swift.Set<Foundation.URLResourceKey>) throws
      -> Foundation.URLResourceValues
    {
      try ModelledFiles.resourceValues(forKeys: keys, of: self)
    }
  }

  extension Foundation.NSURL {
    public func setResourceValue(_ value: Any?, forKey key: Foundation.URLResourceKey) throws {
      try ModelledFiles.setResourceValues([key: value ?? false], of: self as Foundation.URL)
    }

    public func setResourceValues(_ values: [Foundation.URLResourceKey: Any]) throws {
      try ModelledFiles.setResourceValues(values, of: self as Foundation.URL)
    }

    public func getResourceValue(_ value: inout AnyObject?, forKey key: Foundation.URLResourceKey)
      throws
    {
      value = try ModelledFiles.resourceValue(forKey: key, of: self as Foundation.URL)
    }
  }

  extension Foundation.FileAttributeKey {
    public static var creationDate: Self { ModelledFiles.creationDate }
    public static var modificationDate: Self { ModelledFiles.modificationDate }
    public static var posixPermissions: Self { ModelledFiles.posixPermissions }
    public static var immutable: Self { ModelledFiles.immutable }
  }

  extension Foundation.URLResourceKey {
    public static var creationDateKey: Self { ModelledFiles.creationDateKey }
    public static var contentModificationDateKey: Self { ModelledFiles.contentModificationDateKey }
  }
#endif
