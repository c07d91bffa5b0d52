import Foundation

/// Paths as text. Unlike `URL`, nothing here expands `~` or changes how accents are composed.
package enum Paths {
  /// `path` below `folder`, with `.` and `..` taken out. An absolute `path` stands alone.
  package static func join(_ folder: String, _ path: String) -> String {
    let whole = path.utf8.first == slash || folder.isEmpty ? path : folder + "/" + path
    let root = whole.utf8.first == slash ? "/" : ""
    var parts: [String] = []
    for part in components(of: whole) where part != "." {
      if part == "..", let last = parts.last, last != "..",
        !isLink(root + parts.joined(separator: "/"))
      {
        parts.removeLast()
      } else {
        parts.append(part)
      }
    }
    return root.isEmpty && parts.isEmpty ? "." : root + parts.joined(separator: "/")
  }

  package static func absolute(_ path: String) -> String {
    join(FileManager.default.currentDirectoryPath, path)
  }

  /// The way from a folder to a path. Both must be absolute.
  package static func relative(_ path: String, to folder: String) -> String {
    let (from, to) = (components(of: folder), components(of: path))
    let shared = zip(from, to).prefix { $0 == $1 }.count
    return (from[shared...].map { _ in ".." } + to[shared...]).joined(separator: "/")
  }

  /// The path with every link followed, or nil when nothing is there.
  package static func resolved(_ path: String) -> String? {
    guard let real = realpath(path, nil) else { return nil }
    defer { free(real) }
    return String(cString: real)
  }

  package static func components(of path: String) -> [String] {
    path.utf8.split(separator: slash).map { String(decoding: $0, as: UTF8.self) }
  }

  package static func parent(of path: String) -> String {
    let root = path.utf8.first == slash ? "/" : ""
    let parent = root + components(of: path).dropLast().joined(separator: "/")
    return parent.isEmpty ? "." : parent
  }

  package static func exists(_ path: String) -> Bool { access(path, F_OK) == 0 }

  package static func isFolder(_ path: String) -> Bool {
    var info = stat()
    return stat(path, &info) == 0 && info.st_mode & S_IFMT == S_IFDIR
  }

  package static func isLink(_ path: String) -> Bool {
    var info = stat()
    return lstat(path, &info) == 0 && info.st_mode & S_IFMT == S_IFLNK
  }

  /// Whether `path` leads to a named pipe, a socket or a device, whose reader could wait for ever.
  package static func isSpecial(_ path: String) -> Bool {
    var info = stat()
    return stat(path, &info) == 0 && ![S_IFREG, S_IFDIR].contains(info.st_mode & S_IFMT)
  }

  /// The files, folders and links in a folder, sorted. Empty when it cannot be listed.
  package static func names(in folder: String) -> [String] {
    let names = (try? FileManager.default.contentsOfDirectory(atPath: folder)) ?? []
    return names.filter { !isSpecial(folder + "/" + $0) }.sorted()
  }

  private static let slash: UInt8 = UInt8(ascii: "/")
}
