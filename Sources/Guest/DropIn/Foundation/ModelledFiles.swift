#if !canImport(Darwin)
  import Foundation
  import Wire

  /// Protection classes and backup exclusion, which Foundation on Linux accepts and ignores. Each
  /// app module gets forwarders to these, which hide Foundation's own.
  public enum ModelledFiles {
    public typealias ManagerAttributes = [FileAttributeKey: Any]

    public static func write(_ data: Data, to url: URL, options: Data.WritingOptions) throws {
      let protection = FileProtection(options)
      try FileIntent.write(options.contains(.atomic) ? .atomic(protection) : .inPlace(protection)) {
        try data.write(to: url, options: options)
      }
    }

    public static func createFile(
      atPath path: String, contents: Data?, attributes: ManagerAttributes?, by manager: FileManager
    ) -> Bool {
      FileIntent.write(.atomic(FileProtection(any: attributes?[.protectionKey]))) {
        manager.createFile(atPath: path, contents: contents, attributes: attributes)
      }
    }

    public static func createFolder(
      atPath path: String, withParents: Bool, attributes: ManagerAttributes?,
      by manager: FileManager
    ) throws {
      let isNew = !manager.fileExists(atPath: path)
      try manager.createDirectory(
        atPath: path, withIntermediateDirectories: withParents, attributes: attributes)
      if isNew { try protect(URL(fileURLWithPath: path), as: attributes?[.protectionKey]) }
    }

    public static func setAttributes(
      _ attributes: ManagerAttributes, atPath path: String, by manager: FileManager
    ) throws {
      try manager.setAttributes(attributes, ofItemAtPath: path)
      try protect(URL(fileURLWithPath: path), as: attributes[.protectionKey])
    }

    public static func attributes(atPath path: String, by manager: FileManager) throws
      -> ManagerAttributes
    {
      var attributes = try manager.attributesOfItem(atPath: path)
      let name = try perform(.readProtection, on: URL(fileURLWithPath: path))?.bytes?.exposedText
      attributes[.protectionKey] = name.map(FileProtectionType.init(rawValue:))
      return attributes
    }

    public static func setResourceValues(_ values: [URLResourceKey: Any], of url: URL) throws {
      var others = values
      if let value = others.removeValue(forKey: .isExcludedFromBackupKey) {
        try perform(.excludeFromBackup(StoredValue(object: value).asBool == true), on: url)
      }
      try protect(url, as: others.removeValue(forKey: .fileProtectionKey))
      if !others.isEmpty { try NSURL(fileURLWithPath: url.path).setResourceValues(others) }
    }

    public static func resourceValues(forKeys keys: Set<URLResourceKey>, of url: URL) throws
      -> URLResourceValues
    {
      var values = try url.resourceValues(forKeys: keys)
      if keys.contains(.isExcludedFromBackupKey) {
        values.isExcludedFromBackup = try perform(.readBackupExclusion, on: url)?.asBool
      }
      return values
    }

    public static func resourceValue(forKey key: URLResourceKey, of url: URL) throws -> AnyObject? {
      switch key {
      case .isExcludedFromBackupKey:
        return try perform(.readBackupExclusion, on: url)?.object(context: nil)
      case .fileProtectionKey:
        let name = try perform(.readProtection, on: url)?.bytes?.exposedText
        return name.map { URLFileProtection(rawValue: $0) as AnyObject }
      default:
        var value: AnyObject?
        try NSURL(fileURLWithPath: url.path).getResourceValue(&value, forKey: key)
        return value
      }
    }

    /// Foundation's keys for what does not carry over to the next launch. Using one gets a note.
    public static var creationDate: FileAttributeKey { noting(.fileDates, .creationDate) }
    public static var modificationDate: FileAttributeKey { noting(.fileDates, .modificationDate) }
    public static var creationDateKey: URLResourceKey { noting(.fileDates, .creationDateKey) }
    public static var contentModificationDateKey: URLResourceKey {
      noting(.fileDates, .contentModificationDateKey)
    }
    public static var posixPermissions: FileAttributeKey {
      noting(.filePermissions, .posixPermissions)
    }
    public static var immutable: FileAttributeKey { noting(.filePermissions, .immutable) }

    private static func noting<Key>(_ limit: ModelLimit, _ key: Key) -> Key {
      KeydrillSystem.remark(.met(limit))
      return key
    }

    private static func protect(_ url: URL, as value: Any?) throws {
      if let protection = FileProtection(any: value) { try perform(.protect(protection), on: url) }
    }

    @discardableResult
    private static func perform(_ operation: FileOperation, on url: URL) throws -> StoredValue? {
      let isRead = operation == .readProtection || operation == .readBackupExclusion
      guard FileManager.default.fileExists(atPath: url.path) else {
        throw CocoaError(isRead ? .fileReadNoSuchFile : .fileNoSuchFile)
      }
      guard let file = KeydrillSystem.containers?.file(at: url) else {
        if isRead { return nil }
        Runner.unsupported("a write outside its containers (\(url.path))")
      }
      if !isRead, file.preferencesDomain != nil {
        Runner.unsupported("a change to the attributes of the preferences file \(file.path)")
      }
      let reply = Runner.send(.manageFile(file, operation))
      guard reply.status == .success else { throw CocoaError(.fileWriteNoPermission) }
      return reply.value
    }
  }

  extension FileProtection {
    fileprivate init?(_ options: Data.WritingOptions) {
      switch options.intersection(.fileProtectionMask) {
      case .noFileProtection: self = .unprotected
      case .completeFileProtection: self = .complete
      case .completeFileProtectionUnlessOpen: self = .completeUnlessOpen
      case .completeFileProtectionUntilFirstUserAuthentication: self = .untilFirstUnlock
      default: return nil
      }
    }

    /// From a `FileProtectionType`, a `URLFileProtection`, or the text of either.
    fileprivate init?(any value: Any?) {
      let text =
        (value as? FileProtectionType)?.rawValue ?? (value as? URLFileProtection)?.rawValue
        ?? value as? String
      guard let text else { return nil }
      self.init(rawValue: text.replacingOccurrences(of: "NSURLFile", with: "NSFile"))
    }
  }
#endif
