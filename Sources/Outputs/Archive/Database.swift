import CSQLite

struct DatabaseError: Error {
  var code: Int32
  var message: String

  var isDamage: Bool { code == SQLITE_CORRUPT || code == SQLITE_NOTADB }
}

/// One connection to an SQLite file. Values reach it only as bound parameters.
final class Database {
  /// How long to wait for another run that is writing.
  private static let patience: Int32 = 60_000

  private var handle: OpaquePointer?

  init(path: String, creating: Bool) throws(DatabaseError) {
    let flags = SQLITE_OPEN_READWRITE | (creating ? SQLITE_OPEN_CREATE : 0)
    try check(sqlite3_open_v2(path, &handle, flags, nil))
    sqlite3_busy_timeout(handle, Self.patience)
  }

  deinit { sqlite3_close_v2(handle) }

  func execute(script: String) throws(DatabaseError) {
    try check(sqlite3_exec(handle, script, nil, nil, nil))
  }

  /// Runs one statement. Columns come back as text, and column types convert what goes in.
  @discardableResult
  func query(_ sql: String, _ values: [String?] = []) throws(DatabaseError) -> [[String]] {
    var statement: OpaquePointer?
    try check(sqlite3_prepare_v2(handle, sql, -1, &statement, nil))
    defer { sqlite3_finalize(statement) }
    let copyValue = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
    for (index, value) in zip(Int32(1)..., values) {
      let length = Int32(clamping: value?.utf8.count ?? 0)
      try check(sqlite3_bind_text(statement, index, value, length, copyValue))
    }
    var rows: [[String]] = []
    while true {
      let code = sqlite3_step(statement)
      if code == SQLITE_DONE { return rows }
      if code != SQLITE_ROW { try check(code) }
      rows.append(
        (0..<sqlite3_column_count(statement)).map { column in
          let text = sqlite3_column_text(statement, column)
          let count = Int(sqlite3_column_bytes(statement, column))
          return String(decoding: UnsafeBufferPointer(start: text, count: count), as: UTF8.self)
        })
    }
  }

  func integer(_ sql: String) throws(DatabaseError) -> Int {
    try query(sql).first?.first.flatMap { Int($0) } ?? 0
  }

  /// A writing transaction holds the file's write lock from its start.
  func transaction<Result>(writing: Bool, _ body: () throws -> Result) throws -> Result {
    try execute(script: writing ? "BEGIN IMMEDIATE" : "BEGIN")
    do {
      let result = try body()
      try execute(script: "COMMIT")
      return result
    } catch {
      // After a full disk SQLite has rolled back already, and this fails harmlessly.
      try? execute(script: "ROLLBACK")
      throw error
    }
  }

  private func check(_ code: Int32) throws(DatabaseError) {
    guard code != SQLITE_OK else { return }
    throw DatabaseError(code: code, message: String(cString: sqlite3_errmsg(handle)))
  }
}
