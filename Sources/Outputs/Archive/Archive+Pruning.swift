import Basics
import Foundation

extension Archive {
  /// Removes all but the newest runs, and returns how many went. It works on a full disk.
  package func prune(keeping count: Int) throws -> Int {
    guard try reading({ _ in true }) != nil else { return 0 }
    let removed: Int
    do {
      removed = try writing { try prune(keeping: count, in: $0) }
    } catch is NoVerdict {
      // The folders may have freed too little for a journal on disk. Deleting needs no other room.
      removed = try writing(journal: .inMemory) { try prune(keeping: count, in: $0) }
    }
    // Giving the space back is worth trying, and needs room for a copy that may not be there.
    if removed > 0 { try? Database(path: databasePath, creating: false).execute(script: "VACUUM") }
    return removed
  }

  private func prune(keeping count: Int, in database: Database) throws -> Int {
    let ids = try database.query("SELECT id FROM runs ORDER BY id DESC").compactMap { Int($0[0]) }
    let firstKept = try ids.prefix(count).last ?? nextID(in: database)
    // Folders go first, to make room. If a kill leaves their entries, the next prune takes those.
    try removeFolders(before: firstKept)
    // Overwriting what is deleted would copy all of it to the journal, and none of it is secret.
    try database.query("PRAGMA secure_delete = OFF")
    for (table, column) in [("findings", "run"), ("scenarios", "run"), ("runs", "id")] {
      try database.query("DELETE FROM \(table) WHERE \(column) < ?", [String(firstKept)])
    }
    return max(0, ids.count - count)
  }

  private func removeFolders(before firstKept: Int) throws {
    for name in (try? FileManager.default.contentsOfDirectory(atPath: path("runs"))) ?? [] {
      guard let id = Int(name), (1..<firstKept).contains(id) else { continue }
      guard folder(ofRun: id) == path("runs/" + name) else { continue }
      // A folder of the project's own can have such a name.
      let report = folder(ofRun: id) + "/" + Self.jsonReportName
      guard Self.isReport(report) else { continue }
      do {
        try FileManager.default.removeItem(atPath: folder(ofRun: id))
      } catch CocoaError.fileNoSuchFile {
        continue
      } catch {
        throw NoVerdict("cannot remove this folder", at: SourcePosition(file: folder(ofRun: id)))
      }
    }
  }
}
