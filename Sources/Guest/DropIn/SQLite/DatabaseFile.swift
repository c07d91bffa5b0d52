#if !canImport(Darwin)
  import CSQLite
  import Foundation
  import Wire
  import Wire

  /// One connection's copy of a file, in memory. A transaction begins by reading the real file, and a
  /// commit replaces it atomically, so each is one storage call. Journals never leave memory.
  final class DatabaseFile {
    /// Where the header says whether the database has a write-ahead log, and what it says.
    private static let formatBytes: Range<Int> = 18..<20
    private static let journalFormat: UInt8 = 1
    private static let logFormat: UInt8 = 2

    private static let registryLock: NSLock = NSLock()
    private static let all: NSHashTable<DatabaseFile> = .weakObjects()

    /// Nil for a journal or a temporary file.
    private let path: String?
    private var bytes: [UInt8] = []
    /// What the real file held when it was last read or written.
    private var committed: [UInt8] = []
    /// With a write-ahead log, readers and a writer do not keep each other waiting.
    private var usesLog: Bool = false
    private var level: Int32 = SQLITE_LOCK_NONE

    init(path: String?) {
      self.path = path
      Self.registryLock.withLock { Self.all.add(self) }
    }

    var size: Int { bytes.count }
    var isReservedElsewhere: Bool { others.contains { $0.level >= SQLITE_LOCK_RESERVED } }

    func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) -> Int32 {
      let found = bytes.dropFirst(offset).prefix(buffer.count)
      buffer.initializeMemory(as: UInt8.self, repeating: 0)
      found.withUnsafeBytes(buffer.copyMemory)
      return found.count == buffer.count ? SQLITE_OK : SQLITE_IOERR | 2 << 8  // A short read.
    }

    func write(_ buffer: UnsafeRawBufferPointer, at offset: Int) {
      if offset + buffer.count > size { resize(to: offset + buffer.count) }
      bytes.replaceSubrange(offset..<offset + buffer.count, with: buffer)
    }

    func resize(to count: Int) {
      bytes = Array(bytes.prefix(count)) + repeatElement(0, count: max(0, count - size))
    }

    func lock(_ wanted: Int32) -> Int32 {
      guard wanted > level else { return SQLITE_OK }
      if level == SQLITE_LOCK_NONE {
        guard let contents = load() else { return SQLITE_IOERR }
        (committed, bytes) = (contents, Self.marked(contents, as: Self.journalFormat))
        if !contents.isEmpty { usesLog = contents != bytes }
      }
      // Another connection or process may have committed since this one began to read.
      if level < SQLITE_LOCK_RESERVED, wanted >= SQLITE_LOCK_RESERVED, usesLog || isShared {
        guard let contents = load() else { return SQLITE_IOERR }
        guard contents == committed else { return SQLITE_BUSY }
      }
      if wanted >= SQLITE_LOCK_RESERVED, isReservedElsewhere { return SQLITE_BUSY }
      let hasReaders = others.contains { $0.level >= SQLITE_LOCK_SHARED }
      if wanted == SQLITE_LOCK_EXCLUSIVE, hasReaders, !usesLog { return SQLITE_BUSY }
      level = wanted
      return SQLITE_OK
    }

    func unlock(to wanted: Int32) { level = min(level, wanted) }

    func commit() -> Int32 {
      guard let path else { return SQLITE_OK }
      let format = usesLog ? Self.logFormat : Self.journalFormat
      let contents = Self.marked(Array(bytes.prefix(lengthInHeader ?? size)), as: format)
      guard contents != committed else { return SQLITE_OK }
      do {
        // The database keeps its protection class and its backup exclusion.
        try FileIntent.write(.inPlace(nil)) {
          try Data(contents).write(to: URL(fileURLWithPath: path), options: .atomic)
        }
      } catch {
        return (error as? CocoaError)?.code == .fileWriteOutOfSpace ? SQLITE_FULL : SQLITE_IOERR
      }
      committed = contents
      return SQLITE_OK
    }

    /// Answers `PRAGMA journal_mode`, or gives nil to leave that to SQLite.
    func journalMode(setTo mode: String?) -> String? {
      if let mode { usesLog = mode.lowercased() == "wal" }
      guard usesLog else { return nil }
      KeydrillSystem.remark(.met(.writeAheadLog))
      return "wal"
    }

    private var isShared: Bool { path?.contains("/Groups/") == true }

    private var others: [DatabaseFile] {
      Self.registryLock.withLock { Self.all.allObjects }.filter { $0 !== self && $0.path == path }
    }

    /// SQLite shortens a file only after the commit.
    private var lengthInHeader: Int? {
      guard size >= 100 else { return nil }
      func number(_ range: Range<Int>) -> Int { bytes[range].reduce(0) { $0 << 8 | Int($1) } }
      let (pageSize, pages) = (number(16..<18), number(28..<32))
      return pages == 0 ? nil : pages * (pageSize == 1 ? 65_536 : pageSize)
    }

    /// Nil when the file cannot be read. One that has been removed stays as it was, as if still open.
    private func load() -> [UInt8]? {
      guard let path, access(path, F_OK) == 0 else { return committed }
      return (try? Data(contentsOf: URL(fileURLWithPath: path))).map(Array.init)
    }

    private static func marked(_ contents: [UInt8], as format: UInt8) -> [UInt8] {
      guard contents.count >= formatBytes.upperBound else { return contents }
      var marked = contents
      for index in formatBytes { marked[index] = format }
      return marked
    }
  }
#endif
