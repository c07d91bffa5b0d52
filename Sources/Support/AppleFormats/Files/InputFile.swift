import Foundation

/// Reads what a user named, and says plainly why it cannot.
package enum InputFile {
  /// Enough for any property list or dump, and small enough to parse in memory.
  package static let documentLimit: Int = 64 << 20

  /// A regular file is mapped, so a large one costs only the parts that are read.
  package static func contents(_ path: String, limit: Int = documentLimit) throws(Malformed) -> Data
  {
    var status = stat()
    guard stat(path, &status) == 0 else { throw failure() }
    guard !isFolder(path) else { throw Malformed("this is a folder, not a file") }
    guard let handle = FileHandle(forReadingAtPath: path) else { throw failure() }
    let data =
      status.st_mode & S_IFMT == S_IFREG
      ? try? Data(contentsOf: URL(fileURLWithPath: path), options: .alwaysMapped)
      : try? handle.read(upToCount: documentLimit + 1) ?? Data()
    guard let data else { throw failure() }
    guard data.count <= limit else { throw Malformed("the file is over \(limit >> 20) MB") }
    return data
  }

  package static func exists(_ path: String) -> Bool {
    FileManager.default.fileExists(atPath: path)
  }

  package static func isFolder(_ path: String) -> Bool {
    var status = stat()
    return stat(path, &status) == 0 && status.st_mode & S_IFMT == S_IFDIR
  }

  /// The names in a folder, in order, without the files that the Finder leaves. None if it is absent.
  package static func names(in folder: String) throws(Malformed) -> [String] {
    guard isFolder(folder) else { return [] }
    guard let names = try? FileManager.default.contentsOfDirectory(atPath: folder) else {
      throw Malformed("a folder in it cannot be listed: permission denied")
    }
    return names.filter { !$0.hasPrefix("._") && $0 != ".DS_Store" }.sorted()
  }

  private static func failure() -> Malformed {
    Malformed(
      errno == ENOENT
        ? "no such file or folder" : "cannot be read: \(String(cString: strerror(errno)))")
  }
}
