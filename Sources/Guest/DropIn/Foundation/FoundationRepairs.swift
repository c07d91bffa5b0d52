#if !canImport(Darwin)
  import Foundation

  /// Calls that Foundation on Linux has, but answers differently from iOS. Each app module gets
  /// forwarders to these, which hide Foundation's own.
  public enum FoundationRepairs {
    /// Linux's version removes the original and then fails.
    public static func replace(_ original: URL, with new: URL, backupName: String?) throws -> URL {
      if backupName != nil { Runner.unsupported("FileManager.replaceItemAt with a backup name") }
      if rename(new.path, original.path) == 0 { return original }
      if errno == ENOTEMPTY { Runner.unsupported("FileManager.replaceItemAt on a folder") }
      throw CocoaError(errno == ENOENT ? .fileNoSuchFile : .fileWriteNoPermission)
    }

    /// The run loop counts through every firing that a timer has missed, which takes real seconds
    /// once the clock has leapt years ahead. It does not for a timer that has set its own date.
    public static func skippingMissedFirings(_ block: @escaping @Sendable (Timer) -> Void)
      -> @Sendable (Timer) -> Void
    {
      { timer in
        block(timer)
        let (interval, delay) = (timer.timeInterval, -timer.fireDate.timeIntervalSinceNow)
        guard timer.isValid, interval > 0, delay > 1_000 * interval else { return }
        timer.fireDate = Date(timeIntervalSinceNow: interval)
      }
    }

    /// Linux ignores `setClassName`, so the names are changed in the finished archive.
    nonisolated(unsafe) public static var archiveNames: [String: String] = [:]
    /// The same for one archiver, whose names come first.
    nonisolated(unsafe) public static var namesByArchiver: [NSKeyedArchiver: [String: String]] = [:]

    public static func archive(_ root: Any, securely: Bool) throws -> Data {
      let data = try NSKeyedArchiver.archivedData(
        withRootObject: root, requiringSecureCoding: securely)
      return SortedPropertyList.data(from: try renamingClasses(in: data, to: archiveNames))
    }

    public static func encodedData(of archiver: NSKeyedArchiver) -> Data {
      let names = archiveNames.merging(namesByArchiver[archiver] ?? [:]) { $1 }
      let renamed = try? renamingClasses(in: archiver.encodedData, to: names)
      return SortedPropertyList.data(from: renamed ?? archiver.encodedData)
    }

    private static func renamingClasses(in data: Data, to names: [String: String]) throws -> Data {
      guard !names.isEmpty,
        var archive = try PropertyListSerialization.propertyList(from: data, format: nil)
          as? [String: Any]
      else { return data }
      archive["$objects"] = (archive["$objects"] as? [Any])?.map { object -> Any in
        let name = (object as? [String: Any])?["$classname"] as? String
        return name.flatMap { names[$0] }.map { ["$classname": $0] } ?? object
      }
      return try PropertyListSerialization.data(
        fromPropertyList: archive, format: .binary, options: 0)
    }

    /// Linux traps on data that is no archive, where iOS throws.
    public static func unarchiveRoot(_ data: Data) throws -> Any? {
      let unarchiver = try NSKeyedUnarchiver(forReadingFrom: data)
      unarchiver.requiresSecureCoding = false
      unarchiver.decodingFailurePolicy = .setErrorAndReturn
      let root = unarchiver.decodeObject(forKey: NSKeyedArchiveRootObjectKey)
      if let error = unarchiver.error { throw error }
      return root
    }

    /// Linux traps on a root of another class, and on strings and numbers that iOS lets through.
    public static func unarchiveRoot(_ data: Data, ofClasses classes: [AnyClass]) throws -> Any? {
      guard let root = try unarchiveRoot(data) else { return nil }
      let lineage = sequence(first: type(of: root as AnyObject) as AnyClass, next: _getSuperclass)
      guard lineage.contains(where: { kind in classes.contains { $0 == kind } }) else {
        throw CocoaError(.coderReadCorrupt)
      }
      let allowed: [AnyClass] = classes + [NSString.self, NSNumber.self, NSData.self]
      return try NSKeyedUnarchiver.unarchivedObject(ofClasses: allowed, from: data)
    }

    /// Linux fails the whole archive for a key that it lacks, where iOS gives nil.
    public static func decodeObject(
      of classes: [AnyClass]?, forKey key: String, from coder: NSCoder
    ) -> Any? {
      guard coder.containsValue(forKey: key) else { return nil }
      guard let classes else { return coder.decodeObject(forKey: key) }
      return coder.decodeObject(of: classes, forKey: key)
    }

    public static func unarchiveRootOrTrap(_ data: Data) -> Any? {
      data.isEmpty ? nil : NSKeyedUnarchiver.unarchiveObject(with: data)
    }
  }
#endif
