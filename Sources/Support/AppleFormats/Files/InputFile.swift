import Foundation
import OSSupport

/// Reads what a user named, and says plainly why it cannot.
package enum InputFile {
  /// Enough for any property list or dump, and small enough to parse in memory.
  package static let documentLimit: Int = 64 << 20

  /// A regular file is mapped, so a large one costs only the parts that are read.
  package static func contents(_ path: String, limit: Int = documentLimit) throws(Malformed) -> Data
  {
    guard Paths.exists(path) else { throw failure() }
    guard !isFolder(path) else { throw Malformed("this is a folder, not a file") }
    guard !Paths.isSpecial(path) else {
      do {
        return Data(try TextFile.bytes(of: path, limit: min(limit, documentLimit)))
      } catch {
        throw Malformed(error.message)
      }
    }
    guard access(path, R_OK) == 0,
      let data = try? Data(contentsOf: URL(fileURLWithPath: path), options: .alwaysMapped)
    else { throw failure() }
    guard data.count <= limit else { throw Malformed("the file is over \(limit >> 20) MB") }
    return data
  }

  package static func exists(_ path: String) -> Bool {
    FileManager.default.fileExists(atPath: path)
  }

  package static func isFolder(_ path: String) -> Bool {
    Paths.isFolder(path)
  }

  /// The names in a folder, in order, without pipes, sockets and the Finder's files. None if it is absent.
  package static func names(in folder: String) throws(Malformed) -> [String] {
    guard isFolder(folder) else { return [] }
    guard let names = try? FileManager.default.contentsOfDirectory(atPath: folder) else {
      throw Malformed("a folder in it cannot be listed: permission denied")
    }
    return names.filter { !$0.hasPrefix("._") && $0 != ".DS_Store" }
      .filter { !Paths.isSpecial(folder + "/" + $0) }.sorted()
  }

  private static func failure() -> Malformed {
    Malformed(
      errno == ENOENT
        ? "no such file or folder" : "cannot be read: \(String(cString: strerror(errno)))")
  }
}
