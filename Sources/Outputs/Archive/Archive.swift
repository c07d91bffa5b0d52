import Basics
import Foundation
import OSSupport

/// The artifacts folder: a folder for each run, and one database that lists them.
package struct Archive: Sendable {
  package static let defaultFolder: String = "artifacts"
  package static let databaseName: String = "history.sqlite"

  /// As the user gave it.
  package let folder: String

  /// Checks that the archive can be used, and creates nothing.
  ///
  /// Throws `InputError` for a database that is damaged, foreign or from a newer keydrill.
  package static func open(_ folder: String) throws -> Archive {
    var isFolder: ObjCBool = false
    if FileManager.default.fileExists(atPath: folder, isDirectory: &isFolder), !isFolder.boolValue {
      throw InputError(
        "this is a file, where the artifacts need a folder", at: SourcePosition(file: folder))
    }
    let archive = Archive(folder: folder)
    _ = try archive.reading { _ in true }
    return archive
  }

  /// The leading `./` keeps SQLite from reading a name as a URI.
  var databasePath: String { (folder.hasPrefix("/") ? "" : "./") + path(Self.databaseName) }

  func path(_ name: String) -> String { folder + (folder.hasSuffix("/") ? "" : "/") + name }

  package func folder(ofRun id: Int) -> String {
    path("runs/" + String(repeating: "0", count: max(0, 6 - String(id).count)) + String(id))
  }

  /// Reads one consistent state of the database. Nil when nothing has been recorded.
  func reading<Result>(_ body: (Database) throws -> Result?) throws -> Result? {
    guard FileManager.default.fileExists(atPath: databasePath) else { return nil }
    return try explainingErrors("read") {
      let database = try Database(path: databasePath, creating: false)
      return try database.transaction(writing: false) {
        try hasTables(database) ? body(database) : nil
      }
    }
  }

  /// Where SQLite keeps what undoes a transaction. Only one on disk outlasts a crash.
  enum Journal {
    case onDisk
    case inMemory
  }

  /// Runs `body` as one transaction, while no other process can write to the archive.
  func writing<Result>(journal: Journal = .onDisk, _ body: (Database) throws -> Result) throws
    -> Result
  {
    try explainingErrors("write to") {
      try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: true)
      let database = try Database(path: databasePath, creating: true)
      if journal == .inMemory { try database.query("PRAGMA journal_mode = MEMORY") }
      return try database.transaction(writing: true) {
        if try !hasTables(database) { try database.execute(script: Schema.creation) }
        return try body(database)
      }
    }
  }

  private func hasTables(_ database: Database) throws -> Bool {
    let version = try database.integer("PRAGMA user_version")
    guard version <= Schema.version else {
      throw refusal(
        "a newer keydrill wrote this archive (schema \(version); this one reads \(Schema.version))",
        help: "update keydrill, or give --artifacts another folder")
    }
    if try version > 0 && database.integer("PRAGMA application_id") == Schema.applicationID {
      return true
    }
    guard try database.integer("SELECT count(*) FROM sqlite_master") == 0 else {
      throw refusal("this database is not a keydrill archive")
    }
    return false
  }

  func refusal(
    _ message: String, help: String = "move the file away, or give --artifacts another folder"
  ) -> InputError {
    InputError(message, at: SourcePosition(file: path(Self.databaseName)), help: help)
  }

  func explainingErrors<Result>(_ verb: String, _ body: () throws -> Result) throws -> Result {
    do {
      return try body()
    } catch let error as InputError {
      throw error
    } catch let error as NoVerdict {
      throw error
    } catch let error as DatabaseError where error.isDamage {
      throw refusal("the archive is damaged: \(error.message)")
    } catch is DecodingError {
      throw refusal("the archive has an entry that this keydrill cannot read")
    } catch {
      let cause =
        (error as? DatabaseError)?.message ?? (error as? SystemError)?.reason
        ?? Self.cause(of: error as NSError)
      throw NoVerdict(
        "cannot \(verb) the archive: \(cause)\n  help: give --artifacts another folder",
        at: SourcePosition(file: folder))
    }
  }

  private static func cause(of error: NSError) -> String {
    if error.domain == NSPOSIXErrorDomain { return String(cString: strerror(Int32(error.code))) }
    let underlying = error.userInfo[NSUnderlyingErrorKey] as? any Error
    return underlying.map { cause(of: $0 as NSError) } ?? error.localizedDescription
  }
}
