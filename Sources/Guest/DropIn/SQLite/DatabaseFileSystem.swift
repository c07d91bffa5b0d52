#if !canImport(Darwin)
  import CSQLite
  import Foundation

  /// The virtual file system that gives SQLite a `DatabaseFile` for each file that it opens.
  enum DatabaseFileSystem {
    /// What SQLite allocates for an open file.
    private struct Handle {
      var base: sqlite3_file
      var file: Unmanaged<DatabaseFile>
    }

    private static let methods: UnsafePointer<sqlite3_io_methods> = UnsafePointer(
      lasting(makeMethods()))

    static func install() {
      guard var system = sqlite3_vfs_find(nil)?.pointee else { return }
      system.zName = UnsafePointer(strdup("keydrill"))
      system.szOsFile = Int32(MemoryLayout<Handle>.size)
      system.xOpen = { _, name, handle, flags, openedAs in
        openedAs?.pointee = flags
        return DatabaseFileSystem.open(name.map { String(cString: $0) }, as: handle, flags: flags)
      }
      system.xDelete = { _, _, _ in SQLITE_OK }
      // SQLite asks only whether a journal or a log was left behind.
      system.xAccess = { _, _, _, exists in
        exists?.pointee = 0
        return SQLITE_OK
      }
      sqlite3_vfs_register(lasting(system), 1)

      // Without this a deleted row stays in the file, where it would count as a copy of its secret.
      let configure: @convention(c) (OpaquePointer?) -> Int32 = { database in
        sqlite3_exec(database, "PRAGMA secure_delete = ON", nil, nil, nil)
      }
      sqlite3_auto_extension(unsafeBitCast(configure, to: (@convention(c) () -> Void).self))
    }

    private static func open(
      _ name: String?, as handle: UnsafeMutablePointer<sqlite3_file>?, flags: Int32
    ) -> Int32 {
      handle?.pointee.pMethods = nil
      let path = flags & SQLITE_OPEN_MAIN_DB == 0 ? nil : name
      if let path, !isOpenable(path, creating: flags & SQLITE_OPEN_CREATE != 0) {
        return SQLITE_CANTOPEN
      }
      let opened = Handle(
        base: sqlite3_file(pMethods: methods), file: .passRetained(DatabaseFile(path: path)))
      UnsafeMutableRawPointer(handle)?.storeBytes(of: opened, as: Handle.self)
      return SQLITE_OK
    }

    private static func isOpenable(_ path: String, creating: Bool) -> Bool {
      if FileManager.default.fileExists(atPath: path + "-wal"),
        FileManager.default.contents(atPath: path + "-wal")?.isEmpty == false
      {
        Runner.unsupported("a SQLite database with a write-ahead log that is not checkpointed")
      }
      let exists = access(path, F_OK) == 0
      guard let stream = fopen(path, creating && !exists ? "w" : "r") else { return false }
      fclose(stream)
      return true
    }

    private static func makeMethods() -> sqlite3_io_methods {
      var methods = sqlite3_io_methods()
      methods.iVersion = 1
      methods.xClose = { handle in
        DatabaseFileSystem.reference(in: handle)?.release()
        return SQLITE_OK
      }
      methods.xRead = { handle, buffer, count, offset in
        let buffer = UnsafeMutableRawBufferPointer(start: buffer, count: Int(count))
        return DatabaseFileSystem.use(handle) { $0.read(into: buffer, at: Int(offset)) }
      }
      methods.xWrite = { handle, buffer, count, offset in
        let buffer = UnsafeRawBufferPointer(start: buffer, count: Int(count))
        return DatabaseFileSystem.change(handle) { $0.write(buffer, at: Int(offset)) }
      }
      methods.xTruncate = { handle, size in
        DatabaseFileSystem.change(handle) { $0.resize(to: Int(size)) }
      }
      methods.xFileSize = { handle, size in
        DatabaseFileSystem.change(handle) { size?.pointee = sqlite3_int64($0.size) }
      }
      methods.xLock = { handle, level in DatabaseFileSystem.use(handle) { $0.lock(level) } }
      methods.xUnlock = { handle, level in
        DatabaseFileSystem.change(handle) { $0.unlock(to: level) }
      }
      methods.xCheckReservedLock = { handle, isReserved in
        DatabaseFileSystem.change(handle) { isReserved?.pointee = $0.isReservedElsewhere ? 1 : 0 }
      }
      methods.xFileControl = { handle, operation, argument in
        DatabaseFileSystem.use(handle) { DatabaseFileSystem.control($0, operation, argument) }
      }
      methods.xSync = { _, _ in SQLITE_OK }
      methods.xSectorSize = { _ in 4096 }
      methods.xDeviceCharacteristics = { _ in 0 }
      return methods
    }

    private static func control(
      _ file: DatabaseFile, _ operation: Int32, _ argument: UnsafeMutableRawPointer?
    ) -> Int32 {
      // Unlike `xSync`, this comes at each commit whatever `PRAGMA synchronous` says.
      if operation == SQLITE_FCNTL_SYNC { return file.commit() }
      // The pragma's result, its name and its argument.
      guard operation == SQLITE_FCNTL_PRAGMA,
        let words = argument?.assumingMemoryBound(to: UnsafeMutablePointer<CChar>?.self),
        words[1].map({ String(cString: $0).lowercased() }) == "journal_mode",
        let mode = file.journalMode(setTo: words[2].map { String(cString: $0) })
      else { return SQLITE_NOTFOUND }
      words[0] = withVaList([]) { sqlite3_vmprintf(mode, $0) }
      return SQLITE_OK
    }

    private static func reference(in handle: UnsafeMutablePointer<sqlite3_file>?)
      -> Unmanaged<DatabaseFile>?
    {
      UnsafeRawPointer(handle)?.load(as: Handle.self).file
    }

    private static func use(
      _ handle: UnsafeMutablePointer<sqlite3_file>?, _ body: (DatabaseFile) -> Int32
    ) -> Int32 {
      reference(in: handle).map { body($0.takeUnretainedValue()) } ?? SQLITE_MISUSE
    }

    /// For what cannot fail.
    private static func change(
      _ handle: UnsafeMutablePointer<sqlite3_file>?, _ body: (DatabaseFile) -> Void
    ) -> Int32 {
      use(handle) { file in
        body(file)
        return SQLITE_OK
      }
    }

    private static func lasting<Value>(_ value: Value) -> UnsafeMutablePointer<Value> {
      let pointer = UnsafeMutablePointer<Value>.allocate(capacity: 1)
      pointer.initialize(to: value)
      return pointer
    }
  }

  /// The launcher calls this before its first fork.
  @_cdecl("keydrill_install_sqlite") public func installDatabaseFileSystem() {
    DatabaseFileSystem.install()
  }
#endif
